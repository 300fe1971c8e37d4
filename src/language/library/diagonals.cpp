// Dot products, and the matrix functions that involve only a diagonal.
#include <array>

#include "language/library/algebra/matrix.h"
#include "language/library/function.h"

namespace mixwell::language {
namespace {

// With one argument, of it with itself.
Value dot_product(const Arguments& arguments) {
  const Value& a = arguments[0];
  const Value& b = arguments.values.back();
  require_same_sizes(a.sizes(), b.sizes(), arguments.name);
  return graph::dot(a.strided(), b.strided());
}

// Of each pair of rows (axis 0) or of columns (axis 1).
template <std::size_t kAxis>
Value dot_products(const Arguments& arguments) {
  const Value a = as_matrix(arguments[0], arguments.types[0]);
  const Value b = as_matrix(arguments.values.back(), arguments.types[0]);
  require_same_sizes(a.sizes(), b.sizes(), arguments.name);
  constexpr auto kPart = kAxis == 0 ? &Value::item : &Value::column;
  return generate({a.sizes()[kAxis]}, [&](std::size_t k) {
    return graph::dot((a.*kPart)(k).strided(), (b.*kPart)(k).strided());
  });
}

Value trace(const Arguments& arguments) { return graph::sum(diagonal_of(arguments[0]).strided()); }

Value add_diag(const Arguments& arguments) {
  const Value before = diagonal_of(arguments[0]);
  const Value& added = arguments[1];
  if (added.rank() > 0) require_same_sizes(before.sizes(), added.sizes(), arguments.name);
  Value result = arguments[0].copy();
  for (std::size_t i = 0; i < before.size(); ++i) result.set(i, i, before[i] + added[i]);
  return result;
}

// Scales each row (axis 0) or column (axis 1) by its factor.
Value scaled(const Value& matrix, std::size_t axis, const Value& factors,
             std::string_view function) {
  require_same_sizes({matrix.sizes()[axis]}, factors.sizes(), function);
  const graph::Subsite subsite(axis);
  const std::size_t rows = matrix.sizes()[0];
  return generate(matrix.sizes(), [&](std::size_t i) {
    return matrix[i] * factors[axis == 0 ? i % rows : i / rows];
  });
}

constexpr std::string_view kRows =
    "vector(vector, vector); vector(row_vector, row_vector); vector(matrix, matrix)";
constexpr std::string_view kColumns =
    "row_vector(vector, vector); row_vector(row_vector, row_vector); row_vector(matrix, matrix)";

constexpr auto kFunctions = std::to_array<Function>({
    {"dot_product",
     "real(vector or row_vector, vector or row_vector); real(array[] real, array[] real)",
     dot_product},
    {"dot_self", "real(vector or row_vector)", dot_product},
    {"rows_dot_product", kRows, dot_products<0>},
    {"columns_dot_product", kColumns, dot_products<1>},
    {"rows_dot_self", "vector(vector or row_vector or matrix)", dot_products<0>},
    {"columns_dot_self", "row_vector(vector or row_vector or matrix)", dot_products<1>},
    {"diagonal", "vector(matrix)", [](const Arguments& x) { return diagonal_of(x[0]); }},
    {"trace", "real(matrix)", trace},
    {"add_diag", "matrix(matrix, real or vector or row_vector)", add_diag},
    {"diag_pre_multiply", "matrix(vector or row_vector, matrix)",
     [](const Arguments& x) { return scaled(x[1], 0, x[0], x.name); }},
    {"diag_post_multiply", "matrix(matrix, vector or row_vector)",
     [](const Arguments& x) { return scaled(x[0], 1, x[1], x.name); }},
    {"quad_form_diag", "matrix(matrix, vector or row_vector)",
     [](const Arguments& x) { return scaled(scaled(x[0], 0, x[1], x.name), 1, x[1], x.name); }},
});

}  // namespace

std::span<const Function> diagonal_functions() { return kFunctions; }

}  // namespace mixwell::language
