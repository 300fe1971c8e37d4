// Householder reflections. The choice of signs is Eigen's, on which Stan's eigenvectors depend.
#pragma once

#include <cstddef>

#include "language/library/algebra/dense.h"

namespace mixwell::language::dense {

// I - weight v v', which takes the vector that it was made from to (image, 0, ..., 0).
struct Reflection {
  double weight;
  double image;
};

// Replaces the vector by v, whose first element is 1.
Reflection make_reflection(double* vector, std::size_t n);

// Reflects the part of the matrix from (row, column) on. v is as long as that part is high.
void reflect(Matrix matrix, std::size_t row, std::size_t column, const double* v, double weight);

// Sets `q` to the first columns of the product of the reflections, of which number k has its v in
// column k of `vectors`, from row k + skip down.
void multiply_reflections(Matrix q, ConstMatrix vectors, const double* weights, std::size_t count,
                          std::size_t skip);

}  // namespace mixwell::language::dense
