#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "approximations/approximations.h"
#include "approximations/modes.h"
#include "approximations/pool.h"
#include "draws/moments.h"
#include "samplers/fitting/path_fit.h"
#include "support/error.h"

namespace mixwell {
namespace {

constexpr double kSmallestGain = 1e-6;
constexpr std::size_t kElboPairs = 12;
constexpr std::size_t kPoolForEachDraw = 4;

Task<> follow(Run& run, Lane& lane, std::size_t path, PathFit& fit) {
  const std::unique_ptr<Surface> surface = run.surface(lane);
  Point start = co_await run.start(lane, path);
  fit = co_await fit_path(*surface, std::move(start), {run.most_steps(), kSmallestGain}, kElboPairs,
                          lane.random());
}

// The normals of the paths that did about as well as the best. Draws from the rest would be wasted.
std::vector<Normal> find_normals(Run& run) {
  constexpr double kFarBelow = 10;
  std::vector<PathFit> fits(run.paths());
  run.driver().run(fits.size(), [&](Lane& lane, std::size_t path) {
    return follow(run, lane, path, fits[path]);
  });
  const PathFit& best = *std::ranges::max_element(fits, {}, &PathFit::elbo);
  require_proper(run, best.summit);
  if (!std::isfinite(best.elbo)) {
    fail(MW_ERROR_DENSITY, "Pathfinder found no normal distribution with a draw where the density ",
         "is above zero. Declare the bounds that the model needs, or use a sampler.");
  }
  std::vector<Normal> normals;
  for (PathFit& fit : fits) {
    if (fit.elbo >= best.elbo - kFarBelow) normals.push_back(std::move(fit.normal));
  }
  return normals;
}

// Lowers the largest log weights to a common level, at which each has the share `most`.
void flatten(std::vector<double>& log_weights, double most) {
  std::vector<double> sorted = log_weights;
  std::ranges::sort(sorted);
  double level = sorted.front();
  double below = 0;  // the sum of the weights before k, over that at k
  for (std::size_t k = 1; k < sorted.size(); ++k) {
    below = (below + 1) * std::exp(sorted[k - 1] - sorted[k]);
    if ((below + static_cast<double>(sorted.size() - k)) * most < 1) break;
    level = sorted[k];
  }
  for (double& log_weight : log_weights) log_weight = std::min(log_weight - level, 0.0);
}

// Unlike std::shuffle, the same with every standard library.
void shuffle(std::vector<std::size_t>& items, Random& random) {
  for (std::size_t k = 1; k < items.size(); ++k) std::swap(items[k], items[random() % (k + 1)]);
}

// Systematic resampling, which repeats no more than it must. The pool takes its normals in turn, so
// in its own order evenly spaced marks could all fall on one of them.
std::vector<std::size_t> resample(const std::vector<double>& weights, std::size_t count,
                                  Random& random) {
  std::vector<std::size_t> order(weights.size());
  std::iota(order.begin(), order.end(), 0);
  shuffle(order, random);
  const double spacing =
      std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(count);
  const double offset = random.uniform();
  std::vector<std::size_t> chosen(count);
  std::size_t k = 0;
  double reached = weights[order[0]];
  for (std::size_t draw = 0; draw < count; ++draw) {
    const double mark = (static_cast<double>(draw) + offset) * spacing;
    while (reached < mark && k + 1 < order.size()) reached += weights[order[++k]];
    chosen[draw] = order[k];
  }
  shuffle(chosen, random);
  return chosen;
}

// The usual ESS cannot see that draws in a random order are copies.
void warn_of_copies(Run& run, const std::vector<std::size_t>& chosen, std::size_t pool_size) {
  constexpr double kEnough = 400;
  std::vector<double> copies(pool_size);
  for (const std::size_t k : chosen) ++copies[k];
  const auto count = static_cast<double>(chosen.size());
  const double effective = count * count / sum_of_squares(copies);
  if (chosen.empty() || effective >= std::min(kEnough, count / 2)) return;
  run.warn(MW_WARNING_ESS, "", "After resampling, only ",
           std::ranges::count_if(copies, [](double n) { return n > 0; }), " of the ", chosen.size(),
           " draws are distinct, and they are worth about ", std::round(effective),
           " independent ones. The summary's ESS and errors overlook that. Take more draws, or use "
           "a sampler.");
}

}  // namespace

void pathfinder(Run& run) {
  DrawPool pool(run, find_normals(run));
  pool.fill(kPoolForEachDraw * std::max(run.count(), kSmallestPool));
  Smoothed smoothed = pool.weigh();
  std::vector<double>& weights = smoothed.log_weights;
  // Weights that cannot be trusted would leave copies of one or two draws, with no spread at all.
  if (smoothed.pareto_k > pareto_k_limit(pool.size())) {
    flatten(weights, 1 / std::sqrt(static_cast<double>(pool.size())));
  }
  for (double& weight : weights) weight = std::exp(weight);

  Random random({run.seed(), 0, Purpose::kSampler, 2});
  const std::vector<std::size_t> chosen = resample(weights, run.count(), random);
  warn_of_copies(run, chosen, pool.size());
  run.record([&](std::size_t draw) { return pool.row(chosen[draw]); });
}

}  // namespace mixwell
