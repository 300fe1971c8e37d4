#include "distributions/generators.h"

#include <boost/random/binomial_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>
#include <cmath>
#include <cstdint>

#include "simd/log.h"

namespace mixwell::distributions {
namespace {

// Boost's acceptance tests lose digits in proportion to the count, so larger counts are split
// first.
constexpr Wide kLargestDirectCount = 1e6;

// Marsaglia and Tsang's method, for shapes from 1 up.
Wide draw_peaked_gamma(Random& random, Wide shape) {
  const Wide d = shape - Wide(1) / 3;
  const Wide c = 1 / std::sqrt(9 * d);
  while (true) {
    const Wide x = random.normal();
    const Wide step = c * x;
    if (step <= -1) continue;
    // v = (1 + step)^3 rounds to 1 at huge shapes, so v - 1 is worked out by itself.
    const Wide v = (1 + step) * (1 + step) * (1 + step);
    const Wide growth = step * (3 + step * (3 + step));
    const Wide u = random.uniform();
    if (u < 1 - 0.0331 * x * x * x * x ||
        std::log(u) < x * x / 2 - d * simd::log_ratio(Wide(1), v, -growth).deviance) {
      return d * v;
    }
  }
}

// The draw itself underflows at tiny shapes.
Wide draw_log_gamma(Random& random, Wide shape) {
  const Wide peaked = draw_peaked_gamma(random, shape + 1);
  return std::log(peaked) - draw_exponential(random) / shape;
}

}  // namespace

Wide draw_exponential(Random& random) { return -std::log(random.uniform()); }

Wide draw_gamma(Random& random, Wide shape) {
  return shape >= 1 ? draw_peaked_gamma(random, shape) : std::exp(draw_log_gamma(random, shape));
}

Chances chances_from_log_odds(Wide log_odds) {
  return {1 / (1 + std::exp(-log_odds)), 1 / (1 + std::exp(log_odds))};
}

Chances draw_beta(Random& random, Wide alpha, Wide beta) {
  if (alpha < 1 && beta < 1) {
    const Wide log_first = draw_log_gamma(random, alpha);
    return chances_from_log_odds(log_first - draw_log_gamma(random, beta));
  }
  const Wide first = draw_gamma(random, alpha);
  const Wide second = draw_gamma(random, beta);
  return {first / (first + second), second / (first + second)};
}

Wide draw_binomial(Random& random, Wide trials, Chances chances) {
  if (chances.success > chances.failure) {
    return trials - draw_binomial(random, trials, {chances.failure, chances.success});
  }
  const Wide p = chances.success;
  if (trials <= kLargestDirectCount) {
    return boost::random::binomial_distribution<std::int64_t, Wide>(
        static_cast<std::int64_t>(trials), p)(random);
  }
  // The successes are the uniform draws below p. Drawing their median settles half of them.
  const Wide rank = std::floor((trials + 1) / 2);
  const auto [below, above] = draw_beta(random, rank, trials + 1 - rank);
  if (p < below) return draw_binomial(random, rank - 1, {p / below, (below - p) / below});
  return rank +
         draw_binomial(random, trials - rank, {(p - below) / above, chances.failure / above});
}

Wide draw_poisson(Random& random, Wide mean) {
  if (mean == 0 || std::isinf(mean)) return mean;
  if (mean <= kLargestDirectCount) {
    return boost::random::poisson_distribution<std::int64_t, Wide>(mean)(random);
  }
  // The count is of the arrivals before time `mean`. Draw the time of one that is almost surely
  // among the last of them.
  const Wide arrivals = std::floor(mean - 8 * std::sqrt(mean));
  const Wide time = draw_gamma(random, arrivals);
  if (time <= mean) return arrivals + draw_poisson(random, mean - time);
  return draw_binomial(random, arrivals - 1, {mean / time, (time - mean) / time});
}

}  // namespace mixwell::distributions
