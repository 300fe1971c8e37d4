// The dense algebra of adaptation. Products run on the SIMD kernels and factorisations on Eigen,
// which only dense.cpp has to compile.
#pragma once

#include <cstddef>

#include "support/vector.h"

namespace mixwell {

struct Matrix {
  Matrix() = default;
  Matrix(std::size_t row_count, std::size_t column_count)
      : rows(row_count), columns(column_count), values(row_count * column_count) {}

  double& operator()(std::size_t i, std::size_t j) { return values[j * rows + i]; }
  double operator()(std::size_t i, std::size_t j) const { return values[j * rows + i]; }
  double* column(std::size_t j) { return values.data() + j * rows; }
  const double* column(std::size_t j) const { return values.data() + j * rows; }

  std::size_t rows = 0;
  std::size_t columns = 0;
  Vector values;
};

struct Spectrum {
  Vector values;  // ascending
  Matrix vectors;

  bool positive() const;
};

Matrix transposed(const Matrix& a);
Matrix product(const Matrix& a, const Matrix& b);
// a' b
Matrix transposed_product(const Matrix& a, const Matrix& b);

Spectrum symmetric_spectrum(const Matrix& a);

// The symmetric s with s b s = a, for positive definite a and b.
Matrix geometric_quotient(const Matrix& a, const Matrix& b);

// Up to `count` orthonormal directions that hold the most of a's columns.
Matrix principal_directions(const Matrix& a, std::size_t count);

}  // namespace mixwell
