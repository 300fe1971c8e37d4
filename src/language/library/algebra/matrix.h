// Values as matrices: their parts, and what the functions on them share.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "language/library/function.h"
#include "language/library/positions.h"

namespace mixwell::language {

// Up to this order, a matrix is factorised in plain arithmetic, which runs as SIMD across a loop.
// Beyond it, a block does the work.
constexpr std::size_t kSmallOrder = 8;
// The same for work that is only quadratic in the order.
constexpr std::size_t kShortVector = 16;

inline std::size_t rows_of(const Value& matrix) { return matrix.sizes()[0]; }
inline std::size_t columns_of(const Value& matrix) { return matrix.sizes()[1]; }

template <class Element>
Value generate_matrix(std::size_t rows, std::size_t columns, Element element) {
  return generate({rows, columns}, [&](std::size_t i) { return element(i % rows, i / rows); });
}

// Asks only for the lower half.
template <class Element>
Value generate_symmetric(std::size_t n, const Element& element) {
  Value result(Sizes{n, n});
  for (std::size_t j = 0; j < n; ++j) {
    for (std::size_t i = j; i < n; ++i) {
      result.set(i, j, element(i, j));
      result.set(j, i, result(i, j));
    }
  }
  return result;
}

// A vector, row vector or scalar with two sizes; and the way back.
Value as_matrix(const Value& value, syntax::Type type);
Value as_result(const Value& matrix, const Arguments& arguments);

Value transposed(const Value& matrix);
Value identity(std::size_t n);
Value diagonal_of(const Value& matrix);
// With zeros above the diagonal.
Value lower_part(const Value& matrix);
// Each column from the diagonal down.
std::vector<Real> packed_lower(const Value& square);

// start - a . b
Real minus_dot(Real start, const Value& a, const Value& b);
// Of each row.
Value squared_norms(const Value& matrix);
Real total_of(const Value& terms, graph::Line line = graph::Line::here());

// compute(), unless the same job has been done on the same elements. Its result has these sizes.
template <class Compute>
Value remembered(std::string_view job, const Value& input, const Sizes& sizes, Compute compute) {
  graph::Tracer& tracer = graph::Tracer::current();
  const graph::Memo::Question question = {job, input.strided(), tracer.guard};
  if (const std::vector<Real>* answer = tracer.memo.find(question)) return {sizes, *answer};
  Value result = compute();
  tracer.memo.keep(question, result.elements());
  return result;
}

}  // namespace mixwell::language
