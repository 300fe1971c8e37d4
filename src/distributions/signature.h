// What a family takes: its operands, which are the variate and then the arguments.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string_view>

#include "simd/wide.h"

namespace mixwell::distributions {

using simd::kInfinity;
using simd::kNaN;
using simd::Wide;

constexpr std::size_t kMostOperands = 4;

template <class T>
using Operands = std::array<T, kMostOperands>;

// One bit for each operand.
using OperandSet = unsigned;

constexpr OperandSet bit(std::size_t index) { return 1U << index; }
constexpr bool has(unsigned set, std::size_t index) { return (set & bit(index)) != 0; }

constexpr OperandSet kVariate = bit(0);
constexpr OperandSet kAllOperands = bit(kMostOperands) - 1;

struct Range {
  double lowest;
  double highest;

  constexpr bool contains(double x) const { return x >= lowest && x <= highest; }
};

struct Domain {
  const char* description;
  Range valid;
  // Where formulas are accurate in doubles. The other valid numbers take the slow path.
  Range ordinary;
  bool whole = false;

  bool contains(double x) const { return valid.contains(x) && (!whole || x == std::floor(x)); }

  constexpr Domain ordinary_in(Range range) const { return {description, valid, range, whole}; }
};

constexpr double kLargest = std::numeric_limits<double>::max();
constexpr double kSmallest = std::numeric_limits<double>::denorm_min();

// Five such factors neither overflow nor underflow.
constexpr double kTiny = 1e-50;
constexpr double kHuge = 1e50;
// A count or a shape x makes a peak of relative width 1 / sqrt(x). Up to here, rounding the
// position of the peak to a double changes the log density by less than 1e-10.
constexpr double kSharp = 1e11;

constexpr Domain kReal = {"finite", {-kLargest, kLargest}, {-kHuge, kHuge}};
constexpr Domain kLogScale = {"a number", {-kInfinity, kInfinity}, {-kHuge, kHuge}};
constexpr Domain kPositive = {"positive and finite", {kSmallest, kLargest}, {kTiny, kHuge}};
constexpr Domain kShape = kPositive.ordinary_in({kTiny, kSharp});
constexpr Domain kNonNegative = {"finite and not negative", {0, kLargest}, {kTiny, kHuge}};
constexpr Domain kProbability = {"between 0 and 1", {0, 1}, {kTiny, 1 - 0x1p-53}};
constexpr Domain kCount = {"a whole number from 0 to 2^53", {0, 0x1p53}, {0, kSharp}, true};
constexpr Domain kBinary = {"0 or 1", {0, 1}, {0, 1}, true};

struct Operand {
  const char* name = nullptr;
  Domain domain = {};
};

struct Signature {
  std::string_view name;  // ends in a NUL
  Operand operands[kMostOperands];

  constexpr std::size_t size() const {
    std::size_t count = 0;
    while (count < kMostOperands && operands[count].name != nullptr) ++count;
    return count;
  }

  // The variate and the counts, which have no derivative and are nearly always data.
  constexpr OperandSet observed() const {
    OperandSet set = kVariate;
    for (std::size_t k = 1; k < size(); ++k) set |= operands[k].domain.whole ? bit(k) : 0;
    return set;
  }
};

}  // namespace mixwell::distributions
