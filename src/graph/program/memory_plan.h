// Hands out a program's memory while it is being built.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <unordered_map>
#include <vector>

#include "graph/graph.h"
#include "graph/program/step.h"
#include "support/vector.h"

namespace mixwell::graph {

// The values are laid out as: whole arrays, inputs first | local arrays | scalar constants.
struct Memory {
  std::size_t whole = 0;
  std::size_t zeroed = 0;  // the first of the whole arrays, whose adjoints are added to
  std::size_t local = 0;
  std::vector<double> constants;
  std::size_t spare = 0;
  std::deque<Vector> arrays;  // of constants, which steps point into
};

class MemoryPlan {
 public:
  // Every instruction's slots are known from the start; `memory` has their totals.
  MemoryPlan(Memory& memory, std::vector<Slots> outputs, std::vector<bool> active)
      : memory_(memory), outputs_(std::move(outputs)), active_(std::move(active)) {}

  Slots output(std::size_t instruction) const { return outputs_[instruction]; }
  // Whether the gradient flows through it.
  bool is_active(std::size_t instruction) const { return active_[instruction]; }
  bool is_active(const Column& column) const;

  // Of a node in a whole array, or of a constant.
  std::size_t slot(Real value);
  // A slot that is no node's.
  std::size_t new_slot();
  std::size_t spare(std::size_t count);
  const double* constant_array(const Column& column);
  const double* constant_tiles(std::span<const Column* const> columns);

 private:
  Memory& memory_;
  std::vector<Slots> outputs_;
  std::vector<bool> active_;
  std::unordered_map<std::uint64_t, std::size_t> constant_slots_;
};

// Rounds up to whole cache lines, unless the array is too short to gain by it.
inline std::size_t place_array(std::size_t& used, std::size_t count) {
  constexpr std::size_t kLine = 8;
  if (count >= kLine) used = (used + kLine - 1) / kLine * kLine;
  used += count;
  return used - count;
}

}  // namespace mixwell::graph
