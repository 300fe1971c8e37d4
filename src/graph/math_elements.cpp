// The formulas of the rare functions, and of the common ones at rare arguments, over one double.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "distributions/each_element.h"
#include "graph/math_formula.h"
#include "special/functions.h"
#include "special/gamma_ratio.h"
#include "special/incomplete.h"

namespace mixwell::graph {
namespace {

using simd::kInfinity;
using simd::kNaN;
using simd::Wide;
using special::digamma;
using special::gamma_ratio;
using special::log_gamma;
using special::Tail;
using std::numbers::inv_sqrtpi;
using std::numbers::ln10;
using std::numbers::ln2;
using std::numbers::pi;
using std::numbers::sqrt2;

// Takes doubles and Wide numbers alike.
struct Rounded {
  constexpr Rounded(double x = 0) : number(x) {}
  constexpr Rounded(int x) : number(x) {}
  constexpr Rounded(Wide x) : number(static_cast<double>(x)) {}
  constexpr operator double() const { return number; }

  double number;
};
using Results = Result<Rounded>;

constexpr Results kUndefined = {kNaN, {kNaN, kNaN, kNaN}};

bool is_probability(double x) { return x >= 0 && x <= 1; }

// For an order or a dimension, each unit of which costs a step.
bool is_modest_count(double count) { return std::abs(count) <= 1e6; }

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
  const Wide root = std::cbrt(Wide(x));
  return {root, {1 / (3 * root * root)}};
}

Results formula(Row<"hypot">, double x, double y) {
  const double length = std::hypot(x, y);
  return length == 0 ? Results{0, {0, 0}} : Results{length, {x / length, y / length}};
}

Results formula(Row<"pow">, double x, double y) {
  const double value = std::pow(x, y);
  const double by_base = std::isnormal(value) ? y * (value / x) : y * std::pow(x, y - 1);
  return {
      value,
      {y == 0 || (x == 0 && y != 1) ? 0 : by_base, x == 0 || value == 0 ? 0 : value * std::log(x)}};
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
  if (!is_probability(theta) || std::isnan(x) || std::isnan(y)) return kUndefined;
  if (theta == 0) return {y, {std::expm1(x - y), 0, 1}};
  if (theta == 1) return {x, {-std::expm1(y - x), 1, 0}};
  const Wide ratio = std::exp(Wide(y) - x);
  const Wide sum = theta + ratio;
  return {x + std::log(sum), {1 / sum, theta / sum, ratio / sum}};
}

// The normal distribution

double erf_slope(double x) { return 2 * inv_sqrtpi * std::exp(-x * x); }

Results formula(Row<"erf">, double x) { return {std::erf(x), {erf_slope(x)}}; }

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
  const Wide value = std::tgamma(Wide(x));
  return {value, {value * digamma(x)}};
}

Results formula(Row<"lmgamma">, double dimension, double x) {
  if (!is_modest_count(dimension)) return kUndefined;
  Wide value = dimension * (dimension - 1) / 4 * std::log(pi);
  double slope = 0;
  for (int j = 0; j < dimension; ++j) {
    value += log_gamma(x - 0.5 * j);
    slope += digamma(x - 0.5 * j);
  }
  return {value, {0, slope}};
}

Results log_beta(double a, double b) {
  const auto by_a = gamma_ratio(a, b);
  const auto by_b = gamma_ratio(b, a);
  return {a < b ? log_gamma(a) - by_b.log : log_gamma(b) - by_a.log, {-by_a.by_x, -by_b.by_x}};
}

Results formula(Row<"lbeta">, double a, double b) {
  const bool defined = a >= 0 && b >= 0;
  if (!defined) return kUndefined;
  if (a == 0 || b == 0) return {kInfinity, {kNaN, kNaN}};
  if (std::isinf(a) || std::isinf(b)) return {-kInfinity, {kNaN, kNaN}};
  return log_beta(a, b);
}

Results formula(Row<"beta">, double a, double b) {
  const Results log = log_beta(a, b);
  const double value = std::exp(log.value.number);
  return {value, {value * log.partials[0], value * log.partials[1]}};
}

Results formula(Row<"lchoose">, double n, double k) {
  const Wide rest = Wide(n) - k;
  const bool defined = n >= -1 && k >= -1 && rest >= -1;
  if (!defined) return kUndefined;
  const Wide fewer = std::min<Wide>(k, rest);
  const Wide value =
      fewer == 0 ? 0
                 : gamma_ratio(std::max<Wide>(k, rest) + 1, fewer).log - gamma_ratio(1, fewer).log;
  return {value, {gamma_ratio(rest + 1, k).by_x, gamma_ratio(Wide(k) + 1, rest - k).by_x}};
}

