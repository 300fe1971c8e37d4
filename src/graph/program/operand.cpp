#include "graph/program/operand.h"

#include <algorithm>

namespace mixwell::graph {

Operand::Operand(const Column& column, MemoryPlan& plan, std::size_t chunk_lanes, bool spread)
    : active_(plan.is_active(column)), chunk_lanes_(chunk_lanes) {
  if (!column.empty() && column.is_uniform() && (!spread || column.size() == 1)) {
    kind_ = Kind::kScalar;
    slots_.first = plan.slot(column[0]);
  } else if (column.is_constant()) {
    kind_ = Kind::kConstants;
    constants_ = plan.constant_array(column);
  } else if (column.is_run()) {
    kind_ = Kind::kRun;
    slots_ = plan.output(column[0].instruction());
    slots_.first = plan.slot(column[0]);
  } else {
    slots_.first = plan.spare(std::min(column.size(), chunk_lanes));
    if (active_) amounts_ = plan.spare(std::min(column.size(), chunk_lanes));
    indices_.resize(column.size());
    for (std::size_t i = 0; i < column.size(); ++i)
      indices_[i] = static_cast<std::uint32_t>(plan.slot(column[i]));
    if (cut_into_pieces()) {
      kind_ = Kind::kPieces;
      indices_ = std::vector<std::uint32_t>();
    } else {
      pieces_ = std::vector<Piece>();
    }
  }
}

// Returns whether they are long enough to gain by it.
bool Operand::cut_into_pieces() {
  constexpr std::size_t kShortestOnAverage = 8;
  for (std::size_t i = 0; i < indices_.size(); i += pieces_.back().size) {
    if (kShortestOnAverage * (pieces_.size() + 1) > indices_.size()) return false;
    if (i % chunk_lanes_ == 0) first_pieces_.push_back(pieces_.size());
    const std::size_t end = std::min(indices_.size(), first_pieces_.size() * chunk_lanes_);
    const std::uint32_t step = i + 1 < end && indices_[i + 1] == indices_[i] ? 0 : 1;
    std::uint32_t size = 1;
    while (i + size < end && indices_[i + size] == indices_[i] + step * size) ++size;
    pieces_.push_back({indices_[i], size, step == 1});
  }
  return !pieces_.empty();
}

void Operand::gather(Frame& frame, Chunk chunk) const {
  double* out = frame.spare + slots_.first;
  if (kind_ == Kind::kPieces) {
    const Piece* pieces = pieces_of(chunk);
    if (!is_whole_run(*pieces, chunk)) frame.kernels.gather(out, frame.values, pieces, chunk.size);
    return;
  }
  const std::uint32_t* indices = indices_.data() + chunk.begin;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < chunk.size; ++i) out[i] = frame.values[indices[i]];
}

void Operand::add_chained(Frame& frame, Chunk chunk, const double* adjoints,
                          const double* partials) const {
  if (kind_ == Kind::kScalar) {
    frame.adjoints[slots_.first] += frame.linear.weighted_sum(adjoints, partials, chunk.size);
  } else if (kind_ == Kind::kRun) {
    const auto chain = slots_.used_once ? frame.kernels.chain : frame.linear.add_weighted;
    chain(frame.adjoints + slots_.at(chunk), adjoints, partials, chunk.size);
  } else if (active_) {
    double* amounts = frame.spare + amounts_;
    frame.kernels.chain(amounts, adjoints, partials, chunk.size);
    add_scaled(frame, chunk, 1, amounts);
  }
}

void Operand::add_scaled(Frame& frame, Chunk chunk, double factor, const double* amounts) const {
  if (kind_ == Kind::kScalar) {
    frame.adjoints[slots_.first] +=
        factor * (chunk.size == 1 ? *amounts : frame.linear.sum(amounts, chunk.size));
  } else if (double* own = own_adjoints(frame, chunk)) {
    frame.kernels.scale(own, factor, amounts, chunk.size);
  } else if (kind_ == Kind::kRun) {
    double* adjoints = frame.adjoints + slots_.at(chunk);
    frame.linear.add_scaled(adjoints, adjoints, factor, amounts, chunk.size);
  } else if (kind_ == Kind::kPieces) {
    frame.kernels.scatter(frame.adjoints, pieces_of(chunk), factor, amounts, chunk.size);
  } else if (kind_ == Kind::kGather) {
    const std::uint32_t* indices = indices_.data() + chunk.begin;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < chunk.size; ++i) frame.adjoints[indices[i]] += factor * amounts[i];
  }
}

}  // namespace mixwell::graph
