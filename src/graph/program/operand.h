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
  Operand(const Column& column, MemoryPlan& plan, std::size_t chunk_lanes, bool spread = false);

  bool varies() const { return kind_ != Kind::kScalar; }
  bool is_active() const { return active_; }

  const double* read(Frame& frame, Chunk chunk) const {
    if (kind_ >= Kind::kPieces) gather(frame, chunk);
    return as_read(frame, chunk);
  }
  // What read returned, as long as no other chunk has been read since.
  const double* as_read(const Frame& frame, Chunk chunk) const {
    switch (kind_) {
      case Kind::kScalar: return frame.values + slots_.first;
      case Kind::kRun: return frame.values + slots_.at(chunk);
      case Kind::kConstants: return constants_ + chunk.begin;
      case Kind::kPieces:
        if (const Piece* piece = pieces_of(chunk); is_whole_run(*piece, chunk))
          return frame.values + piece->slot;
        break;
      case Kind::kGather: break;
    }
    return frame.spare + slots_.first;
  }

  // Adds chained(adjoints[i], partials[i]) for each lane.
  void add_chained(Frame& frame, Chunk chunk, const double* adjoints, const double* partials) const;
  // Adds factor * amounts[i].
  void add_scaled(Frame& frame, Chunk chunk, double factor, const double* amounts) const;
  // Where to store the adjoints instead, or null if they must be added.
  double* own_adjoints(const Frame& frame, Chunk chunk) const {
    return slots_.used_once ? frame.adjoints + slots_.at(chunk) : nullptr;
  }

 private:
  enum class Kind : std::uint8_t { kScalar, kRun, kConstants, kPieces, kGather };

  bool cut_into_pieces();
  const Piece* pieces_of(Chunk chunk) const {
    return &pieces_[chunk.begin == 0 ? 0 : first_pieces_[chunk.begin / chunk_lanes_]];
  }
  static bool is_whole_run(Piece piece, Chunk chunk) {
    return piece.consecutive && piece.size == chunk.size;
  }
  void gather(Frame& frame, Chunk chunk) const;

  Kind kind_ = Kind::kGather;
  bool active_;
  std::size_t chunk_lanes_;
  Slots slots_;              // for pieces or a gather, its temporary
  std::size_t amounts_ = 0;  // and another for its adjoints
  const double* constants_ = nullptr;
  std::vector<std::uint32_t> indices_;
  std::vector<Piece> pieces_;
  std::vector<std::size_t> first_pieces_;  // of each chunk
};

}  // namespace mixwell::graph
