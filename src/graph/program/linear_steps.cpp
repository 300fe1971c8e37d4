#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "graph/program/operand.h"
#include "graph/program/steps.h"

namespace mixwell::graph {
namespace {

// Columns of data, each times one node.
class DataMatrix {
 public:
  DataMatrix() = default;
  DataMatrix(std::span<const Column* const> columns, std::vector<std::size_t> slots,
             MemoryPlan& plan)
      : slots_(std::move(slots)), by_column_(plan.spare(columns.size())) {
    // A copy in tiles is aligned and reads in one stream, but a large one is not worth its memory.
    constexpr std::size_t kLargestCopy = std::size_t{1} << 22;
    const std::size_t rows = columns.empty() ? 0 : columns[0]->size();
    if (rows >= kTileRows && rows * columns.size() <= kLargestCopy) {
      tiles_ = plan.constant_tiles(columns);
      return;
    }
    for (const Column* column : columns) starts_.push_back(plan.constant_array(*column));
  }

  bool empty() const { return slots_.empty(); }

  // Adds the product to `out`, or stores it plus `base`.
  void forward(Frame& frame, Chunk chunk, double* out, std::optional<double> base) const {
    double* factors = frame.spare + by_column_;
    for (std::size_t j = 0; j < slots_.size(); ++j) factors[j] = frame.values[slots_[j]];
    if (tiles_ != nullptr) {
      return frame.kernels.add_tiles(out, !base, base.value_or(0), tiles(chunk), factors,
                                     chunk.size);
    }
    if (base) frame.linear.fill(out, *base, chunk.size);
    frame.linear.add_columns(out, columns(chunk), factors, chunk.size);
  }

  void backward(Frame& frame, Chunk chunk, const double* adjoints) const {
    double* products = frame.spare + by_column_;
    if (tiles_ != nullptr) {
      frame.kernels.project_tiles(products, tiles(chunk), adjoints, chunk.size);
    } else {
      frame.linear.project(products, columns(chunk), adjoints, chunk.size);
    }
    for (std::size_t j = 0; j < slots_.size(); ++j) frame.adjoints[slots_[j]] += products[j];
  }

 private:
  Tiles tiles(Chunk chunk) const { return {tiles_ + chunk.begin * slots_.size(), slots_.size()}; }
  simd::Columns columns(Chunk chunk) const {
    return {.count = slots_.size(), .starts = starts_.data(), .skip = chunk.begin};
  }

  std::vector<std::size_t> slots_;
  std::size_t by_column_ = 0;
  const double* tiles_ = nullptr;
  std::vector<const double*> starts_;  // instead of tiles
};

class LinearStep : public Step {
 public:
  LinearStep(const Instruction& instruction, std::size_t index, std::size_t chunk_lanes,
             MemoryPlan& plan)
      : output_(plan.output(index)), active_(plan.is_active(index)) {
    const std::vector<Column>& columns = instruction.operands;
    if (columns[0].is_uniform()) {
      constant_ = instruction.constant(0);
    } else {
      scaled_.emplace_back(columns[0], plan, chunk_lanes);
      factors_.push_back(1);
    }
    std::vector<const Column*> matrix;
    std::vector<std::size_t> matrix_slots;
    for (std::size_t k = 1; k < columns.size(); k += 2) {
      const Column& coefficients = columns[k];
      const Column& nodes = columns[k + 1];
      if (nodes.is_uniform() && coefficients.is_uniform()) {
        shared_.push_back({coefficients[0].stored(), plan.slot(nodes[0])});
      } else if (nodes.is_uniform()) {
        matrix.push_back(&coefficients);
        matrix_slots.push_back(plan.slot(nodes[0]));
      } else if (coefficients.is_uniform()) {
        scaled_.emplace_back(nodes, plan, chunk_lanes);
        factors_.push_back(coefficients[0].stored());
      } else {
        varying_.push_back({plan.constant_array(coefficients), {nodes, plan, chunk_lanes}});
      }
    }
    matrix_ = DataMatrix(matrix, std::move(matrix_slots), plan);
  }

  bool forward(Frame& frame, Chunk chunk) const override {
    double* out = frame.values + output_.at(chunk);
    double base = constant_;
    for (const auto& [coefficient, slot] : shared_) base += coefficient * frame.values[slot];
    if (scaled_.empty() && !matrix_.empty()) {
      matrix_.forward(frame, chunk, out, base);
    } else {
      store_scaled(frame, chunk, out, base);
      if (!matrix_.empty()) matrix_.forward(frame, chunk, out, std::nullopt);
    }
    for (const auto& [coefficients, nodes] : varying_) {
      frame.linear.add_multiplied(out, out, 1, coefficients + chunk.begin, nodes.read(frame, chunk),
                                  chunk.size);
    }
    return true;
  }

  void backward(Frame& frame, Chunk chunk) const override {
    if (!active_) return;
    const double* adjoints = frame.adjoints + output_.at(chunk);
    const double total = shared_.empty() ? 0 : frame.linear.sum(adjoints, chunk.size);
    for (const auto& [coefficient, slot] : shared_) frame.adjoints[slot] += coefficient * total;
    if (!matrix_.empty()) matrix_.backward(frame, chunk, adjoints);
    for (std::size_t k = 0; k < scaled_.size(); ++k) {
      if (scaled_[k].is_active()) scaled_[k].add_scaled(frame, chunk, factors_[k], adjoints);
    }
    for (const auto& [coefficients, nodes] : varying_)
      nodes.add_chained(frame, chunk, coefficients + chunk.begin, adjoints);
  }

