#include "language/library/algebra/matrix.h"

#include <algorithm>

namespace mixwell::language {

using syntax::Element;

Value as_matrix(const Value& value, syntax::Type type) {
  if (type.element == Element::kMatrix) return value;
  return value.reshaped(type.element == Element::kVector ? Sizes{value.size(), 1}
                                                         : Sizes{1, value.size()});
}

Value as_result(const Value& matrix, const Arguments& arguments) {
  if (arguments.result.element == Element::kMatrix) return matrix;
  return matrix.reshaped(arguments.result.is_scalar() ? Sizes() : Sizes{matrix.size()});
}

Value transposed(const Value& matrix) {
  return generate_matrix(columns_of(matrix), rows_of(matrix),
                         [&](std::size_t i, std::size_t j) { return matrix(j, i); });
}

Value identity(std::size_t n) {
  return generate_matrix(n, n, [](std::size_t i, std::size_t j) { return i == j ? 1.0 : 0.0; });
}

Value diagonal_of(const Value& matrix) {
  return matrix.view(0, rows_of(matrix) + 1, {std::min(rows_of(matrix), columns_of(matrix))});
}

Value lower_part(const Value& matrix) {
  return generate_matrix(rows_of(matrix), columns_of(matrix),
                         [&](std::size_t i, std::size_t j) { return i < j ? 0 : matrix(i, j); });
}

std::vector<Real> packed_lower(const Value& square) {
  std::vector<Real> packed;
  for (std::size_t j = 0; j < rows_of(square); ++j) {
    for (std::size_t i = j; i < rows_of(square); ++i) packed.push_back(square(i, j));
  }
  return packed;
}

Real minus_dot(Real start, const Value& a, const Value& b) {
  for (std::size_t k = 0; k < a.size(); ++k) {
    const graph::Subsite subsite(k);
    start = start - a[k] * b[k];
  }
  return start;
}

Value squared_norms(const Value& matrix) {
  const std::size_t n = columns_of(matrix);
  const Value squares = generate_matrix(rows_of(matrix), n, [&](std::size_t i, std::size_t j) {
    const graph::Subsite subsite = position(j, n);
    return graph::square(matrix(i, j));
  });
  return generate({rows_of(matrix)},
                  [&](std::size_t i) { return graph::sum(squares.item(i).strided()); });
}

Real total_of(const Value& terms, graph::Line line) {
  return terms.size() == 1 ? terms[0] : graph::sum(terms.strided(), line);
}

}  // namespace mixwell::language
