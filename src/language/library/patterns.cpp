// Containers that are filled by a rule.
#include <algorithm>
#include <array>

#include "language/library/algebra/matrix.h"
#include "language/library/argument_checks.h"
#include "language/library/function.h"

namespace mixwell::language {
namespace {

// The sizes that are given, and then the item's.
Value repeated(const Arguments& arguments) {
  const Value& item = arguments[0];
  Sizes sizes;
  for (const Value& size : arguments.values.subspan(1)) sizes.push_back(known_size(size[0]));
  const std::size_t copies = element_count(sizes);
  sizes.insert(sizes.end(), item.sizes().begin(), item.sizes().end());
  return generate(sizes, [&](std::size_t i) { return item[i / copies]; });
}

Value rep_matrix(const Arguments& arguments) {
  if (arguments.types[0] != syntax::kVector) return repeated(arguments);
  const Value& column = arguments[0];
  return generate({column.size(), known_size(arguments[1][0])},
                  [&](std::size_t i) { return column[i % column.size()]; });
}

template <int kElement>
Value filled(const Arguments& arguments) {
  return Value(Sizes{known_size(arguments[0][0])}, kElement);
}

Value one_hot(const Arguments& arguments) {
  Value result = filled<0>(arguments);
  result.set(category(arguments[1][0], result.size(), arguments.name), 1);
  return result;
}

Value uniform_simplex(const Arguments& arguments) {
  const std::size_t size = known_size(arguments[0][0]);
  if (size == 0) graph::reject("uniform_simplex needs a size of at least 1");
  return Value(Sizes{size}, 1.0 / size);
}

// A single element is the upper end.
template <class Element>
Value spaced(const Arguments& arguments, Element element) {
  const std::size_t size = known_size(arguments[0][0]);
  const Real low = arguments[1][0];
  const Real high = arguments[2][0];
  require_in(distributions::kReal, low, {arguments.name, "low"});
  require_in(distributions::kReal, high, {arguments.name, "high"});
  if (!graph::holds(low <= high)) {
    graph::reject("the argument high of ", arguments.name, " is ", high.stored(),
                  ", but must be at least ", low.stored());
  }
  if (size == 1) return Value(Sizes{1}, high);
  return generate({size}, [&](std::size_t i) { return element(low, high, i, size); });
}

Value linspaced(const Arguments& arguments) {
  return spaced(arguments, [](Real low, Real high, double i, double size) {
    if (i == size - 1) return high;
    const Real step = (high - low) / (size - 1);
    return low + i * step;
  });
}

// Whole steps, or whole numbers of repeats, so the upper end may not be reached.
Value linspaced_ints(const Arguments& arguments) {
  return spaced(arguments, [](Real low, Real high, std::int64_t i, std::int64_t size) {
    const std::int64_t width = known(high - low, "a range");
    const std::int64_t offset =
        width + 1 < size ? i / ((size + width) / (width + 1)) : i * (width / (size - 1));
    return low + offset;
  });
}

Value with_diagonal(const Value& diagonal) {
  Value result(Sizes{diagonal.size(), diagonal.size()}, 0);
  for (std::size_t i = 0; i < diagonal.size(); ++i) result.set(i, i, diagonal[i]);
  return result;
}

Value symmetrize_from_lower_tri(const Arguments& arguments) {
  const Value& matrix = arguments[0];
  const std::size_t rows = matrix.sizes()[0];
  if (rows != matrix.sizes()[1])
    fault(arguments.name, " needs a square matrix, not a ", sizes_text(matrix.sizes()), " one");
  return generate_symmetric(rows, matrix);
}

constexpr auto kFunctions = std::to_array<Function>({
    {"rep_array", "array[] T(T, int); array[,] T(T, int, int); array[,,] T(T, int, int, int)",
     repeated},
    {"rep_vector", "vector(real, int)", repeated},
    {"rep_row_vector", "row_vector(real, int)", repeated},
    {"rep_matrix", "matrix(real, int, int); matrix(vector or row_vector, int)", rep_matrix},
    {"zeros_array", "array[] real(int)", filled<0>},
    {"zeros_int_array", "array[] int(int)", filled<0>},
    {"zeros_vector", "vector(int)", filled<0>},
    {"zeros_row_vector", "row_vector(int)", filled<0>},
    {"ones_array", "array[] real(int)", filled<1>},
    {"ones_int_array", "array[] int(int)", filled<1>},
    {"ones_vector", "vector(int)", filled<1>},
    {"ones_row_vector", "row_vector(int)", filled<1>},
    {"one_hot_array", "array[] real(int size, int k)", one_hot},
    {"one_hot_int_array", "array[] int(int size, int k)", one_hot},
    {"one_hot_vector", "vector(int size, int k)", one_hot},
    {"one_hot_row_vector", "row_vector(int size, int k)", one_hot},
    {"linspaced_array", "array[] real(int size, real low, real high)", linspaced},
    {"linspaced_int_array", "array[] int(int size, int low, int high)", linspaced_ints},
    {"linspaced_vector", "vector(int size, real low, real high)", linspaced},
    {"linspaced_row_vector", "row_vector(int size, real low, real high)", linspaced},
    {"uniform_simplex", "vector(int)", uniform_simplex},
    {"identity_matrix", "matrix(int)",
     [](const Arguments& size) { return identity(known_size(size[0][0])); }},
    {"diag_matrix", "matrix(vector)", [](const Arguments& x) { return with_diagonal(x[0]); }},
    {"symmetrize_from_lower_tri", "matrix(matrix)", symmetrize_from_lower_tri},
});

}  // namespace

std::span<const Function> pattern_functions() { return kFunctions; }

}  // namespace mixwell::language
