#include "samplers/chains/fitted_start.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "samplers/fitting/laplace_fit.h"
#include "samplers/fitting/path_fit.h"
#include "samplers/gradient/metric_fit.h"
#include "support/error.h"

namespace mixwell {
namespace {

constexpr std::uint64_t kMostSteps = 500;

// In a sweep, the gradient need only be right for the blocks that use it.
std::unique_ptr<Surface> surface_for(const ParameterSpace& space, const Settings& settings,
                                     Evaluator& evaluator) {
  return make_surface(space, evaluator, settings.uses_gradient() && !settings.sweeps());
}

// The first of a few draws that has a density. The metric counts as complete if they all show the
// normal to be close to the posterior.
Task<std::optional<Start>> draw_start(const Settings& settings, const Normal& normal, Port& port,
                                      Random& random) {
  constexpr int kDraws = 8;
  constexpr double kEvenRatios = 3;
  std::optional<Start> start;
  Point point{{}, Vector(settings.uses_gradient() ? settings.dimension : 0)};
  Vector log_ratios;
  for (int k = 0; k < kDraws; ++k) {
    point.position = normal.draw(random);
    const Outcome outcome = co_await port.evaluate(point);
    log_ratios.push_back(point.lp + normal.squared_distance(point.position) / 2);
    if (!start && outcome == Outcome::kFinite) start = Start{point, {.metric = normal.metric}};
  }
  const auto [lowest, highest] = std::ranges::minmax(log_ratios);
  if (start) start->tuning.complete = highest - lowest < kEvenRatios && settings.warmup != 0;
  co_return start;
}

// The metric that warm-up would learn if the posterior were this normal. That keeps only the
// directions that matter, and has the scales that warm-up compares with its own.
Metric as_learned(const Metric& exact, MetricKind kind, Random& random) {
  const std::size_t n = exact.dimension();
  const Vector origin(n);
  std::vector<Point> points(std::min<std::size_t>(200, points_at_once(n) + 30), {origin, origin});
  Vector z(n);
  for (Point& point : points) {
    random.fill_normal(z);
    exact.move(point.position, origin, 1, z);
    // The gradient is -D^-1 S^-1 z, where the metric is D S.
    Vector scaled(n);
    for (std::size_t i = 0; i < n; ++i) scaled[i] = -z[i] * exact.scales()[i];
    exact.whiten_offset(point.gradient, scaled, origin);
    for (std::size_t i = 0; i < n; ++i) point.gradient[i] /= exact.scales()[i];
  }
  return fit_metric(points, Metric(exact.scales()), kind);
}

}  // namespace

void check_fitted_start(const Settings& settings) {
  if (settings.start != StartKind::kLaplace || settings.dimension <= kLargestLaplace) return;
  fail(MW_ERROR_OPTION, "A start by laplace is limited to ", kLargestLaplace,
       " dimensions, and the model has ", settings.dimension, ". Set \"start\" to pathfinder.");
}

Task<std::optional<Start>> scout_by_fit(const ParameterSpace& space, const Settings& settings,
                                        Vector position, Port& port, Random& random) {
  constexpr double kSmallestGain = 1e-3;
  constexpr std::size_t kElboPairs = 3;
  PortEvaluator evaluator(port);
  const std::unique_ptr<Surface> surface = surface_for(space, settings, evaluator);
  Point first{std::move(position), {}};
  co_await surface->find_height(first);
  if (!std::isfinite(first.lp)) co_return std::nullopt;

  if (settings.start == StartKind::kPathfinder) {
    const PathFit fit = co_await fit_path(*surface, std::move(first), {kMostSteps, kSmallestGain},
                                          kElboPairs, random);
    // A path that runs down a funnel may never pass the bulk of the posterior.
    if (!std::isfinite(fit.elbo) || fit.summit.ending != Ending::kLevel) co_return std::nullopt;
    co_return co_await draw_start(settings, fit.normal, port, random);
  }
  ModeSearch search(*surface, std::move(first), {kMostSteps, kSmallestGain}, random);
  Summit summit = co_await search.finish();
  if (summit.ending != Ending::kLevel) co_return std::nullopt;
  summit.point.gradient.resize(settings.uses_gradient() ? settings.dimension : 0);
  co_return Start{std::move(summit.point), {.metric = Metric(std::move(summit.scales))}};
}

Task<std::optional<Start>> start_from_fit(const ParameterSpace& space, const Settings& settings,
                                          Start scout, Port& port, Random& random) {
  std::optional<Start> start = std::move(scout);
  if (settings.start == StartKind::kLaplace) {
    PortEvaluator evaluator(port);
    const std::unique_ptr<Surface> surface = surface_for(space, settings, evaluator);
    Summit summit{std::move(start->point), start->tuning.metric.scales()};
    const bool has_slope = co_await surface->find_slope(summit.point);
    if (!has_slope) co_return std::nullopt;
    const LaplaceFit fit = co_await fit_laplace(*surface, summit);
    if (fit.flaw != LaplaceFit::Flaw::kNone) co_return std::nullopt;
    start = co_await draw_start(settings, fit.normal, port, random);
    if (!start) co_return std::nullopt;
  }
  // Warm-up puts a complete metric on trial, as it does a warm start's.
  Tuning& tuning = start->tuning;
  if (settings.uses_gradient()) {
    tuning.metric = as_learned(tuning.metric, settings.metric_kind, random);
    // About what a trajectory takes on a standard normal.
    tuning.leapfrogs = 2.5 * std::pow(static_cast<double>(settings.dimension), 0.25);
  }
  co_return start;
}

}  // namespace mixwell
