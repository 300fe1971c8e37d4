#include "samplers/chains/fitted_start.h"

#include <cstdlib>
#include <utility>

#include "samplers/fitting/laplace_fit.h"
#include "samplers/fitting/path_fit.h"
#include "samplers/gradient/metric_fit.h"
#include "support/error.h"

namespace mixwell {
namespace {

double knob(const char* n, double d) {
  const char* v = std::getenv(n);
  return v ? std::atof(v) : d;
}
constexpr std::uint64_t kMostSteps = 500;

// In a sweep, the gradient need only be right for the blocks that use it.
std::unique_ptr<Surface> surface_for(const ParameterSpace& space, const Settings& settings,
                                     Evaluator& evaluator) {
  return make_surface(space, evaluator, settings.uses_gradient() && !settings.sweeps());
}

Task<std::optional<Start>> draw_start(const Settings& settings, const Normal& normal, Port& port,
                                      Random& random) {
  constexpr int kTries = 20;
  Start start{.point = {}, .tuning = {.metric = normal.metric}};
  if (settings.uses_gradient()) start.point.gradient.resize(settings.dimension);
  for (int tries = 0; tries < kTries; ++tries) {
    start.point.position = normal.draw(random);
    const Outcome outcome = co_await port.evaluate(start.point);
    if (outcome == Outcome::kFinite) co_return start;
  }
  co_return std::nullopt;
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
  const std::size_t kElboPairs = knob("EP", 3);
  PortEvaluator evaluator(port);
  const std::unique_ptr<Surface> surface = surface_for(space, settings, evaluator);
  Point first{std::move(position), {}};
  co_await surface->find_height(first);
  if (!std::isfinite(first.lp)) co_return std::nullopt;

  if (settings.start == StartKind::kPathfinder) {
    const PathFit fit = co_await fit_path(*surface, std::move(first), {kMostSteps, kSmallestGain},
                                          kElboPairs, random);
    if (!std::isfinite(fit.elbo) || fit.summit.ending == Ending::kRanAway) co_return std::nullopt;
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
  // Warm-up puts the metric on trial, as it does a warm start's, and learns afresh if it fails.
  Tuning& tuning = start->tuning;
  tuning.complete = knob("TRUST", 1) && settings.warmup != 0;
  if (settings.uses_gradient()) {
    tuning.metric = as_learned(tuning.metric, settings.metric_kind, random);
    // About what a trajectory takes on a standard normal.
    tuning.leapfrogs = knob("LF", 2.5) * std::pow(static_cast<double>(settings.dimension), 0.25);
  }
  co_return start;
}

}  // namespace mixwell
