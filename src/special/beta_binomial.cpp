#include "special/beta_binomial.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace mixwell::special {
namespace {

// Past this, the integral is quicker than the sum.
constexpr double kMostSummed = 10000;

using ByShapes = Dual<double, 2>;

// The probabilities of the counts above this one, over its own.
ByShapes sum_above(double count, double trials, const ByShapes& a, const ByShapes& b) {
  ByShapes sum = {0};
  for (auto left = static_cast<int>(trials - count), j = 0; j < left; ++j) {
    const double k = trials - j;
    sum = ((j + 1) / k) * (a + (k - 1)) / (b + j) * (sum + 1);
  }
  return sum;
}

// Nothing if the odds are too long for doubles.
std::optional<LogTail> by_sum(Tail tail, double count, double trials, double a, double b) {
  const ByShapes first = {a, {1, 0}};
  const ByShapes second = {b, {0, 1}};
  const ByShapes upper = sum_above(count, trials, first, second);
  const ByShapes lower = sum_above(trials - count, trials, second, first) + 1;
  if (!(upper.value > 1e-100 && upper.value < 1e100 && lower.value < 1e100)) return {};
  const auto [value, by] = -log1p(tail == Tail::kLower ? upper / lower : lower / upper);
  if (!std::isfinite(by[0] + by[1])) return {};
  return LogTail{value, {0, by[0], by[1]}};
}

// The logarithm of the integral of exp(integrand(t)) over all t, by the trapezoidal rule, which
// converges geometrically here. The integrand is concave, and its first partial is its slope.
template <class Integrand>
LogTail log_integral(Integrand integrand) {
  // Odds of two shapes lie within exp(+-1500).
  Wide peak = 0;
  Wide step = 0.2;
  for (Wide reach = 1024; reach > 1e-17; reach /= 2) {
    const Wide slope = integrand(peak).partials[0];
    peak += slope > 0 ? reach : -reach;
    if (reach < 1e-3 && std::abs(slope) * reach < 1e-3) break;
  }
  const Wide top = integrand(peak).value;
  const auto drop = [&](Wide offset) { return top - integrand(peak + offset).value; };
  while (step > 1e-17 && drop(step) + drop(-step) > 0.2) step /= 2;

  constexpr int kMostSteps = 1000;
  LogTail sum = {0};
  for (const Wide direction : {-step, step}) {
    for (int k = 0; k < kMostSteps; ++k) {
      const LogTail height = integrand(peak + (k + 0.5) * direction) - top;
      // Only rounding can lift a point far above the peak.
      sum = sum + exp(LogTail{std::min<Wide>(height.value, 1), height.partials});
      if (height.value < -40) break;
    }
  }
  return log(step * sum) + top;
}

// The count is at most k just when the chance, U ~ beta(a, b), is below V ~ beta(k + 1, n - k).
// The integrand is smoothest with the density of the narrower and the tail of the wider.
LogTail by_integral(Tail tail, Wide count, Wide trials, Wide a, Wide b) {
  const Wide c = count + 1;
  const Wide d = trials - count;
  const bool chance_is_wider = 1 / a + 1 / b > 1 / c + 1 / d;
  return log_integral([&](Wide log_odds) {
    const Wide odds = std::exp(log_odds);
    const Wide y = 1 / (1 + odds);
    const Wide x = odds * y;
    const LogTail of_chance =
        chance_is_wider ? log_incomplete_beta(tail, a, b, x, y) : log_beta_kernel(a, b, x, y);
    const LogTail of_order = chance_is_wider ? log_beta_kernel(c, d, x, y)
                                             : log_incomplete_beta(opposite(tail), c, d, x, y);
    return of_chance + LogTail{of_order.value, {of_order.partials[0]}};
  });
}

}  // namespace

LogTail log_beta_binomial_tail(Tail tail, Wide count, Wide trials, Wide a, Wide b) {
  if (trials <= kMostSummed) {
    if (const auto sum = by_sum(tail, count, trials, a, b)) return *sum;
  }
  const LogTail direct = by_integral(tail, count, trials, a, b);
  const auto [value, by] = direct.value < -std::numbers::ln2
                               ? direct
                               : complement(by_integral(opposite(tail), count, trials, a, b));
  return {value, {0, by[1], by[2]}};
}

}  // namespace mixwell::special
