#include "samplers/fitting/secants.h"

#include <utility>

#include "samplers/fitting/surface.h"

namespace mixwell {
namespace {

constexpr std::size_t kMostPairs = 20;

void add_scaled(Vector& to, double factor, const Vector& what) {
  simd::linear_kernels().add_scaled(to.data(), to.data(), factor, what.data(), to.size());
}

// The BFGS update of a covariance, for a pair with step . fall = 1.
void update(Matrix& covariance, const double* step, const double* fall) {
  const simd::LinearKernels& linear = simd::linear_kernels();
  const std::size_t n = covariance.rows;
  Vector expected(n);
  linear.project(expected.data(), {covariance.column(0), n}, fall, n);
  const double weight = 1 + linear.dot(expected.data(), fall, n);
  for (std::size_t j = 0; j < n; ++j) {
    for (std::size_t i = 0; i < n; ++i) {
      covariance(i, j) +=
          weight * step[i] * step[j] - (step[i] * expected[j] + expected[i] * step[j]);
    }
  }
}

}  // namespace

Vector Secants::scales() const {
  Vector scales = variances_;
  for (double& scale : scales) scale = std::sqrt(scale);
  return scales;
}

void Secants::add(const Point& from, const Point& to) {
  Pair pair{to.position, from.gradient};
  add_scaled(pair.step, -1, from.position);
  add_scaled(pair.fall, -1, to.gradient);
  const double bend = dot(pair.step, pair.fall);
  if (!std::isnormal(bend) || bend < 1e-10 * std::abs(dot(pair.step, from.gradient))) return;
  const double size = std::sqrt(bend);
  for (double& value : pair.step) value /= size;
  for (double& value : pair.fall) value /= size;
  if (pairs_.size() == kMostPairs) pairs_.pop_front();
  pairs_.push_back(std::move(pair));
  refit_diagonal();
}

// Each variance is the size of the coordinate's steps over that of its gradient's changes, as in
// warm-up. All are then scaled to agree with the last pair.
void Secants::refit_diagonal() {
  constexpr double kInertia = 0.01;  // the old variances' weight, in pairs
  const simd::LinearKernels& linear = simd::linear_kernels();
  const std::size_t n = variances_.size();
  Vector steps(n);
  Vector falls(n);
  for (const Pair& pair : pairs_) {
    linear.add_multiplied(steps.data(), steps.data(), 1, pair.step.data(), pair.step.data(), n);
    linear.add_multiplied(falls.data(), falls.data(), 1, pair.fall.data(), pair.fall.data(), n);
  }
  const double inertia = kInertia / static_cast<double>(n);
  const Vector& last_fall = pairs_.back().fall;
  double excess = 0;
  for (std::size_t i = 0; i < n; ++i) {
    double& variance = variances_[i];
    const double fitted =
        std::sqrt(steps[i] + inertia * variance) / std::sqrt(falls[i] + inertia / variance);
    if (std::isnormal(fitted)) variance = fitted;
    excess += last_fall[i] * variance * last_fall[i];
  }
  for (double& variance : variances_) {
    if (std::isnormal(variance / excess)) variance /= excess;
  }
}

void Secants::restart(const Vector& scales) {
  pairs_.clear();
  simd::linear_kernels().multiply(variances_.data(), scales.data(), scales.data(), scales.size());
}

Vector Secants::newton_step(const Vector& gradient) const {
  Vector result = gradient;
  Vector weights(pairs_.size());
  for (std::size_t k = pairs_.size(); k-- > 0;) {
    weights[k] = dot(pairs_[k].step, result);
    add_scaled(result, -weights[k], pairs_[k].fall);
  }
  simd::linear_kernels().multiply(result.data(), result.data(), variances_.data(), result.size());
  for (std::size_t k = 0; k < pairs_.size(); ++k) {
    add_scaled(result, weights[k] - dot(pairs_[k].fall, result), pairs_[k].step);
  }
  return result;
}

// In units of the scales the covariance is the identity, except in the span of the pairs.
std::optional<Metric> Secants::metric() const {
  Vector units = scales();
  Matrix vectors(units.size(), 2 * pairs_.size());
  for (std::size_t k = 0; k < pairs_.size(); ++k) {
    for (std::size_t i = 0; i < units.size(); ++i) {
      vectors(i, 2 * k) = pairs_[k].step[i] / units[i];
      vectors(i, 2 * k + 1) = pairs_[k].fall[i] * units[i];
    }
  }
  const Matrix basis = principal_directions(vectors, vectors.columns);
  const Matrix within = transposed_product(basis, vectors);
  Matrix covariance(basis.columns, basis.columns);
  for (std::size_t i = 0; i < basis.columns; ++i) covariance(i, i) = 1;
  for (std::size_t k = 0; k < pairs_.size(); ++k) {
    update(covariance, within.column(2 * k), within.column(2 * k + 1));
  }
  const Spectrum spectrum = symmetric_spectrum(covariance);
  if (!spectrum.positive()) return std::nullopt;
  return Metric(std::move(units), product(basis, spectrum.vectors).values, spectrum.values);
}

}  // namespace mixwell
