// The tail on the far side from the mean comes from a continued fraction, and the other is its
// complement. Two cases need another way: a small shape, where the complement would cancel, and
// the middle of a very narrow peak, where the fraction would take too long.
#include "special/incomplete.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "simd/log_gamma.h"
#include "simd/log_scale.h"
#include "simd/normal_tail.h"
#include "special/gamma_ratio.h"

namespace mixwell::special {
namespace {

constexpr Wide kSmallShape = 0.01;
constexpr Wide kNarrowShape = 1e7;
// Below this, doubles neither overflow in a fraction nor lose its partials to rounding.
constexpr Wide kModest = 1e6;
// Several times what the slowest fraction takes, just short of kNarrowShape.
constexpr int kMostTerms = 10000;

// With partials for the two shapes.
template <class Real>
using ByShapes = Dual<Real, 2>;

template <class Real>
ByShapes<Real> by_shapes(Wide value, Wide by_a, Wide by_b) {
  return {static_cast<Real>(value), {static_cast<Real>(by_a), static_cast<Real>(by_b)}};
}

// first + a(1) / (b(1) + a(2) / (b(2) + ...)), where terms(m) is a(m) and b(m). Steed's method
// makes it a series, whose partials converge without the noise of rounding.
template <class Real, class Terms>
ByShapes<Wide> continued_fraction(ByShapes<Real> first, Terms terms) {
  const auto [top, bottom] = terms(1);
  ByShapes<Real> ratio = inverse(bottom);
  ByShapes<Real> step = top * ratio;
  ByShapes<Real> sum = first + step;
  for (int m = 2; !is_negligible(step, sum); ++m) {
    if (m == kMostTerms) return {simd::kNaN};
    const auto [numerator, denominator] = terms(m);
    const ByShapes<Real> carried = numerator * ratio;
    ratio = inverse(denominator + carried);
    step = -(carried * ratio) * step;
    sum = sum + step;
  }
  return by_shapes<Wide>(sum.value, sum.partials[0], sum.partials[1]);
}

// The kernel over the lower tail, after DiDonato and Morris. `gap` is a y - b x, `rate` is b x.
// The gamma function's fraction is the case x = 0, y = 1, with its argument as the rate.
template <class Real>
ByShapes<Wide> lower_fraction(Wide shape, Wide wide_rate, Wide wide_x, Wide y) {
  const auto a = by_shapes<Real>(shape, 1, 0);
  const auto rate = by_shapes<Real>(wide_rate, 0, wide_x);
  const auto gap = by_shapes<Real>(shape * y - wide_rate, y, -wide_x);
  const auto x = static_cast<Real>(wide_x);
  return continued_fraction(a * (gap + 1) / (a + 1), [&](Real m) {
    const auto before = a + (m - 1);
    const auto share = inverse(before + m);
    const auto own = m * (rate - m * x) * share;
    return std::pair(own * before * (x * before + rate) * share,
                     own + m + (a + m) * (gap + (1 + m * (2 - x))) / (a + (2 * m + 1)));
  });
}

// The kernel over the gamma function's upper tail, after Legendre.
template <class Real>
ByShapes<Wide> upper_fraction(Wide shape, Wide x) {
  const auto a = by_shapes<Real>(shape, 1, 0);
  const auto first = by_shapes<Real>(x - shape + 1, -1, 0);
  return continued_fraction(first, [&](Real m) { return std::pair(m * (a - m), first + 2 * m); });
}

// The kernel is the derivative of the lower tail, so the fraction is itself the first partial.
LogTail kernel_over(const LogTail& log_kernel, const ByShapes<Wide>& fraction, Wide sign) {
  const ByShapes<Wide> divisor = log(fraction);
  return {log_kernel.value - divisor.value,
          {sign * fraction.value, log_kernel.partials[1] - divisor.partials[0],
           log_kernel.partials[2] - divisor.partials[1]}};
}

// The lower tail but for a factor Gamma(a + b) / Gamma(b), by the power series. Each part is of the
// order of a, so that the complement keeps its digits. factor(n) is n times the n-th term over the
// one before.
template <class Factor>
LogTail small_shape_series(const LogTail& a, const LogTail& log_x, Factor factor) {
  LogTail power = {1};
  LogTail sum = {0};
  for (int n = 1; n < kMostTerms; ++n) {
    power = (1 / Wide(n)) * factor(n) * power;
    const LogTail term = power / (a + n);
    sum = sum + term;
    if (is_negligible(term, sum)) break;
  }
  const LogTail log_factorial = a.through(gamma_ratio(1, a.value).log, digamma(1 + a.value));
  return a * log_x - log_factorial + log1p(a * sum);
}

// The lower tail by Edgeworth's expansion. Within one deviation of the mean of a narrow peak, the
// terms left out are below 1e-12.
LogTail near_mean(const LogTail& z, const LogTail& skewness, const LogTail& excess_kurtosis) {
  const LogTail square = z * z;
  const LogTail density = simd::kInverseRootTwoPi * exp(-0.5 * square);
  const LogTail normal = z.through(std::erfc(-z.value / std::numbers::sqrt2) / 2, density.value);
  const LogTail correction = 12 * skewness * (square - 1) + 3 * excess_kurtosis * z * (square - 3) +
                             skewness * skewness * z * (square * (square - 10) + 15);
  return log(normal - (1 / Wide(72)) * density * correction);
}

LogTail as_tail(Tail wanted, Tail given, const LogTail& tail) {
  return wanted == given ? tail : complement(tail);
}

// The remainder of log Gamma, at a number that carries partials.
LogTail remainder(const LogTail& shape) {
  const auto [value, smooth_slope] = simd::gamma_remainder(shape.value);
  return shape.through(value, smooth_slope - 1 / shape.value);
}

LogTail first_shape(Wide a) { return {a, {0, 1, 0}}; }
LogTail second_shape(Wide b) { return {b, {0, 0, 1}}; }

// log(x^a exp(-x) / Gamma(a))
LogTail log_gamma_kernel(Wide a, Wide x) {
  const auto ratio = simd::log_ratio(a, x, a - x);
  return LogTail{-ratio.deviance, {a - x, -ratio.log}} - remainder(first_shape(a));
}

// log(x^a y^b / B(a, b))
LogTail log_beta_kernel(Wide a, Wide b, Wide x, Wide y) {
  const Wide gap = a * y - b * x;
  const auto first = simd::log_ratio(a, (a + b) * x, gap);
  const auto second = simd::log_ratio(b, (a + b) * y, -gap);
  return LogTail{-first.deviance - second.deviance, {gap, -first.log, -second.log}} +
         log_beta_peak(a, b);
}

// For x below a + 1.
LogTail lower_gamma(Wide a, Wide x) {
  if (a < kSmallShape) {
    return small_shape_series(first_shape(a), {std::log(x), {1}}, [&](int /*n*/) {
      return LogTail{-x, {-x}};
    });
  }
  const auto fraction = a < kModest ? lower_fraction<double> : lower_fraction<Wide>;
  return kernel_over(log_gamma_kernel(a, x), fraction(a, x, 0, 1), 1);
}

// For x below (a + 1) / (a + b + 2).
LogTail lower_beta(Wide a, Wide b, Wide x, Wide y) {
  if (a < kSmallShape) {
    const GammaRatio ratio = gamma_ratio(b, a);
    const LogTail minus_x = {-x, {-x * y}};
    return LogTail{ratio.log, {0, digamma(1 + a + b) - 1 / (a + b), ratio.by_x}} +
           small_shape_series(first_shape(a), {std::log(x), {y}},
                              [&](int n) { return (second_shape(b) - n) * minus_x; });
  }
  const auto fraction = a + b < kModest ? lower_fraction<double> : lower_fraction<Wide>;
  return kernel_over(log_beta_kernel(a, b, x, y), fraction(a, b * x, x, y), 1);
}

LogTail beta_near_mean(const LogTail& a, const LogTail& b, const LogTail& gap) {
  const LogTail total = a + b;
  const LogTail scale = sqrt((total + 1) / (a * b));
  const LogTail skewness = 2 * scale * (b - a) / (total + 2);
  return near_mean(-gap * scale, skewness,
                   (1.5 * skewness * skewness * (total + 2) - 6) / (total + 3));
}

}  // namespace

LogTail complement(const LogTail& tail) {
  const auto [value, slope] = simd::log1m_exp(tail.value);
  return tail.through(value, slope);
}

LogTail log_beta_peak(Wide a, Wide b) {
  return remainder(first_shape(a) + second_shape(b)) - remainder(first_shape(a)) -
         remainder(second_shape(b));
}

LogTail log_incomplete_gamma(Tail tail, Wide a, Wide x) {
  if (a > kNarrowShape && (x - a) * (x - a) < a) {
    const LogTail scale = inverse(sqrt(first_shape(a)));
    const LogTail z = LogTail{x - a, {x, -1}} * scale;
    return as_tail(tail, Tail::kLower, near_mean(z, 2 * scale, 6 * scale * scale));
  }
  if (x - a < 1) return as_tail(tail, Tail::kLower, lower_gamma(a, x));
  const auto fraction = x < kModest ? upper_fraction<double> : upper_fraction<Wide>;
  return as_tail(tail, Tail::kUpper, kernel_over(log_gamma_kernel(a, x), fraction(a, x), -1));
}

LogTail log_incomplete_beta(Tail tail, Wide a, Wide b, Wide x, Wide y) {
  const Wide gap = a * y - b * x;
  if (std::min(a, b) > kNarrowShape && gap * gap < a * b / (a + b)) {
    return as_tail(
        tail, Tail::kLower,
        beta_near_mean(first_shape(a), second_shape(b), {gap, {-(a + b) * x * y, y, -x}}));
  }
  if (gap > x - y) return as_tail(tail, Tail::kLower, lower_beta(a, b, x, y));
  const auto [value, by] = lower_beta(b, a, y, x);
  return as_tail(tail, Tail::kUpper, {value, {-by[0], by[2], by[1]}});
}

}  // namespace mixwell::special