 private:
  struct Shared {
    double coefficient;
    std::size_t slot;
  };
  struct Varying {
    const double* coefficients;
    Operand nodes;
  };

  void store_scaled(Frame& frame, Chunk chunk, double* out, double base) const {
    std::array<const double*, 8> arrays;  // that go in one pass
    const std::size_t count = std::min(arrays.size(), scaled_.size());
    for (std::size_t k = 0; k < count; ++k) arrays[k] = scaled_[k].read(frame, chunk);
    frame.kernels.combine(out, base, arrays.data(), factors_.data(), count, chunk.size);
    for (std::size_t k = count; k < scaled_.size(); ++k)
      frame.linear.add_scaled(out, out, factors_[k], scaled_[k].read(frame, chunk), chunk.size);
  }

  Slots output_;
  bool active_;
  double constant_ = 0;
  std::vector<Shared> shared_;
  DataMatrix matrix_;
  // Arrays, each times one number.
  std::vector<Operand> scaled_;
  std::vector<double> factors_;
  std::vector<Varying> varying_;
};

class RowsStep : public Step {
 public:
  RowsStep(const Instruction& instruction, std::size_t index, MemoryPlan& plan)
      : output_(plan.output(index).first),
        active_(plan.is_active(index)),
        ends_(instruction.row_ends),
        all_{0, ends_.back()},
        constants_(plan.constant_array(instruction.operands[0])),
        coefficients_(plan.constant_array(instruction.operands[1])),
        nodes_(instruction.operands[2], plan, all_.size, true),
        spread_(plan.spare(all_.size)) {}

  bool forward(Frame& frame, Chunk /*chunk*/) const override {
    const double* nodes = nodes_.read(frame, all_);
    for (std::size_t row = 0, begin = 0; row < ends_.size(); begin = ends_[row++]) {
      frame.values[output_ + row] =
          constants_[row] +
          frame.linear.dot(coefficients_ + begin, nodes + begin, ends_[row] - begin);
    }
    return true;
  }

  void backward(Frame& frame, Chunk /*chunk*/) const override {
    if (!active_) return;
    double* spread = frame.spare + spread_;
    for (std::size_t row = 0, begin = 0; row < ends_.size(); begin = ends_[row++]) {
      frame.linear.fill(spread + begin, frame.adjoints[output_ + row], ends_[row] - begin);
    }
    nodes_.add_chained(frame, all_, coefficients_, spread);
  }

 private:
  std::size_t output_;
  bool active_;
  std::vector<std::size_t> ends_;
  Chunk all_;
  const double* constants_;
  const double* coefficients_;
  Operand nodes_;
  std::size_t spread_;
};

class WeightStep : public Step {
 public:
  WeightStep(const Instruction& instruction, std::size_t index, std::size_t chunk_lanes,
             MemoryPlan& plan)
      : lanes_(plan.output(index)), uniform_(instruction.weights.is_uniform()) {
    const Column& weights = instruction.weights;
    for (std::size_t lane = 0; lane < instruction.lanes; ++lane) {
      all_count_ = all_count_ && instruction.has_weight(lane);
    }
    weights_ = plan.constant_array(
        uniform_ ? Column::repeat(weights[0], std::min(weights.size(), chunk_lanes)) : weights);
  }

  bool forward(Frame& frame, Chunk chunk) const override {
    const auto sum = all_count_ ? frame.linear.dot : frame.linear.weighted_sum;
    frame.target += sum(weights(chunk), frame.values + lanes_.at(chunk), chunk.size);
    return true;
  }

  void backward(Frame& frame, Chunk chunk) const override {
    double* adjoints = frame.adjoints + lanes_.at(chunk);
    if (lanes_.used_once) return frame.kernels.scale(adjoints, 1, weights(chunk), chunk.size);
    frame.linear.add_scaled(adjoints, adjoints, 1, weights(chunk), chunk.size);
  }

 private:
  const double* weights(Chunk chunk) const { return uniform_ ? weights_ : weights_ + chunk.begin; }

  Slots lanes_;
  bool uniform_;
  bool all_count_ = true;  // else the lanes without a weight are masked
  const double* weights_;
};

}  // namespace

std::unique_ptr<Step> linear_step(const Instruction& instruction, std::size_t index,
                                  std::size_t chunk_lanes, MemoryPlan& plan) {
  return std::make_unique<LinearStep>(instruction, index, chunk_lanes, plan);
}

std::unique_ptr<Step> rows_step(const Instruction& instruction, std::size_t index,
                                MemoryPlan& plan) {
  return std::make_unique<RowsStep>(instruction, index, plan);
}

std::unique_ptr<Step> weight_step(const Instruction& instruction, std::size_t index,
                                  std::size_t chunk_lanes, MemoryPlan& plan) {
  return std::make_unique<WeightStep>(instruction, index, chunk_lanes, plan);
}

}  // namespace mixwell::graph
