#include "samplers/fitting/laplace_fit.h"

#include <utility>

namespace mixwell {
namespace {

using Flaw = LaplaceFit::Flaw;

// A variance this many times those of the coordinates, each given the rest, is lost in rounding.
constexpr double kWidestVariance = 1e12;

// Shortens the steps if they reach points of zero density.
Task<std::optional<Spectrum>> measure(Surface& surface, const Point& point, const Metric& metric) {
  double length = surface.curvature_length(point.lp);
  for (int tries = 0; tries < 3; ++tries, length /= 10) {
    const Matrix curvature = co_await surface.curvature(point, metric, length);
    if (std::ranges::all_of(curvature.values, [](double value) { return std::isfinite(value); })) {
      co_return symmetric_spectrum(curvature);
    }
  }
  co_return std::nullopt;
}

// Turns directions in the metric's coordinates into units of its scales.
Matrix in_scales(const Metric& metric, Matrix directions) {
  Vector z(directions.rows);
  const Vector origin = z;
  Vector moved = z;
  for (std::size_t j = 0; j < directions.columns; ++j) {
    std::copy_n(directions.column(j), z.size(), z.begin());
    metric.move(moved, origin, 1, z);
    for (std::size_t i = 0; i < z.size(); ++i) directions(i, j) = moved[i] / metric.scales()[i];
  }
  return directions;
}

// The covariance, in units of the metric's scales, that a curvature in its coordinates implies.
// Only the sizes of the curvatures count.
Spectrum covariance_of(const Metric& metric, Spectrum curvature) {
  for (double& value : curvature.values) value = 1 / std::max(std::abs(value), 1 / kWidestVariance);
  if (metric.rank() == 0) return curvature;
  Matrix root = in_scales(metric, std::move(curvature.vectors));
  for (std::size_t j = 0; j < root.columns; ++j) {
    const double factor = std::sqrt(curvature.values[j]);
    for (std::size_t i = 0; i < root.rows; ++i) root(i, j) *= factor;
  }
  return symmetric_spectrum(product(root, transposed(root)));
}

Vector column_of(const Matrix& matrix, std::size_t j) {
  return {matrix.column(j), matrix.column(j) + matrix.rows};
}

// Moves the point by a Newton step if that is no loss, and returns the step's squared length.
Task<double> polish(Surface& surface, Point& point, const Metric& metric) {
  Vector z(point.position.size());
  metric.whiten_gradient(z, point.gradient);
  Point moved = point;
  metric.move(moved.position, point.position, 1, z);
  co_await surface.find_height(moved);
  bool usable = moved.lp >= point.lp - lp_noise(point.lp);
  if (usable) usable = co_await surface.find_slope(moved);
  if (!usable) co_return 0;
  point = std::move(moved);
  co_return dot(z, z);
}

}  // namespace

// Differences along the coordinates cannot resolve a long, thin ridge. So where the curvature is
// far from round, it is measured again along the axes that it has shown.
Task<LaplaceFit> fit_laplace(Surface& surface, const Summit& summit) {
  constexpr int kMostPasses = 5;
  constexpr double kRoundEnough = 100;
  constexpr double kNegligibleMove = 1e-6;
  Point point = summit.point;
  LaplaceFit fit;
  Metric metric(summit.scales);
  fit.normal = {point.position, metric};
  fit.log_evidence = point.lp;
  for (int pass = 1; surface.dimension() > 0; ++pass) {
    const std::optional<Spectrum> curvature = co_await measure(surface, point, metric);
    if (!curvature) {
      fit.flaw = Flaw::kNextToZero;
      break;
    }
    const double lowest = curvature->values.front();
    Spectrum covariance = covariance_of(metric, *curvature);
    const auto widest = std::ranges::max_element(covariance.values);
    const bool round = lowest > 1 / kRoundEnough && curvature->values.back() < kRoundEnough;
    if (lowest < -1 / kRoundEnough || *widest >= kWidestVariance || !covariance.positive() ||
        (pass == kMostPasses && !round)) {
      // After stretching, an upward curve may be no more than the noise on a flat one.
      fit.flaw = lowest < -1 / kRoundEnough && pass == 1 ? Flaw::kCurvesUp : Flaw::kFlat;
      const std::size_t worst = fit.flaw == Flaw::kFlat ? widest - covariance.values.begin() : 0;
      fit.direction = column_of(covariance.vectors, worst);
      break;
    }

    // This keeps digits that the new metric's own volume loses.
    double log_normaliser = Normal{point.position, metric}.log_normaliser();
    for (const double value : curvature->values) log_normaliser -= std::log(std::abs(value)) / 2;
    metric = Metric(summit.scales, std::move(covariance.vectors.values), covariance.values);
    if (!round) continue;
    const double moved = co_await polish(surface, point, metric);
    if (moved > kNegligibleMove && pass < kMostPasses) continue;
    fit.normal = {std::move(point.position), std::move(metric)};
    fit.log_evidence = point.lp + log_normaliser;
    break;
  }
  co_return fit;
}

}  // namespace mixwell
