// The formulas of the rare functions, and of the common ones at rare arguments, over one double.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "distributions/each_element.h"
#include "graph/math_formula.h"
#include "special/functions.h"
#include "special/gamma_ratio.h"

namespace mixwell::graph {
namespace {

using simd::kInfinity;
using simd::kNaN;
using simd::Wide;
using special::digamma;
using special::gamma_ratio;
using special::log_gamma;
using std::numbers::inv_sqrtpi;
using std::numbers::ln10;
using std::numbers::ln2;
using std::numbers::pi;
using std::numbers::sqrt2;
using Results = Result<double>;

constexpr Results kUndefined = {kNaN, {kNaN, kNaN, kNaN}};

// Steps and corners

Results formula(Row<"trunc">, double x) { return {std::trunc(x), {}}; }
Results formula(Row<"floor">, double x) { return {std::floor(x), {}}; }
Results formula(Row<"ceil">, double x) { return {std::ceil(x), {}}; }
Results formula(Row<"round">, double x) { return {std::round(x), {}}; }

Results formula(Row<"fmod">, double x, double y) {
  const double rest = std::fmod(x, y);
  return {rest, {1, -std::round((x - rest) / y)}};
}

// Powers and logarithms

Results formula(Row<"fma">, double x, double y, double z) { return {std::fma(x, y, z), {y, x, 1}}; }
Results formula(Row<"exp2">, double x) { return {std::exp2(x), {std::exp2(x) * ln2}}; }
Results formula(Row<"log2">, double x) { return {std::log2(x), {1 / ln2 / x}}; }
Results formula(Row<"log10">, double x) { return {std::log10(x), {1 / ln10 / x}}; }

Results formula(Row<"cbrt">, double x) {
  // In doubles, glibc misses the roots of some perfect cubes.
  const auto root = static_cast<double>(std::cbrt(Wide(x)));
  return {root, {1 / (3 * root * root)}};
}

Results formula(Row<"hypot">, double x, double y) {
  const double length = std::hypot(x, y);
  return {length, {x / length, y / length}};
}

Results formula(Row<"pow">, double x, double y) {
  const double value = std::pow(x, y);
  const double by_base = std::isnormal(value) ? y * (value / x) : y * std::pow(x, y - 1);
  return {value, {y == 0 ? 0 : by_base, x == 0 || value == 0 ? 0 : value * std::log(x)}};
}

Results lambert(double w, double x) {
  return {w, {x == 0 ? std::exp(-w) / (1 + w) : w / (1 + w) / x}};
}
Results formula(Row<"lambert_w0">, double x) { return lambert(special::lambert_w0(x), x); }
Results formula(Row<"lambert_wm1">, double x) { return lambert(special::lambert_wm1(x), x); }

// Circular and hyperbolic functions

double arcsine_slope(double x) { return 1 / std::sqrt((1 - x) * (1 + x)); }

Results formula(Row<"sin">, double x) { return {std::sin(x), {std::cos(x)}}; }
Results formula(Row<"cos">, double x) { return {std::cos(x), {-std::sin(x)}}; }
Results formula(Row<"tan">, double x) { return {std::tan(x), {1 + std::tan(x) * std::tan(x)}}; }
Results formula(Row<"asin">, double x) { return {std::asin(x), {arcsine_slope(x)}}; }
Results formula(Row<"acos">, double x) { return {std::acos(x), {-arcsine_slope(x)}}; }
Results formula(Row<"atan">, double x) { return {std::atan(x), {1 / (1 + x * x)}}; }
Results formula(Row<"sinh">, double x) { return {std::sinh(x), {std::cosh(x)}}; }
Results formula(Row<"cosh">, double x) { return {std::cosh(x), {std::sinh(x)}}; }
Results formula(Row<"asinh">, double x) { return {std::asinh(x), {1 / std::hypot(x, 1.0)}}; }
Results formula(Row<"atanh">, double x) { return {std::atanh(x), {1 / ((1 - x) * (1 + x))}}; }

Results formula(Row<"acosh">, double x) {
  return {std::acosh(x), {1 / (std::sqrt(x - 1) * std::sqrt(x + 1))}};
}

Results formula(Row<"atan2">, double y, double x) {
  const double length = std::hypot(x, y);
  return {std::atan2(y, x), {x / length / length, -y / length / length}};
}

// Arithmetic on the log scale

// For a weight at or next to 0 on the larger density.
Results formula(Row<"log_mix">, double theta, double x, double y) {
  if (!(theta >= 0 && theta <= 1) || std::isnan(x) || std::isnan(y)) return kUndefined;
  if (theta == 0) return {y, {std::expm1(x - y), 0, 1}};
  if (theta == 1) return {x, {-std::expm1(y - x), 1, 0}};
  const Wide ratio = std::exp(Wide(y) - x);
  const Wide sum = theta + ratio;
  const auto share = static_cast<double>(theta / sum);
  return {static_cast<double>(x + std::log(sum)),
          {static_cast<double>(1 / sum), share, static_cast<double>(ratio / sum)}};
}

// The normal distribution

double erf_slope(double x) { return 2 * inv_sqrtpi * std::exp(-x * x); }

Results formula(Row<"erf">, double x) { return {std::erf(x), {erf_slope(x)}}; }
Results formula(Row<"erfc">, double x) { return {std::erfc(x), {-erf_slope(x)}}; }
Results formula(Row<"Phi">, double x) {
  return {std::erfc(-x / sqrt2) / 2, {erf_slope(x / sqrt2) / (2 * sqrt2)}};
}

Results formula(Row<"inv_erfc">, double p) {
  const double x = special::inverse_erfc(p);
  return {x, {-1 / erf_slope(x)}};
}

Results formula(Row<"inv_Phi">, double p) {
  const double x = special::inverse_erfc(2 * p);
  return {0 - sqrt2 * x, {2 * sqrt2 / erf_slope(x)}};
}

Results formula(Row<"owens_t">, double h, double a) {
  const double spread = 1 + a * a;
  return {special::owens_t(h, a),
          {-erf_slope(h / sqrt2) * std::erf(a * h / sqrt2) / (4 * sqrt2),
           std::exp(-h * h * spread / 2) / (2 * pi * spread)}};
}

// The gamma function and its kin

Results formula(Row<"lgamma">, double x) { return {log_gamma(x), {digamma(x)}}; }
Results formula(Row<"digamma">, double x) { return {digamma(x), {special::trigamma(x)}}; }
Results formula(Row<"trigamma">, double x) {
  return {special::trigamma(x), {special::tetragamma(x)}};
}

Results formula(Row<"tgamma">, double x) {
  if (x == 0) return kUndefined;
  const auto value = static_cast<double>(std::tgamma(Wide(x)));
  return {value, {value * digamma(x)}};
}

Results formula(Row<"lmgamma">, double dimension, double x) {
  if (!(std::abs(dimension) < 0x1p31)) return kUndefined;
  Results sum = {dimension * (dimension - 1) / 4 * std::log(pi), {}};
  for (int j = 0; j < dimension; ++j) {
    sum.value += log_gamma(x - 0.5 * j);
    sum.partials[1] += digamma(x - 0.5 * j);
  }
  return sum;
}

Results log_beta(double a, double b) {
  const auto by_a = gamma_ratio(a, b);
  const auto by_b = gamma_ratio(b, a);
  return {a < b ? log_gamma(a) - by_b.log : log_gamma(b) - by_a.log, {-by_a.by_x, -by_b.by_x}};
}

Results formula(Row<"lbeta">, double a, double b) {
  if (!(a >= 0 && b >= 0)) return kUndefined;
  if (a == 0 || b == 0) return {kInfinity, {kNaN, kNaN}};
  if (std::isinf(a) || std::isinf(b)) return {-kInfinity, {kNaN, kNaN}};
  return log_beta(a, b);
}

Results formula(Row<"beta">, double a, double b) {
  const Results log = log_beta(a, b);
  const double value = std::exp(log.value);
  return {value, {value * log.partials[0], value * log.partials[1]}};
}

Results formula(Row<"lchoose">, double n, double k) {
  const double rest = n - k;
  if (!(n >= -1 && k >= -1 && rest >= -1)) return kUndefined;
  const double fewer = std::min(k, rest);
  const double value =
      fewer == 0 ? 0 : gamma_ratio(std::max(k, rest) + 1, fewer).log - log_gamma(fewer + 1);
  return {value, {gamma_ratio(rest + 1, k).by_x, digamma(rest + 1) - digamma(k + 1)}};
}

// x (x + step) (x + 2 step) ..., with n factors.
Results stepped_product(double x, double n, double step) {
  if (!(n >= 0) || std::isnan(x)) return kUndefined;
  // After this many factors any product has overflowed or is zero.
  constexpr int kMostFactors = 512;
  Wide product = 1;
  Wide slope = 0;
  for (int j = 0; j < n && j < kMostFactors; ++j) {
    const Wide factor = Wide(x) + j * step;
    slope = slope * factor + product;
    product *= factor;
  }
  if (n > kMostFactors && x * step < 0) {
    const double falling = std::abs(x);
    if (falling == std::floor(falling) && falling < n) return {0, {kNaN}};
    const double negative_factors =
        step > 0 ? std::min(n, std::ceil(falling)) : std::max(0.0, n - std::ceil(falling));
    return {std::fmod(negative_factors, 2) == 0 ? kInfinity : -kInfinity, {kNaN}};
  }
  if (n > kMostFactors && step < 0 && std::fmod(n, 2) != 0) product = -product;
  return {static_cast<double>(product), {static_cast<double>(slope)}};
}

Results formula(Row<"rising_factorial">, double x, double n) { return stepped_product(x, n, 1); }
Results formula(Row<"falling_factorial">, double x, double n) { return stepped_product(x, n, -1); }

Results formula(Row<"log_rising_factorial">, double x, double n) {
  if (!(x > 0)) return kUndefined;
  const auto ratio = gamma_ratio(x, n);
  return {ratio.log, {ratio.by_x, digamma(x + n)}};
}

Results formula(Row<"log_falling_factorial">, double x, double n) {
  if (!(x > 0)) return kUndefined;
  const auto ratio = gamma_ratio(x + 1, -n);
  return {-ratio.log, {-ratio.by_x, digamma(x + 1 - n)}};
}

// Bessel functions

// The slope is half a signed sum of the neighbouring orders.
template <double (*kBessel)(double, double)>
Results bessel(double order, double x, double below, double above) {
  return {kBessel(order, x),
          {0, (below * kBessel(order - 1, x) + above * kBessel(order + 1, x)) / 2}};
}

Results formula(Row<"bessel_first_kind">, double order, double x) {
  return bessel<special::bessel_j>(order, x, 1, -1);
}
Results formula(Row<"bessel_second_kind">, double order, double x) {
  return bessel<special::bessel_y>(order, x, 1, -1);
}
Results formula(Row<"modified_bessel_first_kind">, double order, double x) {
  return bessel<special::bessel_i>(order, x, 1, 1);
}
Results formula(Row<"modified_bessel_second_kind">, double order, double x) {
  return bessel<special::bessel_k>(order, x, -1, -1);
}

template <class R, std::size_t... kOperand>
void run(const Call& call) {
  distributions::each_element<R::kArity>(
      call, [](const auto& x) { return formula(R(), x[kOperand]...); });
}

constexpr MathKernels kKernels =
    kernels_by_row([]<class R, std::size_t... kOperand>(R, std::index_sequence<kOperand...>) {
      if constexpr (requires(Results x) { formula(R(), x.partials[kOperand]...); }) {
        return run<R, kOperand...>;
      } else {
        return nullptr;
      }
    });

}  // namespace

const MathKernels& element_kernels() { return kKernels; }

}  // namespace mixwell::graph
