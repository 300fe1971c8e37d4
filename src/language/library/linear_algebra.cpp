// Stan's products, divisions and decompositions of matrices.
#include <array>
#include <bit>
#include <cstdint>

#include "language/library/algebra/cholesky.h"
#include "language/library/algebra/elimination.h"
#include "language/library/algebra/exponential.h"
#include "language/library/algebra/product.h"
#include "language/library/algebra/qr.h"
#include "language/library/algebra/spectrum.h"
#include "language/library/algebra/triangular.h"
#include "language/library/argument_checks.h"

namespace mixwell::language {
namespace {

MatrixOperand matrix_of(const Arguments& arguments, std::size_t k = 0) {
  return {arguments.name, "matrix", arguments[k]};
}

const Value& square_of(const Arguments& arguments, std::size_t k = 0) {
  matrix_of(arguments, k).order();
  return arguments[k];
}

// A divider turns each row b into the x for which matrix x = b, or x matrix = b.
using Divider = Value (*)(const MatrixOperand& matrix, const Value& rows);

Value general_left(const MatrixOperand& matrix, const Value& rows) {
  return solve_general(matrix.value, rows);
}
Value general_right(const MatrixOperand& matrix, const Value& rows) {
  return solve_general(transposed(matrix.value), rows);
}
Value lower_left(const MatrixOperand& matrix, const Value& rows) {
  return solve_lower(matrix.value, rows);
}
Value lower_right(const MatrixOperand& matrix, const Value& rows) {
  return solve_upper(transposed(matrix.value), rows);
}
Value definite(const MatrixOperand& matrix, const Value& rows) {
  const Value factor = cholesky_factor(matrix);
  return solve_upper(transposed(factor), solve_lower(factor, rows));
}

template <Divider divider>
Value divide_left(const Arguments& arguments) {
  const Value rows = transposed(as_matrix(arguments[1], arguments.types[1]));
  const MatrixOperand divisor = {arguments.name, "divisor", arguments[0]};
  divisor.require_order(columns_of(rows));
  return as_result(transposed(divider(divisor, rows)), arguments);
}

template <Divider divider>
Value divide_right(const Arguments& arguments) {
  const Value rows = as_matrix(arguments[0], arguments.types[0]);
  const MatrixOperand divisor = {arguments.name, "divisor", arguments[1]};
  divisor.require_order(columns_of(rows));
  return as_result(divider(divisor, rows), arguments);
}

Value inverse(const Arguments& arguments) {
  const Value& square = square_of(arguments);
  return remembered("inverse", square, square.sizes(),
                    [&] { return transposed(solve_general(square, identity(rows_of(square)))); });
}

Value inverse_from_factor(const Value& factor) {
  return remembered("inverse from a factor", factor, factor.sizes(), [&] {
    return times_own_transpose(solve_lower(factor, identity(rows_of(factor))));
  });
}

Value chol2inv(const Arguments& arguments) {
  matrix_of(arguments).require_lower_triangular();
  return inverse_from_factor(arguments[0]);
}

// They are the larger eigenvalues of [0 A; A' 0], which unlike A' A squares no condition number.
Value singular_values(const Arguments& arguments) {
  MatrixOperand tall = matrix_of(arguments);
  if (rows_of(tall.value) < columns_of(tall.value)) tall.value = transposed(tall.value);
  const std::size_t n = columns_of(tall.value);
  const Value a = tall.value.is_constant() ? Qr(tall).r(n) : tall.value;
  const Value joined = generate_symmetric(n + rows_of(a), [&](std::size_t i, std::size_t j) {
    return j < n && i >= n ? a(i - n, j) : 0;
  });
  const Value values = spectrum_of({tall.function, tall.name, joined}).values;
  return generate({n}, [&](std::size_t k) {
    return graph::apply("fmax", {values[values.size() - 1 - k], 0});
  });
}

template <Value (Qr::*part)(std::size_t) const, std::size_t (Qr::*size)() const>
Value qr_part(const Arguments& arguments) {
  const Qr qr(matrix_of(arguments));
  return (qr.*part)((qr.*size)());
}

Value product_at(std::size_t site, const Value& a, const Value& b) {
  const graph::Subsite subsite(site);
  return matrix_product(a, b);
}

Value matrix_power(const Arguments& arguments) {
  Value power = square_of(arguments);
  const std::int64_t exponent = known(arguments[1][0], "the exponent of matrix_power");
  require_in(distributions::kCount, arguments[1], {arguments.name, "n"});
  matrix_of(arguments).require_finite();
  if (exponent == 0) return identity(rows_of(power));
  const auto bits = static_cast<std::uint64_t>(exponent);
  for (std::size_t bit = std::bit_width(bits) - 1; bit-- > 0;) {
    power = product_at(2 * bit, power, power);
    if ((bits >> bit) % 2 == 1) power = product_at(2 * bit + 1, power, arguments[0]);
  }
  return power;
}

// A B, where they are the last two arguments.
Value right_half(const Arguments& arguments) {
  const std::size_t last = arguments.size() - 1;
  return product_at(0, square_of(arguments, last - 1),
                    as_matrix(arguments[last], arguments.types[last]));
}

Value quad_form(const Arguments& arguments) {
  return as_result(matrix_product(transposed(as_matrix(arguments[1], arguments.types[1])),
                                  right_half(arguments)),
                   arguments);
}

Value quad_form_sym(const Arguments& arguments) {
  matrix_of(arguments).require_symmetric();
  return as_result(symmetric_product(transposed(as_matrix(arguments[1], arguments.types[1])),
                                     right_half(arguments)),
                   arguments);
}

Value trace_quad_form(const Arguments& arguments) {
  return graph::dot(arguments[1].strided(), right_half(arguments).strided());
}

Value trace_gen_quad_form(const Arguments& arguments) {
  const Value left_half = matrix_product(arguments[2], transposed(square_of(arguments)));
  return graph::dot(left_half.strided(), right_half(arguments).strided());
}

constexpr std::string_view kToMatrix = "matrix(matrix)";
constexpr std::string_view kToVector = "vector(matrix)";
constexpr std::string_view kToReal = "real(matrix)";
constexpr std::string_view kLeft = "vector(matrix, vector); matrix(matrix, matrix)";
constexpr std::string_view kRight = "row_vector(row_vector, matrix); matrix(matrix, matrix)";
constexpr std::string_view kQuadratic = "real(matrix, vector); matrix(matrix, matrix)";

constexpr auto kFunctions = std::to_array<Function>({
    {"crossprod", kToMatrix,
     [](const Arguments& a) { return symmetric_product(transposed(a[0]), a[0]); }},
    {"tcrossprod", kToMatrix, [](const Arguments& a) { return times_own_transpose(a[0]); }},
    {"multiply_lower_tri_self_transpose", kToMatrix,
     [](const Arguments& a) { return times_own_transpose(lower_part(a[0])); }},
    {"quad_form", kQuadratic, quad_form},
    {"quad_form_sym", kQuadratic, quad_form_sym},
    {"trace_quad_form", "real(matrix, vector); real(matrix, matrix)", trace_quad_form},
    {"trace_gen_quad_form", "real(matrix, matrix, matrix)", trace_gen_quad_form},
    {"matrix_power", "matrix(matrix, int)", matrix_power},
    {"matrix_exp", kToMatrix, [](const Arguments& a) { return exponential_of(square_of(a)); }},

    {"mdivide_left", kLeft, divide_left<general_left>},
    {"mdivide_right", kRight, divide_right<general_right>},
    {"mdivide_left_tri_low", kLeft, divide_left<lower_left>},
    {"mdivide_right_tri_low", kRight, divide_right<lower_right>},
    {"mdivide_left_spd", kLeft, divide_left<definite>},
    {"mdivide_right_spd", kRight, divide_right<definite>},
    {"inverse", kToMatrix, inverse},
    {"inverse_spd", kToMatrix,
     [](const Arguments& a) { return inverse_from_factor(cholesky_factor(matrix_of(a))); }},
    {"chol2inv", kToMatrix, chol2inv},

    {"determinant", kToReal,
     [](const Arguments& a) -> Value { return determinant_of(square_of(a)); }},
    {"log_determinant", kToReal,
     [](const Arguments& a) -> Value { return log_determinant_of(square_of(a)); }},
    {"log_determinant_spd", kToReal,
     [](const Arguments& a) -> Value {
       return 2.0 * log_diagonal_sum(cholesky_factor(matrix_of(a)));
     }},

    {"cholesky_decompose", kToMatrix,
     [](const Arguments& a) { return cholesky_factor(matrix_of(a)); }},
    {"eigenvalues_sym", kToVector,
     [](const Arguments& a) { return spectrum_of(matrix_of(a)).values; }},
    {"eigenvectors_sym", kToMatrix,
     [](const Arguments& a) { return spectrum_of(matrix_of(a)).vectors; }},
    {"singular_values", kToVector, singular_values},
    {"qr_Q", kToMatrix, qr_part<&Qr::q, &Qr::full>},
    {"qr_R", kToMatrix, qr_part<&Qr::r, &Qr::full>},
    {"qr_thin_Q", kToMatrix, qr_part<&Qr::q, &Qr::thin>},
    {"qr_thin_R", kToMatrix, qr_part<&Qr::r, &Qr::thin>},
});

}  // namespace

std::span<const Function> linear_algebra_functions() { return kFunctions; }

}  // namespace mixwell::language
