// The formulas of the common functions, over a batch.
#include <numbers>

#include "distributions/each_batch.h"
#include "graph/math_formula.h"
#include "simd/log_gamma.h"
#include "simd/log_scale.h"
#include "simd/normal_tail.h"

namespace mixwell::graph {
namespace {

using simd::Batch;
using simd::kInfinity;
using simd::kNaN;
using simd::Lanes;
using simd::log_of_any;
using Results = Result<Batch>;

Batch zero() { return Batch(0); }
Batch one() { return Batch(1); }
Batch indicator(Lanes condition) { return select(condition, one(), zero()); }
Batch only_if(Lanes condition, Batch x) { return select(condition, x, Batch(kNaN)); }
// Unlike the != of some versions of xsimd, this holds for NaN.
Lanes nonzero(Batch x) { return !(x == zero()); }
Lanes is_whole(Batch x) { return (abs(x) + 0x1p52) - 0x1p52 == abs(x) || abs(x) >= Batch(0x1p52); }

Results flat(Batch value) { return {value, {}}; }
Results truth(Lanes condition) { return flat(indicator(condition)); }
Results sloped(simd::Sloped<Batch> function) { return {function.value, {function.slope}}; }
Results either(Lanes first, Batch x, Batch y) {
  return {select(first, x, y), {indicator(first), indicator(!first)}};
}

// Operators

Results formula(Row<"add">, Batch x, Batch y) { return {x + y, {one(), one()}}; }
Results formula(Row<"subtract">, Batch x, Batch y) { return {x - y, {one(), -one()}}; }
Results formula(Row<"multiply">, Batch x, Batch y) { return {x * y, {y, x}}; }
Results formula(Row<"divide">, Batch x, Batch y) { return {x / y, {1 / y, -(x / y) / y}}; }
Results formula(Row<"logical_lt">, Batch x, Batch y) { return truth(x < y); }
Results formula(Row<"logical_lte">, Batch x, Batch y) { return truth(x <= y); }
Results formula(Row<"logical_eq">, Batch x, Batch y) { return truth(x == y); }
Results formula(Row<"logical_neq">, Batch x, Batch y) { return truth(!(x == y)); }
Results formula(Row<"logical_and">, Batch x, Batch y) { return truth(nonzero(x) && nonzero(y)); }
Results formula(Row<"logical_or">, Batch x, Batch y) { return truth(nonzero(x) || nonzero(y)); }
Results formula(Row<"logical_negation">, Batch x) { return truth(x == zero()); }

Results formula(Row<"select">, Batch condition, Batch x, Batch y) {
  Results chosen = either(nonzero(condition), x, y);
  return {chosen.value, {zero(), chosen.partials[0], chosen.partials[1]}};
}

Results formula(Row<"require">, Batch holds, Batch reached) {
  return flat(only_if(nonzero(holds) || reached == zero(), zero()));
}

// Steps and corners

Results formula(Row<"is_nan">, Batch x) { return truth(isnan(x)); }
Results formula(Row<"is_inf">, Batch x) { return truth(abs(x) == Batch(kInfinity)); }
Results formula(Row<"step">, Batch x) { return truth(!(x < zero())); }
Results formula(Row<"int_step">, Batch x) { return truth(x > zero()); }
Results formula(Row<"fmin">, Batch x, Batch y) { return either(x < y || isnan(y), x, y); }
Results formula(Row<"fmax">, Batch x, Batch y) { return either(x > y || isnan(y), x, y); }

Results formula(Row<"abs">, Batch x) {
  return {abs(x), {simd::unless_nan(x, indicator(x > zero()) - indicator(x < zero()))}};
}

Results formula(Row<"fdim">, Batch x, Batch y) {
  Batch slope = indicator(x > y);
  return {select(x <= y, zero(), x - y), {slope, -slope}};
}

// Powers and logarithms

Results formula(Row<"square">, Batch x) { return {x * x, {x + x}}; }
// As in Stan the slope at 0 is 0, so that a distance of 0 does not spoil a gradient.
Results formula(Row<"sqrt">, Batch x) {
  return {sqrt(x), {select(x == zero(), zero(), 0.5 / sqrt(x))}};
}
Results formula(Row<"inv">, Batch x) { return {1 / x, {-(1 / x) * (1 / x)}}; }
Results formula(Row<"inv_sqrt">, Batch x) { return {1 / sqrt(x), {-0.5 * (1 / sqrt(x)) / x}}; }
Results formula(Row<"inv_square">, Batch x) { return {1 / (x * x), {-2 * (1 / (x * x)) / x}}; }
Results formula(Row<"log">, Batch x) { return {log_of_any(x), {1 / x}}; }
Results formula(Row<"log1p">, Batch x) { return {simd::log1p_of_any(x), {1 / (1 + x)}}; }
Results formula(Row<"log1m">, Batch x) { return {simd::log1p_of_any(-x), {-1 / (1 - x)}}; }

Results formula(Row<"exp">, Batch x) {
  Batch power = simd::exponential_of_any(x).value;
  return {power, {power}};
}

Results formula(Row<"expm1">, Batch x) {
  auto power = simd::exponential_of_any(x);
  return {power.minus_one, {power.value}};
}

Results formula(Row<"lmultiply">, Batch x, Batch y) {
  Batch log = log_of_any(y);
  Lanes both_zero = x == zero() && y == zero();
  return {select(both_zero, zero(), x * log), {log, select(both_zero, zero(), x / y)}};
}

// x without the last log2(unit) bits of its mantissa.
Batch shortened(Batch x, double unit) {
  Batch split = x * (unit + 1);
  return split - (split - x);
}

// An exact power is either short itself, or comes from a short base and a short exponent.
Lanes may_be_exact_power(Batch x, Batch y, Batch power) {
  return abs(shortened(power, 0x1p26) - power) < 1e-13 * power ||
         (is_whole(y * 1024) && (shortened(x, 0x1p16) == x || is_whole(x)));
}

Results formula(Row<"pow">, Batch x, Batch y) {
  Batch size = abs(x);
  Batch log = simd::log(size);
  Batch exponent = y * log;
  Batch magnitude = simd::exp(exponent);
  // The rounding of the exponent costs a relative error in proportion to it.
  Lanes accurate = size > Batch(1e-100) && size < Batch(1e100) && abs(exponent) < Batch(128);
  Lanes real = x > zero() || is_whole(y);
  Batch value = select(x > zero() || is_whole(0.5 * y), magnitude, -magnitude);
  value = only_if(!may_be_exact_power(x, y, magnitude), value);
  value = select(y == Batch(2), x * x, select(y == one(), x, value));
  return {only_if(accurate && real, value), {y * value / x, only_if(x > zero(), value * log)}};
}

Results formula(Row<"tanh">, Batch x) {
  auto power = simd::exponential_of_any(-2 * abs(x));
  Batch sum = 2 + power.minus_one;
  return {copysign(power.minus_one / sum, x), {4 * power.value / (sum * sum)}};
}

// Links, and arithmetic on the log scale

Results formula(Row<"logit">, Batch p) {
  Batch q = 1 - p;
  Lanes ordinary = p > Batch(1e-300) && p < one();
  Batch value = simd::log_ratio(p, q, 2 * p - 1).log;
  if (!all(ordinary)) value = select(ordinary, value, log_of_any(p / q));
  return {value, {1 / (p * q)}};
}

Results formula(Row<"inv_logit">, Batch x) {
  auto parts = simd::sigmoid(x);
  return {parts.value, {parts.value * parts.complement}};
}

Results formula(Row<"inv_cloglog">, Batch x) {
  Batch rate = simd::exponential_of_any(select(x > Batch(7), Batch(7), x)).value;
  auto survival = simd::exponential_of_any(-rate);
  return {-survival.minus_one, {rate * survival.value}};
}

Results formula(Row<"log1p_exp">, Batch x) { return sloped(simd::log1p_exp(x)); }
Results formula(Row<"log1m_exp">, Batch x) { return sloped(simd::log1m_exp(x)); }

Results formula(Row<"log_inv_logit">, Batch x) {
  auto [value, slope] = simd::log1p_exp(-x);
  return {-value, {slope}};
}

Results formula(Row<"log1m_inv_logit">, Batch x) {
  auto [value, slope] = simd::log1p_exp(x);
  return {-value, {-slope}};
}

// x - y, but 0 between equal infinities.
Batch gap_between(Batch x, Batch y) { return select(x == y, zero(), x - y); }

// inv_logit(x) - inv_logit(y) = inv_logit(x) inv_logit(-y) (1 - exp(y - x))
Results formula(Row<"log_inv_logit_diff">, Batch x, Batch y) {
  auto upper = simd::log1p_exp(-x);
  auto lower = simd::log1p_exp(y);
  auto gap = simd::log1m_exp(gap_between(y, x));
  return {gap.value - upper.value - lower.value,
          {upper.slope - gap.slope, gap.slope - lower.slope}};
}

Results formula(Row<"log_sum_exp">, Batch x, Batch y) {
  auto share = simd::sigmoid(gap_between(x, y));
  return {select(x > y, x, y) + share.log1p_small, {share.value, share.complement}};
}

Results formula(Row<"log_diff_exp">, Batch x, Batch y) {
  auto [value, slope] = simd::log1m_exp(select(y == Batch(-kInfinity), y, y - x));
  return {x + value, {1 - slope, slope}};
}

Results formula(Row<"log_mix">, Batch theta, Batch x, Batch y) {
  Batch gap = gap_between(x, y);
  Lanes first = gap > zero();
  Batch major = select(first, theta, 1 - theta);
  Batch minor = select(first, 1 - theta, theta);
  auto ratio = simd::exponential_of_any(-abs(gap));
  Batch sum = simd::multiply_add(minor, ratio.value, major);
  Batch log = simd::log_ratio(sum, one(), minor * ratio.minus_one).log;
  Batch inverse = 1 / sum;
  Batch major_share = major * inverse;
  Batch minor_share = minor * ratio.value * inverse;
  return {
      only_if(theta >= zero() && theta <= one() && sum > Batch(1e-290), select(first, x, y) + log),
      {select(first, -ratio.minus_one, ratio.minus_one) * inverse,
       select(first, major_share, minor_share), select(first, minor_share, major_share)}};
}

Results formula(Row<"binary_log_loss">, Batch outcome, Batch p) {
  Lanes success = nonzero(outcome);
  return {-select(success, log_of_any(p), simd::log1p_of_any(-p)),
          {zero(), 1 / select(success, -p, 1 - p)}};
}

// Special functions

Results formula(Row<"erfc">, Batch x) {
  Batch decay = simd::exp(-x * x);
  Batch tail = decay * simd::scaled_erfc(abs(x));
  return {select(x < zero(), 2 - tail, tail),
          {simd::unless_nan(x, -2 * std::numbers::inv_sqrtpi * decay)}};
}

Results formula(Row<"Phi">, Batch z) {
  Batch decay = simd::exp(-0.5 * z * z);
  Batch tail = decay * simd::scaled_normal_tail(z);
  return {select(z < zero(), tail, 1 - tail),
          {simd::unless_nan(z, simd::kInverseRootTwoPi * decay)}};
}

Results formula(Row<"Phi_approx">, Batch x) {
  constexpr double kCubic = 0.07056;
  constexpr double kLinear = 1.5976;
  auto parts = simd::sigmoid(x * (kCubic * x * x + kLinear));
  Batch slope = parts.value * parts.complement;
  return {parts.value, {select(slope == zero(), zero(), slope * (3 * kCubic * x * x + kLinear))}};
}

Results formula(Row<"lgamma">, Batch x) {
  Batch log = simd::log(x);
  auto remainder = simd::gamma_remainder(x);
  Batch value = simd::multiply_add(x, log - 1, remainder.value);
  // Near the zeros at 1 and 2 the terms cancel.
  Lanes accurate = x > Batch(1e-100) && x < Batch(1e100) && abs(value) > Batch(0.03);
  return {only_if(accurate, value), {log + remainder.smooth_slope - 1 / x}};
}

constexpr MathKernels kKernels = kernels_by_row<Batch>(
    [](auto row, auto... x) -> decltype(formula(row, x...)) { return formula(row, x...); },
    []<class R>(R, const Call& call, auto of_batch) {
      const bool any_nan = distributions::each_batch<R::kArity>(call, of_batch);
      if (!any_nan) return;
      const MathKernel careful = element_kernels()[R::kIndex];
      if (careful != nullptr) distributions::redo_where_nan(call, careful);
    });

}  // namespace

template <class Isa>
const MathKernels& batch_kernels_for(Isa /*isa*/) {
  return kKernels;
}
template const MathKernels& batch_kernels_for(simd::Target);

}  // namespace mixwell::graph
