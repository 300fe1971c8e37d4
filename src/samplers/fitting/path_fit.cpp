#include "samplers/fitting/path_fit.h"

#include <utility>

#include "draws/moments.h"

namespace mixwell {
namespace {

// Where the density is zero at some draws, this is the bound of the normal cut down to the rest.
// Its standard error is taken off, or the highest would often be a poor fit with a lucky estimate.
Task<double> estimate_elbo(Surface& surface, const Normal& normal, std::span<const Vector> noise) {
  std::vector<Point> points;
  for (const Vector& z : noise) {
    for (const double side : {1.0, -1.0}) points.push_back({normal.at(z, side), {}});
  }
  co_await surface.evaluate(points);
  std::vector<double> ratios;
  for (std::size_t k = 0; k < points.size(); ++k) {
    if (std::isfinite(points[k].lp))
      ratios.push_back(points[k].lp + dot(noise[k / 2], noise[k / 2]) / 2);
  }
  if (ratios.empty()) co_return -std::numeric_limits<double>::infinity();
  const auto count = static_cast<double>(ratios.size());
  const double mean = centre(ratios);
  const double error = std::sqrt(2 * sum_of_squares(ratios)) / count;
  const double share = count / static_cast<double>(points.size());
  co_return mean - error + std::log(share) + normal.log_normaliser();
}

std::optional<Normal> implied_normal(const ModeSearch& search) {
  std::optional<Metric> metric = search.secants().metric();
  if (!metric) return std::nullopt;
  Vector mean = search.secants().newton_step(search.point().gradient);
  for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += search.point().position[i];
  return Normal{std::move(mean), std::move(*metric)};
}

// Runs the search to its end, and keeps the best normal along the way.
Task<> follow(ModeSearch& search, Surface& surface, std::span<const Vector> noise, PathFit& best) {
  constexpr std::uint64_t kStepsPerGap = 15;  // far along a path, one step changes little
  for (std::uint64_t step = 1, due = 1; !search.ended(); ++step) {
    co_await search.step();
    if (step < due && !search.levelled() && !search.ended()) continue;
    due = step + 1 + step / kStepsPerGap;
    std::optional<Normal> normal = implied_normal(search);
    if (!normal) continue;
    const double elbo = co_await estimate_elbo(surface, *normal, noise);
    if (elbo <= best.elbo || std::isnan(elbo)) continue;
    best.normal = std::move(*normal);
    best.elbo = elbo;
  }
}

}  // namespace

Task<PathFit> fit_path(Surface& surface, Point start, ModeSearch::Limits limits, std::size_t pairs,
                       Random& random) {
  constexpr std::size_t kEnoughDirections = 10;
  constexpr double kRunUp = 10;  // in scales
  // All candidates share their draws, so that less of the difference between them is chance.
  std::vector<Vector> noise(pairs, Vector(surface.dimension()));
  for (Vector& z : noise) random.fill_normal(z);

  PathFit best;
  ModeSearch search(surface, std::move(start), limits, random);
  co_await follow(search, surface, noise, best);
  best.summit = search.summit();

  // A path learns only the directions that it travels in. One that starts at the mode, or within a
  // wide coordinate's scale of it, needs a run-up.
  if (best.summit.ending == Ending::kLevel &&
      best.normal.metric.rank() < std::min(surface.dimension(), kEnoughDirections)) {
    const std::unique_ptr<ModeSearch> again =
        co_await ModeSearch::from_near(surface, best.summit, kRunUp, limits, random);
    if (again) co_await follow(*again, surface, noise, best);
  }
  co_return best;
}

}  // namespace mixwell
