#include <algorithm>
#include <vector>

#include "graph/program/operand.h"
#include "graph/program/steps.h"

namespace mixwell::graph {
namespace {

class LinearStep : public Step {
 public:
  LinearStep(const Instruction& instruction, std::size_t index, MemoryPlan& plan)
      : output_(plan.output(index)), active_(plan.is_active(index)) {
    const std::vector<Column>& columns = instruction.operands;
    if (columns[0].is_uniform()) {
      constant_ = instruction.constant(0);
    } else {
      constants_ = plan.constant_array(columns[0]);
    }
    for (std::size_t k = 1; k < columns.size(); k += 2) {
      const Column& coefficients = columns[k];
      const Column& nodes = columns[k + 1];
      const double first = coefficients[0].stored();
      if (!nodes.is_uniform()) {
        const double* each =
            coefficients.is_uniform() ? nullptr : plan.constant_array(coefficients);
        varying_.push_back({first, each, {nodes, plan, kChunkLanes}});
      } else if (coefficients.is_uniform()) {
        shared_.push_back({first, plan.slot(nodes[0])});
      } else {
        matrix_.push_back(plan.constant_array(coefficients));
        matrix_slots_.push_back(plan.slot(nodes[0]));
      }
    }
    by_column_ = plan.spare(matrix_.size());
  }

  bool forward(Frame& frame, Chunk chunk) const override {
    double* out = frame.values + output_.at(chunk);
    double base = constant_;
    for (const auto& [coefficient, slot] : shared_) base += coefficient * frame.values[slot];
    frame.linear.fill(out, base, chunk.size);
    if (constants_ != nullptr)
      frame.linear.add_scaled(out, out, 1, constants_ + chunk.begin, chunk.size);
    if (!matrix_.empty()) {
      double* factors = frame.spare + by_column_;
      for (std::size_t j = 0; j < matrix_.size(); ++j) factors[j] = frame.values[matrix_slots_[j]];
      frame.linear.add_columns(out, rows(chunk), factors, chunk.size);
    }
    for (const auto& [coefficient, each, nodes] : varying_) {
      const double* values = nodes.read(frame, chunk);
      if (each == nullptr) {
        frame.linear.add_scaled(out, out, coefficient, values, chunk.size);
      } else {
        frame.linear.add_multiplied(out, out, 1, each + chunk.begin, values, chunk.size);
      }
    }
    return true;
  }

  void backward(Frame& frame, Chunk chunk) const override {
    if (!active_) return;
    const double* adjoints = frame.adjoints + output_.at(chunk);
    const double total = shared_.empty() ? 0 : frame.linear.sum(adjoints, chunk.size);
    for (const auto& [coefficient, slot] : shared_) frame.adjoints[slot] += coefficient * total;
    if (!matrix_.empty()) {
      double* products = frame.spare + by_column_;
      frame.linear.project(products, rows(chunk), adjoints, chunk.size);
      for (std::size_t j = 0; j < matrix_.size(); ++j)
        frame.adjoints[matrix_slots_[j]] += products[j];
    }
    for (const auto& [coefficient, each, nodes] : varying_) {
      if (each == nullptr) {
        nodes.add_scaled(frame, chunk, coefficient, adjoints);
      } else {
        nodes.add_chained(frame, chunk, each + chunk.begin, adjoints);
      }
    }
  }

 private:
  struct Shared {
    double coefficient;
    std::size_t slot;
  };
  struct Varying {
    double coefficient;
    const double* coefficients;  // instead, if they vary too
    Operand nodes;
  };

  simd::Columns rows(Chunk chunk) const {
    return {.count = matrix_.size(), .starts = matrix_.data(), .skip = chunk.begin};
  }

  Slots output_;
  bool active_;
  double constant_ = 0;
  const double* constants_ = nullptr;
  std::vector<Shared> shared_;
  // Columns of data, each times one node.
  std::vector<const double*> matrix_;
  std::vector<std::size_t> matrix_slots_;
  std::vector<Varying> varying_;
  std::size_t by_column_ = 0;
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
  WeightStep(const Instruction& instruction, std::size_t index, MemoryPlan& plan)
      : lanes_(plan.output(index)), uniform_(instruction.weights.is_uniform()) {
    const Column& weights = instruction.weights;
    for (std::size_t lane = 0; lane < instruction.lanes; ++lane) {
      all_count_ = all_count_ && instruction.has_weight(lane);
    }
    weights_ = plan.constant_array(
        uniform_ ? Column::repeat(weights[0], std::min(weights.size(), kChunkLanes)) : weights);
  }

  bool forward(Frame& frame, Chunk chunk) const override {
    const auto sum = all_count_ ? frame.linear.dot : frame.linear.weighted_sum;
    frame.target += sum(weights(chunk), frame.values + lanes_.at(chunk), chunk.size);
    return true;
  }

  void backward(Frame& frame, Chunk chunk) const override {
    double* adjoints = frame.adjoints + lanes_.at(chunk);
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
                                  MemoryPlan& plan) {
  return std::make_unique<LinearStep>(instruction, index, plan);
}

std::unique_ptr<Step> rows_step(const Instruction& instruction, std::size_t index,
                                MemoryPlan& plan) {
  return std::make_unique<RowsStep>(instruction, index, plan);
}

std::unique_ptr<Step> weight_step(const Instruction& instruction, std::size_t index,
                                  MemoryPlan& plan) {
  return std::make_unique<WeightStep>(instruction, index, plan);
}

}  // namespace mixwell::graph