// (-1)^n
double alternating(double n) { return std::fmod(n, 2) == 0 ? 1 : -1; }

Results formula(Row<"rising_factorial">, double x, double n) {
  if (!(n >= 0) || std::isnan(x)) return kUndefined;
  // Any more factors overflow, unless one of them is zero.
  constexpr double kMostFactors = 512;
  if (n > kMostFactors) {
    if (x <= 0 && x == std::floor(x) && n > -x) return {0, {kNaN}};
    return {alternating(std::clamp(std::ceil(-x), 0.0, n)) * kInfinity, {kNaN}};
  }
  Wide product = 1;
  Wide slope = 0;
  for (int j = 0; j < n; ++j) {
    slope = j == 0 ? 1 : slope * (Wide(x) + j) + product;
    product *= Wide(x) + j;
  }
  return {product, {slope}};
}

Results formula(Row<"falling_factorial">, double x, double n) {
  const Results mirrored = formula(Row<"rising_factorial">(), -x, n);
  return {alternating(n) * mirrored.value, {-alternating(n) * mirrored.partials[0]}};
}

Results formula(Row<"log_rising_factorial">, double x, double n) {
  if (!(x > 0)) return kUndefined;
  const auto ratio = gamma_ratio(x, n);
  return {ratio.log, {ratio.by_x, digamma(x + n)}};
}

Results formula(Row<"log_falling_factorial">, double x, double n) {
  if (!(x > 0)) return kUndefined;
  const auto ratio = gamma_ratio(Wide(x) + 1, -n);
  return {-ratio.log, {-ratio.by_x, digamma(x - n + 1)}};
}

// The partials are for the shapes and then for x, which moves by `span` for a unit of its logarithm
// or log odds.
Results probability(const special::LogTail& tail, Wide span) {
  const Wide value = std::exp(tail.value);
  return {value,
          {value * tail.partials[1], value * tail.partials[2], value * tail.partials[0] / span}};
}

// The slope at 0 of a function that starts as x^power times `factor`.
Wide slope_at_zero(double power, double factor) {
  if (power == 1) return factor;
  return power < 1 ? kInfinity : 0;
}

Results incomplete_gamma(Tail tail, double a, double x) {
  const bool defined = a > 0 && x >= 0;
  if (!defined) return kUndefined;
  const bool lower = tail == Tail::kLower;
  if (x == 0) return {lower ? 0.0 : 1.0, {0, slope_at_zero(a, 1) * (lower ? 1 : -1)}};
  if (std::isinf(a) || std::isinf(x)) return {lower == (a < x) ? 1.0 : 0.0, {}};
  const Results result = probability(special::log_incomplete_gamma(tail, a, x), x);
  return {result.value, {result.partials[0], result.partials[2]}};
}

Results formula(Row<"gamma_p">, double a, double x) { return incomplete_gamma(Tail::kLower, a, x); }
Results formula(Row<"gamma_q">, double a, double x) { return incomplete_gamma(Tail::kUpper, a, x); }

Results formula(Row<"inc_beta">, double a, double b, double x) {
  const bool defined =
      a >= 0 && b >= 0 && a + b > 0 && std::isfinite(a) && std::isfinite(b) && is_probability(x);
  if (!defined) return kUndefined;
  if (a == 0 || b == 0) return {a == 0 ? 1.0 : 0.0, {kNaN, kNaN, 0}};
  if (x == 0) return {0, {0, 0, slope_at_zero(a, b)}};
  if (x == 1) return {1, {0, 0, slope_at_zero(b, a)}};
  const Wide y = 1 - Wide(x);
  return probability(special::log_incomplete_beta(Tail::kLower, a, b, x, y), x * y);
}

// Bessel functions

// The slope is half a signed sum of the neighbouring orders.
template <double (*kBessel)(int, double)>
Results bessel(double order, double x, double below, double above) {
  if (!is_modest_count(order)) return kUndefined;
  const auto n = static_cast<int>(order);
  return {kBessel(n, x), {0, (below * kBessel(n - 1, x) + above * kBessel(n + 1, x)) / 2}};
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

constexpr MathKernels kKernels = kernels_by_row<double>(
    [](auto row, auto... x) -> decltype(formula(row, x...)) { return formula(row, x...); },
    []<class R>(R, const Call& call, auto of_element) {
      distributions::each_element<R::kArity>(call, of_element);
    });

}  // namespace

const MathKernels& element_kernels() { return kKernels; }

}  // namespace mixwell::graph
