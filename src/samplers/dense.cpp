#include "samplers/dense.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <limits>

#include "simd/linear.h"

namespace mixwell {
namespace {

// a' a, of which only the lower triangle is filled.
Matrix lower_gram(const Matrix& a) {
  Matrix result(a.columns, a.columns);
  for (std::size_t j = 0; j < a.columns; ++j) {
    simd::linear_kernels().project(&result(j, j), {a.column(j), a.columns - j}, a.column(j),
                                   a.rows);
  }
  return result;
}

// The eigenvectors, each times its eigenvalue to the given power.
Matrix scaled_vectors(const Spectrum& spectrum, double power) {
  Matrix result = spectrum.vectors;
  for (std::size_t j = 0; j < result.columns; ++j) {
    const double factor = std::pow(std::max(spectrum.values[j], 0.0), power);
    for (std::size_t i = 0; i < result.rows; ++i) result(i, j) *= factor;
  }
  return result;
}

// Gram-Schmidt, for columns that rounding has left only nearly orthogonal.
void orthonormalise(Matrix& a) {
  const simd::LinearKernels& linear = simd::linear_kernels();
  Vector overlaps(a.columns);
  for (std::size_t j = 0; j < a.columns; ++j) {
    linear.project(overlaps.data(), {a.column(0), j}, a.column(j), a.rows);
    for (double& overlap : overlaps) overlap = -overlap;
    linear.add_columns(a.column(j), {a.column(0), j}, overlaps.data(), a.rows);
    const double norm = std::sqrt(linear.dot(a.column(j), a.column(j), a.rows));
    for (std::size_t i = 0; i < a.rows; ++i) a(i, j) /= norm;
  }
}

}  // namespace

bool Spectrum::positive() const {
  return std::all_of(values.begin(), values.end(),
                     [](double value) { return value > 0 && std::isfinite(value); });
}

Matrix transposed(const Matrix& a) {
  Matrix result(a.columns, a.rows);
  for (std::size_t j = 0; j < a.columns; ++j) {
    for (std::size_t i = 0; i < a.rows; ++i) result(j, i) = a(i, j);
  }
  return result;
}

Matrix product(const Matrix& a, const Matrix& b) {
  Matrix result(a.rows, b.columns);
  for (std::size_t j = 0; j < b.columns; ++j) {
    simd::linear_kernels().add_columns(result.column(j), {a.column(0), a.columns}, b.column(j),
                                       a.rows);
  }
  return result;
}

Matrix transposed_product(const Matrix& a, const Matrix& b) {
  Matrix result(a.columns, b.columns);
  for (std::size_t j = 0; j < b.columns; ++j) {
    simd::linear_kernels().project(result.column(j), {a.column(0), a.columns}, b.column(j), a.rows);
  }
  return result;
}

// Reads only the lower triangle.
Spectrum symmetric_spectrum(const Matrix& a) {
  const auto n = static_cast<Eigen::Index>(a.rows);
  Spectrum spectrum{Vector(a.rows, std::numeric_limits<double>::quiet_NaN()),
                    Matrix(a.rows, a.rows)};
  if (n == 0) return spectrum;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
      Eigen::Map<const Eigen::MatrixXd>(a.values.data(), n, n));
  if (solver.info() == Eigen::Success) {
    std::copy_n(solver.eigenvalues().data(), n, spectrum.values.begin());
    std::copy_n(solver.eigenvectors().data(), n * n, spectrum.vectors.values.begin());
  }
  return spectrum;
}

// With b = r r', the answer is r'^-1 (r' a r)^(1/2) r^-1.
Matrix geometric_quotient(const Matrix& a, const Matrix& b) {
  const Spectrum of_b = symmetric_spectrum(b);
  const Matrix root = scaled_vectors(of_b, 0.5);
  const Spectrum inner = symmetric_spectrum(transposed_product(root, product(a, root)));
  const Matrix half = product(scaled_vectors(of_b, -0.5), scaled_vectors(inner, 0.25));
  return product(half, transposed(half));
}

Matrix principal_directions(const Matrix& a, std::size_t count) {
  constexpr double kNegligible = 1e-12;  // smaller eigenvalues of a Gram matrix are mostly rounding
  const bool tall = a.rows > a.columns;  // decompose the smaller of a' a and a a'
  const Spectrum spectrum = symmetric_spectrum(lower_gram(tall ? a : transposed(a)));
  const std::size_t size = spectrum.values.size();
  std::size_t kept = 0;
  while (kept < std::min(count, size) &&
         spectrum.values[size - 1 - kept] > kNegligible * spectrum.values.back()) {
    ++kept;
  }
  Matrix leading(size, kept);
  for (std::size_t j = 0; j < kept; ++j) {
    std::copy_n(spectrum.vectors.column(size - 1 - j), size, leading.column(j));
  }
  if (!tall) return leading;
  Matrix directions = product(a, leading);
  orthonormalise(directions);
  return directions;
}

}  // namespace mixwell
