#include "samplers/gradient/metric_fit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "samplers/dense.h"

namespace mixwell {
namespace {

// One column for each point, less the mean and times `units`.
Matrix centred(std::span<const Point> points, Vector Point::*member, const Vector& units) {
  const std::size_t n = units.size();
  Matrix result(n, points.size());
  Vector mean(n);
  for (std::size_t t = 0; t < points.size(); ++t) {
    for (std::size_t i = 0; i < n; ++i) {
      result(i, t) = ((points[t].*member)[i] - (points[0].*member)[i]) * units[i];
      mean[i] += result(i, t);
    }
  }
  const double share = 1 / static_cast<double>(points.size());
  for (std::size_t t = 0; t < points.size(); ++t) {
    simd::linear_kernels().add_scaled(result.column(t), result.column(t), -share, mean.data(), n);
  }
  return result;
}

Vector row_spreads(const Matrix& a) {
  Vector spreads(a.rows);
  const double share = 1 / static_cast<double>(a.columns);
  for (std::size_t t = 0; t < a.columns; ++t) {
    simd::linear_kernels().add_multiplied(spreads.data(), spreads.data(), share, a.column(t),
                                          a.column(t), a.rows);
  }
  for (double& spread : spreads) spread = std::sqrt(spread);
  return spreads;
}

void scale_rows(Matrix& a, const Vector& factors) {
  for (std::size_t t = 0; t < a.columns; ++t) {
    simd::linear_kernels().multiply(a.column(t), a.column(t), factors.data(), a.rows);
  }
}

Vector reciprocals(Vector values) {
  for (double& value : values) value = 1 / value;
  return values;
}

// What to multiply each scale by so that draws and gradients vary alike.
Vector scale_corrections(const Matrix& draws, const Matrix& gradients) {
  // Where the log density is nearly straight the gradient hardly varies, and would ask for any
  // scale.
  constexpr double kFastestGrowth = 10;
  Vector corrections = row_spreads(draws);
  const Vector of_gradients = row_spreads(gradients);
  for (std::size_t i = 0; i < corrections.size(); ++i) {
    const double spread = corrections[i];
    const double correction = of_gradients[i] > 0 ? std::min(std::sqrt(spread / of_gradients[i]),
                                                             std::max(spread, kFastestGrowth))
                                                  : std::max(spread, 1.0);
    corrections[i] = correction > 0 && std::isfinite(correction) ? correction : 1;
  }
  return corrections;
}

// The covariance of the rows, made positive definite by a ridge.
Matrix covariance(const Matrix& a, double ridge) {
  const Matrix by_variable = transposed(a);
  Matrix result = transposed_product(by_variable, by_variable);
  for (double& value : result.values) value /= static_cast<double>(a.columns);
  for (std::size_t i = 0; i < a.rows; ++i) result(i, i) += ridge;
  return result;
}

// The share of the draws' variation that no linear function of the gradients explains, which is 0
// for a normal posterior. Estimates of the metric are noisy in proportion to its root.
double unexplained(const Matrix& draws, const Matrix& gradients, std::size_t row) {
  double xx = 0;
  double gg = 0;
  double xg = 0;
  for (std::size_t t = 0; t < draws.columns; ++t) {
    xx += draws(row, t) * draws(row, t);
    gg += gradients(row, t) * gradients(row, t);
    xg += draws(row, t) * gradients(row, t);
  }
  return xx * gg > 0 ? std::max(0.0, 1 - xg * xg / (xx * gg)) : 1;
}

std::size_t count_distinct(std::span<const Point> points) {
  std::size_t count = 1;
  for (std::size_t t = 1; t < points.size(); ++t) {
    count += points[t].position != points[t - 1].position ? 1 : 0;
  }
  return count;
}

Metric fit_directions(Vector scales, Matrix draws, Matrix gradients, std::size_t distinct,
                      MetricKind kind) {
  constexpr std::size_t kLargestRank = 128;
  constexpr double kRidge = 1e-9;
  const std::size_t n = scales.size();
  const std::size_t supported = (distinct - 1) * 3 / 4;
  const std::size_t rank = std::min({n, supported, kind == MetricKind::kDense ? n : kLargestRank});
  if (rank == 0 || n == 1) return Metric(std::move(scales));

  // Where the scales alone are right, gradient = -draw. So the sum of the two points along the
  // directions that need more, and is free of the draws' own sampling noise.
  const simd::LinearKernels& linear = simd::linear_kernels();
  Matrix misfit = draws;
  linear.add_scaled(misfit.column(0), draws.column(0), 1, gradients.column(0),
                    misfit.values.size());
  // A direction costs time at every step, and must stand clear of the noise in its estimate.
  const double worthwhile = std::log(n <= 32 ? 1.1 : 1.5);
  // One that needs a variance of v has a misfit of about log(v) squared, so little misfit hides
  // none.
  const double squares = linear.dot(misfit.column(0), misfit.column(0), misfit.values.size());
  if (kind != MetricKind::kDense &&
      squares < 0.1 * worthwhile * worthwhile * static_cast<double>(draws.columns)) {
    return Metric(std::move(scales));
  }
  Matrix basis;
  if (rank < n) {
    basis = principal_directions(misfit, rank);
    draws = transposed_product(basis, draws);
    gradients = transposed_product(basis, gradients);
  }
  const Spectrum spectrum = symmetric_spectrum(
      geometric_quotient(covariance(draws, kRidge), covariance(gradients, kRidge)));
  if (!spectrum.positive()) return Metric(std::move(scales));

  const Matrix draws_along = transposed_product(spectrum.vectors, draws);
  const Matrix gradients_along = transposed_product(spectrum.vectors, gradients);
  const double crowding = static_cast<double>(rank) / static_cast<double>(distinct);
  Matrix kept(draws.rows, 0);
  Vector variances;
  for (std::size_t k = 0; k < spectrum.values.size(); ++k) {
    const double noise = 2.5 * std::sqrt(crowding * unexplained(draws_along, gradients_along, k));
    if (kind != MetricKind::kDense &&
        std::abs(std::log(spectrum.values[k])) < std::max(worthwhile, noise))
      continue;
    kept.values.insert(kept.values.end(), spectrum.vectors.column(k),
                       spectrum.vectors.column(k + 1));
    ++kept.columns;
    variances.push_back(spectrum.values[k]);
  }
  return Metric(std::move(scales), rank < n ? product(basis, kept).values : kept.values, variances);
}

}  // namespace

// A normal's gradient at a distance of 1 is its precision.
Vector guess_scales(const Point& point) {
  Vector scales = point.gradient;
  for (double& scale : scales) scale = std::isnormal(scale) ? 1 / std::sqrt(std::abs(scale)) : 1;
  return scales;
}

Metric fit_metric(std::span<const Point> points, const Metric& previous, MetricKind kind) {
  const std::size_t distinct = count_distinct(points);
  if (distinct < 3) return previous;

  // Working in the previous units keeps the squares from overflowing.
  Vector scales = previous.scales();
  Matrix draws = centred(points, &Point::position, reciprocals(scales));
  Matrix gradients = centred(points, &Point::gradient, scales);
  const Vector corrections = scale_corrections(draws, gradients);
  simd::linear_kernels().multiply(scales.data(), scales.data(), corrections.data(), scales.size());
  if (kind == MetricKind::kDiagonal) return Metric(std::move(scales));

  scale_rows(draws, reciprocals(corrections));
  scale_rows(gradients, corrections);
  return fit_directions(std::move(scales), std::move(draws), std::move(gradients), distinct, kind);
}

}  // namespace mixwell
