// A number while a model is traced: a constant, or the name of a node of the graph.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace mixwell::graph {

// A node is stored as a NaN whose payload no arithmetic produces. So an array of data is already an
// array of Reals, and is never converted.
class Real {
 public:
  static constexpr std::size_t kMostInstructions = std::size_t{1} << 21;
  static constexpr std::size_t kMostLanes = std::size_t{1} << 29;

  constexpr Real(double stored = 0) : stored_(stored) {}
  static Real from_bits(std::uint64_t bits) { return std::bit_cast<double>(bits); }
  static Real node(std::size_t instruction, std::size_t lane) {
    return from_bits(kTag + instruction * kMostLanes + lane);
  }

  bool is_constant() const { return bits() < kTag; }
  bool is(double constant) const { return stored_ == constant; }
  bool same_as(Real other) const { return bits() == other.bits(); }

  // The constant, or the tagged NaN.
  double stored() const { return stored_; }
  std::uint64_t bits() const { return std::bit_cast<std::uint64_t>(stored_); }
  std::size_t instruction() const { return (bits() - kTag) / kMostLanes; }
  std::size_t lane() const { return bits() % kMostLanes; }

 private:
  static constexpr std::uint64_t kTag = 0xFFFC000000000000;

  double stored_;
};

// For numbers from outside, whose NaNs could pass for nodes.
inline double untagged(double value) {
  return std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value;
}

// Reals at even distances in memory.
struct Strided {
  const double* data = nullptr;
  std::size_t size = 0;
  std::size_t stride = 1;
  bool lasting = false;  // constants that outlive the program, which may then point at them

  Real operator[](std::size_t i) const { return data[i * stride]; }
  bool is_constant() const {
    for (std::size_t i = 0; !lasting && i < size; ++i) {
      if (!(*this)[i].is_constant()) return false;
    }
    return true;
  }
};

}  // namespace mixwell::graph
