#include "language/library/algebra/householder.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace mixwell::language::dense {

Reflection make_reflection(double* vector, std::size_t n) {
  const double head = std::exchange(vector[0], 1);
  const double tail = simd::linear_kernels().dot(vector + 1, vector + 1, n - 1);
  if (tail <= std::numeric_limits<double>::min()) return {0, head};
  const double length = std::sqrt(head * head + tail);
  const double image = head >= 0 ? -length : length;
  scale(vector + 1, 1 / (head - image), n - 1);
  return {(image - head) / image, image};
}

void reflect(Matrix matrix, std::size_t row, std::size_t column, const double* v, double weight) {
  const std::size_t n = matrix.rows - row;
  project(matrix, {row, column, n, matrix.columns - column}, v, [&](std::size_t j, double product) {
    simd::linear_kernels().add_scaled(&matrix(row, j), &matrix(row, j), -weight * product, v, n);
  });
}

void multiply_reflections(Matrix q, ConstMatrix vectors, const double* weights, std::size_t count,
                          std::size_t skip) {
  std::fill(q.data, q.end(), 0.0);
  for (std::size_t j = 0; j < q.columns; ++j) q(j, j) = 1;
  for (std::size_t k = count; k-- > 0;)
    reflect(q, k + skip, k + skip, &vectors(k + skip, k), weights[k]);
}

}  // namespace mixwell::language::dense
