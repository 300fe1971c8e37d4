#include "graph/program/operand.h"

#include <algorithm>

namespace mixwell::graph {

Operand::Operand(const Column& column, MemoryPlan& plan, std::size_t longest_chunk, bool spread)
    : active_(plan.is_active(column)) {
  if (!column.empty() && column.is_uniform() && (!spread || column.size() == 1)) {
    kind_ = Kind::kScalar;
    slots_.first = plan.slot(column[0]);
  } else if (column.is_constant()) {
    kind_ = Kind::kConstants;
    constants_ = plan.constant_array(column);
  } else if (column.is_run()) {
    kind_ = Kind::kRun;
    slots_ = {plan.slot(column[0]), plan.output(column[0].instruction()).local};
  } else {
    slots_.first = plan.spare(std::min(column.size(), longest_chunk));
    indices_.resize(column.size());
    std::size_t changes = 0;
    for (std::size_t i = 0; i < column.size(); ++i) {
      indices_[i] = static_cast<std::uint32_t>(plan.slot(column[i]));
      changes += i > 0 && indices_[i] != indices_[i - 1] ? 1 : 0;
    }
    in_long_stretches_ = 8 * changes < column.size();
  }
}

void Operand::gather(Frame& frame, Chunk chunk) const {
  double* out = frame.spare + slots_.first;
  const std::uint32_t* indices = indices_.data() + chunk.begin;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < chunk.size; ++i) out[i] = frame.values[indices[i]];
}

template <class Amount>
void Operand::scatter(Frame& frame, Chunk chunk, Amount amount) const {
  const std::uint32_t* indices = indices_.data() + chunk.begin;
  if (!in_long_stretches_) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < chunk.size; ++i) frame.adjoints[indices[i]] += amount(i);
    return;
  }
  // Adding to one address again and again would wait on memory each time.
  for (std::size_t i = 0; i < chunk.size;) {
    const std::uint32_t index = indices[i];
    double sum = 0;
    for (; i < chunk.size && indices[i] == index; ++i) sum += amount(i);
    frame.adjoints[index] += sum;
  }
}

void Operand::add_chained(Frame& frame, Chunk chunk, const double* adjoints,
                          const double* partials) const {
  if (kind_ == Kind::kScalar) {
    frame.adjoints[slots_.first] += frame.linear.weighted_sum(adjoints, partials, chunk.size);
  } else if (kind_ == Kind::kRun) {
    frame.linear.add_weighted(frame.adjoints + slots_.at(chunk), adjoints, partials, chunk.size);
  } else {
    scatter(frame, chunk, [=](std::size_t i) { return chained(adjoints[i], partials[i]); });
  }
}

void Operand::add_scaled(Frame& frame, Chunk chunk, double factor, const double* amounts) const {
  if (kind_ == Kind::kScalar) {
    frame.adjoints[slots_.first] += factor * frame.linear.sum(amounts, chunk.size);
  } else if (kind_ == Kind::kRun) {
    double* adjoints = frame.adjoints + slots_.at(chunk);
    frame.linear.add_scaled(adjoints, adjoints, factor, amounts, chunk.size);
  } else {
    scatter(frame, chunk, [=](std::size_t i) { return factor * amounts[i]; });
  }
}

}  // namespace mixwell::graph
