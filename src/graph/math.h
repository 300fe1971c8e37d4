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
};

inline constexpr auto kMathFunctions = std::to_array<MathFunction>({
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
    {"select", 3, 0b110},  // x0 != 0 ? x1 : x2
    {"require", 2, 0},     // 0 if x0 != 0 or x1 == 0, else NaN
    {"is_nan", 1, 0},
    {"trunc", 1, 0},
    {"square", 1, 0b1},
    {"sqrt", 1, 0b1},
    {"exp", 1, 0b1},
    {"log", 1, 0b1},
    {"pow", 2, 0b11},
    {"log_sum_exp", 2, 0b11},
    {"log_diff_exp", 2, 0b11},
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
