// Elementwise functions of real numbers, with their partial derivatives.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "distributions/call.h"

namespace mixwell::graph {

using distributions::Call;
using distributions::OperandSet;

struct MathFunction {
  std::string_view name;
  std::size_t arity;
  OperandSet differentiable;  // the operands that have partials
  // Whether NaN from arguments that are not NaN means an argument outside the domain, where Stan
  // rejects the point rather than carry the NaN on.
  bool rejects = false;
  bool internal = false;  // no function of Stan's
};

constexpr bool kRejects = true;

// Each row has a formula in math_batches.simd.cpp or in math_elements.cpp.
inline constexpr auto kMathFunctions = std::to_array<MathFunction>({
    // Stan's operators, under the names that it gives them as functions.
    {"add", 2, 0b11},
    {"subtract", 2, 0b11},
    {"multiply", 2, 0b11},
    {"divide", 2, 0b11},
    {"logical_lt", 2, 0},
    {"logical_lte", 2, 0},
    {"logical_eq", 2, 0},
    {"logical_neq", 2, 0},
    {"logical_and", 2, 0},
    {"logical_or", 2, 0},
    {"logical_negation", 1, 0},

    // x0 != 0 ? x1 : x2
    {.name = "select", .arity = 3, .differentiable = 0b110, .internal = true},
    // 0 if x0 != 0 or x1 == 0, else NaN
    {.name = "require", .arity = 2, .differentiable = 0, .internal = true},

    // Steps and corners.
    {"is_nan", 1, 0},
    {"is_inf", 1, 0},
    {"step", 1, 0},
    {"int_step", 1, 0},
    {"trunc", 1, 0},
    {"floor", 1, 0},
    {"ceil", 1, 0},
    {"round", 1, 0},
    {"abs", 1, 0b1},
    {"fdim", 2, 0b11},
    {"fmin", 2, 0b11},
    {"fmax", 2, 0b11},
    {"fmod", 2, 0b11},

    // Powers and logarithms.
    {"fma", 3, 0b111},
    {"square", 1, 0b1},
    {"sqrt", 1, 0b1},
    {"cbrt", 1, 0b1},
    {"inv", 1, 0b1},
    {"inv_sqrt", 1, 0b1},
    {"inv_square", 1, 0b1},
    {"hypot", 2, 0b11},
    {"pow", 2, 0b11},
    {"exp", 1, 0b1},
    {"exp2", 1, 0b1},
    {"expm1", 1, 0b1},
    {"log", 1, 0b1},
    {"log2", 1, 0b1},
    {"log10", 1, 0b1},
    {"log1p", 1, 0b1, kRejects},
    {"log1m", 1, 0b1, kRejects},
    {"lmultiply", 2, 0b11},
    {"lambert_w0", 1, 0b1, kRejects},
    {"lambert_wm1", 1, 0b1, kRejects},

    // Circular and hyperbolic functions.
    {"sin", 1, 0b1},
    {"cos", 1, 0b1},
    {"tan", 1, 0b1},
    {"asin", 1, 0b1},
    {"acos", 1, 0b1},
    {"atan", 1, 0b1},
    {"atan2", 2, 0b11},
    {"sinh", 1, 0b1},
    {"cosh", 1, 0b1},
    {"tanh", 1, 0b1},
    {"asinh", 1, 0b1},
    {"acosh", 1, 0b1, kRejects},
    {"atanh", 1, 0b1, kRejects},

    // Links, and arithmetic on the log scale.
    {"logit", 1, 0b1},
    {"inv_logit", 1, 0b1},
    {"inv_cloglog", 1, 0b1},
    {"log1p_exp", 1, 0b1},
    {"log1m_exp", 1, 0b1},
    {"log_inv_logit", 1, 0b1},
    {"log1m_inv_logit", 1, 0b1},
    {"log_inv_logit_diff", 2, 0b11},
    {"log_sum_exp", 2, 0b11},
    {"log_diff_exp", 2, 0b11},
    {"log_mix", 3, 0b111, kRejects},
    {"binary_log_loss", 2, 0b10},

    // The normal distribution.
    {"erf", 1, 0b1},
    {"erfc", 1, 0b1},
    {"inv_erfc", 1, 0b1, kRejects},
    {"Phi", 1, 0b1},
    {"inv_Phi", 1, 0b1, kRejects},
    {"Phi_approx", 1, 0b1},
    {"owens_t", 2, 0b11},

    // The gamma function and its kin.
    {"tgamma", 1, 0b1, kRejects},
    {"lgamma", 1, 0b1},
    {"digamma", 1, 0b1},
    {"trigamma", 1, 0b1},
    {"lmgamma", 2, 0b10},
    {"beta", 2, 0b11},
    {"lbeta", 2, 0b11, kRejects},
    {"lchoose", 2, 0b11, kRejects},
    {"rising_factorial", 2, 0b1, kRejects},
    {"falling_factorial", 2, 0b1, kRejects},
    {"log_rising_factorial", 2, 0b11, kRejects},
    {"log_falling_factorial", 2, 0b11, kRejects},
    {"gamma_p", 2, 0b11, kRejects},
    {"gamma_q", 2, 0b11, kRejects},
    {"inc_beta", 3, 0b111, kRejects},

    // Bessel functions, of a whole order and then a real.
    {"bessel_first_kind", 2, 0b10},
    {"bessel_second_kind", 2, 0b10, kRejects},
    {"modified_bessel_first_kind", 2, 0b10},
    {"modified_bessel_second_kind", 2, 0b10, kRejects},
});

// An index into kMathFunctions. A name that is not there does not compile.
struct Math {
  consteval Math(const char* name) {
    while (kMathFunctions.at(index).name != name) ++index;
  }
  explicit constexpr Math(std::size_t table_index) : index(table_index) {}

  std::size_t index = 0;
};

// Reads n, values and varying. Stores n values at `pointwise`, and n partials at each of `partials`
// that is not null. An element's results never depend on its neighbours, or on n.
using MathKernel = void (*)(const Call& call);

MathKernel math_kernel(Math function);

}  // namespace mixwell::graph
