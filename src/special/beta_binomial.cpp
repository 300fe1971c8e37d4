#include "special/beta_binomial.h"

#include <cmath>
#include <numbers>
#include <optional>

#include "simd/log.h"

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
  const bool moderate = upper.value > 1e-100 && upper.value < 1e100 && lower.value < 1e100;
  if (!moderate) return {};
  const auto [value, by] = -log1p(tail == Tail::kLower ? upper / lower : lower / upper);
  if (!std::isfinite(by[0] + by[1])) return {};
  return LogTail{value, {0, by[0], by[1]}};
}

// The logarithm of the integral of exp(integrand(t)) over all t, by the trapezoidal rule, which
// converges geometrically here. The integrand is concave, and its first partial is its slope.
template <class Integrand>
LogTail log_integral(Integrand integrand) {
  // Shapes that are doubles put the peak within 2048 of 0, and make it wider than this.
  constexpr Wide kFinest = 1e-160;
  constexpr int kMostSteps = 1000;

  Wide peak = 0;
  Wide reach = 1024;
  while (reach > kFinest) {
    const Wide slope = integrand(peak).partials[0];
    if (reach < 1e-3 && std::abs(slope) * reach < 1e-3) break;
    peak += slope > 0 ? reach : -reach;
    reach /= 2;
  }
  const Wide top = integrand(peak).value;
  const auto height = [&](Wide offset) { return integrand(peak + offset) - top; };
  Wide step = 0.2;
  while (step > kFinest && height(step).value + height(-step).value < -0.2) step /= 2;

  LogTail sum = {1, height(0).partials};
  for (const Wide direction : {-step, step}) {
    for (int k = 1; k < kMostSteps; ++k) {
      const LogTail log_term = height(k * direction);
      // Only rounding can lift a point far above the peak.
      if (log_term.value < -40 || log_term.value > 1) break;
      sum = sum + exp(log_term);
    }
  }
  return log(step * sum) + top;
}

struct Shapes {
  Wide a;
  Wide b;
  bool have_partials;

  Wide spread() const { return 1 / a + 1 / b; }

  LogTail with_partials(const LogTail& log) const {
    return have_partials ? log : LogTail{log.value, {log.partials[0]}};
  }
};

// The log probability that a beta variable with the wide shapes is on this side of one with the
// narrow shapes. Log odds are measured from the narrow one's mode, so that no peak is too sharp.
LogTail log_chance_of_order(Tail side, Shapes wide, Shapes narrow) {
  const Wide a = narrow.a;
  const Wide b = narrow.b;
  const LogTail peak = log_beta_peak(a, b);
  return log_integral([&](Wide offset) {
    const Wide odds = a / b * std::exp(offset);
    const Wide y = 1 / (1 + odds);
    const Wide x = odds * y;
    const Wide gap = -a * y * std::expm1(offset);
    const Wide first = simd::log_ratio(a, (a + b) * x, gap).deviance;
    const Wide second = simd::log_ratio(b, (a + b) * y, -gap).deviance;
    const LogTail tail = log_incomplete_beta(side, wide.a, wide.b, x, y);
    // The mode moves with the narrow shapes, and takes the tail's argument along.
    const Wide slope = tail.partials[0];
    const LogTail density = {-first - second, {gap, (slope - first) / a, -(slope + second) / b}};
    return narrow.with_partials(density + peak) + wide.with_partials(tail);
  });
}

// The count is at most k just when the chance, beta(a, b), is below a beta(k + 1, n - k) variable.
LogTail by_integral(Tail tail, Wide count, Wide trials, Wide a, Wide b) {
  const Shapes chance = {a, b, true};
  const Shapes threshold = {count + 1, trials - count, false};
  return chance.spread() > threshold.spread()
             ? log_chance_of_order(tail, chance, threshold)
             : log_chance_of_order(opposite(tail), threshold, chance);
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
