// The sizes of containers, and the same elements in other shapes.
#include <array>

#include "language/library/algebra/matrix.h"
#include "language/library/function.h"

namespace mixwell::language {
namespace {

Value size(const Arguments& arguments) {
  return Real(arguments.types[0].is_array() ? arguments[0].sizes()[0] : arguments[0].size());
}

Value num_elements(const Arguments& arguments) { return Real(arguments[0].size()); }

// A vector counts as a matrix, and an empty array says nothing of its items.
Value dims(const Arguments& arguments) {
  const syntax::Type type = arguments.types[0];
  Sizes sizes = arguments[0].sizes();
  if (type.element == syntax::Element::kVector) sizes.push_back(1);
  if (type.element == syntax::Element::kRowVector) sizes.insert(sizes.end() - 1, 1);
  std::size_t count = sizes.size();
  for (std::size_t k = type.array_rank; k-- > 0;) {
    if (sizes[k] == 0) count = k + 1;
  }
  return generate({count}, [&](std::size_t k) { return Real(sizes[k]); });
}

template <std::size_t kAxis>
Value extent(const Arguments& arguments) {
  return Real(as_matrix(arguments[0], arguments.types[0]).sizes()[kAxis]);
}

Value flattened(const Arguments& arguments) { return arguments[0].reshaped({arguments[0].size()}); }

// An array is read with its last index fastest.
Value to_array_1d(const Arguments& arguments) {
  if (arguments.types[0].array_rank < 2) return flattened(arguments);
  const Value& array = arguments[0];
  return generate({array.size()}, [&](std::size_t i) {
    std::size_t stored = 0;
    for (std::size_t k = array.rank(); k-- > 0; i /= array.sizes()[k]) {
      stored = stored * array.sizes()[k] + i % array.sizes()[k];
    }
    return array[stored];
  });
}

Value to_matrix(const Arguments& arguments) {
  const Value& x = arguments[0];
  if (arguments.size() == 1) return x.rank() == 2 ? x : as_matrix(x, arguments.types[0]);
  const Sizes sizes = {known_size(arguments[1][0]), known_size(arguments[2][0])};
  if (element_count(sizes) != x.size()) {
    fault("to_matrix cannot make a ", sizes_text(sizes), " matrix of ",
          counted(x.size(), "element"));
  }
  const bool by_columns = arguments.size() == 3 || known(arguments[3][0], "an order") != 0;
  return by_columns ? x.reshaped(sizes) : transposed(x.reshaped({sizes[1], sizes[0]}));
}

#define MIXWELL_FLAT "vector or row_vector or matrix or array[] real"

constexpr auto kFunctions = std::to_array<Function>({
    {"size", "int(any)", size},
    {"num_elements", "int(vector or row_vector or matrix); int(array[] any)", num_elements},
    {"dims", "array[] int(any)", dims},
    {"rows", "int(vector or row_vector or matrix)", extent<0>},
    {"cols", "int(vector or row_vector or matrix)", extent<1>},
    {"to_vector", "vector(" MIXWELL_FLAT ")", flattened},
    {"to_row_vector", "row_vector(" MIXWELL_FLAT ")", flattened},
    {"to_matrix",
     "matrix(vector or row_vector or matrix or array[] row_vector or array[,] real); "
     "matrix(" MIXWELL_FLAT ", int rows, int columns); "
     "matrix(" MIXWELL_FLAT ", int rows, int columns, int by_columns)",
     to_matrix},
    {"to_array_1d",
     "array[] int(array[] any_int); array[] real(" MIXWELL_FLAT "); "
     "array[] real(array[,] real or array[,,] real or array[,,,] real or array[,,,,] real)",
     to_array_1d},
    {"to_array_2d", "array[,] real(matrix)", [](const Arguments& matrix) { return matrix[0]; }},
});

}  // namespace

std::span<const Function> shape_functions() { return kFunctions; }

}  // namespace mixwell::language
