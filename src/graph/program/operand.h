// How a step reads a column, and returns adjoints to it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph/program/memory_plan.h"
#include "graph/program/step.h"

namespace mixwell::graph {

class Operand {
 public:
  // A uniform column is read as one value, unless `spread`.
  Operand(const Column& column, MemoryPlan& plan, std::size_t longest_chunk, bool spread = false);

  bool varies() const { return kind_ != Kind::kScalar; }
  bool is_active() const { return active_; }

  const double* read(Frame& frame, Chunk chunk) const {
    if (kind_ == Kind::kGather) gather(frame, chunk);
    return as_read(frame, chunk);
  }
  // What read returned, as long as no other chunk has been read since.
  const double* as_read(const Frame& frame, Chunk chunk) const {
    switch (kind_) {
      case Kind::kScalar: return frame.values + slots_.first;
      case Kind::kRun: return frame.values + slots_.at(chunk);
      case Kind::kConstants: return constants_ + chunk.begin;
      case Kind::kGather: break;
    }
    return frame.spare + slots_.first;
  }

  // Adds chained(adjoints[i], partials[i]) for each lane.
  void add_chained(Frame& frame, Chunk chunk, const double* adjoints, const double* partials) const;
  // Adds factor * amounts[i].
  void add_scaled(Frame& frame, Chunk chunk, double factor, const double* amounts) const;

 private:
  enum class Kind : std::uint8_t { kScalar, kRun, kConstants, kGather };

  void gather(Frame& frame, Chunk chunk) const;
  template <class Amount>
  void scatter(Frame& frame, Chunk chunk, Amount amount) const;

  Kind kind_ = Kind::kGather;
  bool active_;
  bool in_long_stretches_ = false;  // of one index
  Slots slots_;                     // for a gather, its temporary
  const double* constants_ = nullptr;
  std::vector<std::uint32_t> indices_;
};

}  // namespace mixwell::graph
