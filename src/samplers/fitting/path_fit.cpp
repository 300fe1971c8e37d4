#include "samplers/fitting/path_fit.h"

#include <utility>

namespace mixwell {
namespace {

// Where the density is zero at some draws, this is the bound of the normal cut down to the rest.
Task<double> estimate_elbo(Surface& surface, const Normal& normal, std::span<const Vector> noise) {
  std::vector<Point> points;
  for (const Vector& z : noise) {
    for (const double side : {1.0, -1.0}) points.push_back({normal.at(z, side), {}});
  }
  co_await surface.evaluate(points);
  double sum = 0;
  double count = 0;
  for (std::size_t k = 0; k < points.size(); ++k) {
    if (!std::isfinite(points[k].lp)) continue;
    sum += points[k].lp + dot(noise[k / 2], noise[k / 2]) / 2;
    ++count;
  }
  if (count == 0) co_return -std::numeric_limits<double>::infinity();
  const double share = count / static_cast<double>(points.size());
  co_return sum / count + std::log(share) + normal.log_normaliser();
}

std::optional<Normal> implied_normal(const ModeSearch& search) {
  std::optional<Metric> metric = search.secants().metric();
  if (!metric) return std::nullopt;
  Vector mean = search.secants().newton_step(search.point().gradient);
  for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += search.point().position[i];
  return Normal{std::move(mean), std::move(*metric)};
}

}  // namespace

Task<PathFit> fit_path(Surface& surface, Point start, ModeSearch::Limits limits, std::size_t pairs,
                       Random& random) {
  constexpr std::uint64_t kStepsPerGap = 15;  // far along a path, one step changes little
  // All candidates share their draws, so that less of the difference between them is chance.
  std::vector<Vector> noise(pairs, Vector(surface.dimension()));
  for (Vector& z : noise) random.fill_normal(z);

  PathFit best;
  ModeSearch search(surface, std::move(start), limits, random);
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
  best.summit = search.summit();
  co_return best;
}

}  // namespace mixwell
