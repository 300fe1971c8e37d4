#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "graph/program/operand.h"
#include "graph/program/prepared.h"
#include "graph/program/steps.h"
#include "model/callback.h"

namespace mixwell::graph {
namespace {

using distributions::bit;
using distributions::has;

// The operands of an elementwise instruction, with room for their partials.
class Arguments {
 public:
  struct Argument {
    std::size_t position;
    Operand operand;
    std::optional<Slots> partials;
  };

  // `local`: the partials are used before the next chunk runs.
  // `summed`: an operand that does not vary has one partial, not one for each lane.
  Arguments(const Instruction& instruction, const PreparedDensity& prepared,
            std::size_t chunk_lanes, bool active, bool local, bool summed, MemoryPlan& plan) {
    const std::size_t lanes = local ? std::min(instruction.lanes, chunk_lanes) : instruction.lanes;
    for (std::size_t k = 0; k < instruction.operands.size(); ++k) {
      if (prepared.holds(k)) continue;
      Argument argument = {k, {instruction.operands[k], plan, chunk_lanes}, {}};
      if (argument.operand.varies()) varying_ |= bit(k);
      if (active && argument.operand.is_active() && has(instruction.op.differentiable(), k)) {
        argument.partials = Slots{plan.spare(summed && !has(varying_, k) ? 1 : lanes), local};
      }
      arguments_.push_back(std::move(argument));
    }
  }

  // `as_adjoints`: the partials go straight to operands that have no other use.
  Call read(Frame& frame, Chunk chunk, bool as_adjoints = false) const {
    Call call;
    call.n = chunk.size;
    call.varying = varying_;
    for (const auto& [k, operand, partials] : arguments_) {
      call.values[k] = operand.read(frame, chunk);
      if (!frame.gradient || !partials) continue;
      double* own = as_adjoints ? operand.own_adjoints(frame, chunk) : nullptr;
      call.partials[k] = own != nullptr ? own : frame.spare + partials->at(chunk);
    }
    return call;
  }

  template <class Visit>
  void for_each_partial(const Frame& frame, Chunk chunk, Visit visit) const {
    for (const Argument& argument : arguments_) {
      if (argument.partials) visit(argument.operand, frame.spare + argument.partials->at(chunk));
    }
  }

 private:
  std::vector<Argument> arguments_;
  OperandSet varying_ = 0;
};

class ElementwiseStep : public Step {
 public:
  ElementwiseStep(const Instruction& instruction, std::size_t index, std::size_t chunk_lanes,
                  MemoryPlan& plan)
      : op_(instruction.op),
        checked_(instruction.checked),
        run_(op_),
        output_(plan.output(index)),
        prepared_(instruction, chunk_lanes),
        arguments_(instruction, prepared_, chunk_lanes, plan.is_active(index), output_.local, false,
                   plan) {}

  bool forward(Frame& frame, Chunk chunk) const override {
    Call call = arguments_.read(frame, chunk);
    call.pointwise = frame.values + output_.at(chunk);
    if (prepared_) {
      if (!std::isnan(prepared_.store_each(call, chunk))) return true;
    } else {
      run_(call, frame.call.random);
    }
    return !checked_ || !met_invalid_argument(op_, call, frame.linear);
  }

  void backward(Frame& frame, Chunk chunk) const override {
    arguments_.for_each_partial(frame, chunk, [&](const Operand& operand, const double* partials) {
      operand.add_chained(frame, chunk, frame.adjoints + output_.at(chunk), partials);
    });
  }

 private:
  Op op_;
  bool checked_;
  Elementwise run_;
  Slots output_;
  PreparedDensity prepared_;
  Arguments arguments_;
};

// Each factor is the other's partial, so none is stored.
class ProductStep : public Step {
 public:
  ProductStep(const Instruction& instruction, std::size_t index, std::size_t chunk_lanes,
              MemoryPlan& plan)
      : output_(plan.output(index)),
        active_(plan.is_active(index)),
        reads_again_(!output_.local && instruction.lanes > chunk_lanes),
        array_(instruction.operands[array_of(instruction)], plan, chunk_lanes, true),
        other_(instruction.operands[1 - array_of(instruction)], plan, chunk_lanes),
        spread_(plan.spare(other_.varies() ? 0 : std::min(instruction.lanes, chunk_lanes))) {}

  bool forward(Frame& frame, Chunk chunk) const override {
    double* out = frame.values + output_.at(chunk);
    const double* array = array_.read(frame, chunk);
    const double* other = other_.read(frame, chunk);
    if (other_.varies()) {
      frame.linear.multiply(out, array, other, chunk.size);
    } else {
      frame.kernels.scale(out, *other, array, chunk.size);
    }
    return true;
  }

  void backward(Frame& frame, Chunk chunk) const override {
    if (!active_) return;
    const double* adjoints = frame.adjoints + output_.at(chunk);
    const auto values = [&](const Operand& operand) {
      return reads_again_ ? operand.read(frame, chunk) : operand.as_read(frame, chunk);
    };
    if (other_.is_active()) other_.add_chained(frame, chunk, adjoints, values(array_));
    if (!array_.is_active()) return;
    const double* other = values(other_);
    if (other_.varies()) return array_.add_chained(frame, chunk, adjoints, other);
    if (std::isnormal(*other)) return array_.add_scaled(frame, chunk, *other, adjoints);
    frame.linear.fill(frame.spare + spread_, *other, chunk.size);
    array_.add_chained(frame, chunk, adjoints, frame.spare + spread_);
  }

 private:
  static std::size_t array_of(const Instruction& instruction) {
    return instruction.operands[0].is_uniform() ? 1 : 0;
  }

  Slots output_;
  bool active_;
  bool reads_again_;  // other chunks run between forward and backward
  Operand array_;
  Operand other_;
  std::size_t spread_;
};

class DensityTermStep : public Step {
 public:
  DensityTermStep(const Instruction& instruction, std::size_t chunk_lanes, MemoryPlan& plan)
      : weight_(instruction.weights[0].stored()),
        evaluator_(instruction.op.family()),
        prepared_(instruction, chunk_lanes),
        arguments_(instruction, prepared_, chunk_lanes, true, true, true, plan) {}

  bool forward(Frame& frame, Chunk chunk) const override {
    const Call call = arguments_.read(frame, chunk, weight_ == 1);
    const double sum = prepared_ ? prepared_.sum(call, chunk) : evaluator_(call);
    frame.target += weight_ * sum;
    return sum > -distributions::kInfinity;
  }

  void backward(Frame& frame, Chunk chunk) const override {
    arguments_.for_each_partial(frame, chunk, [&](const Operand& operand, const double* partials) {
      if (weight_ == 1 && operand.own_adjoints(frame, chunk) != nullptr) return;
      operand.add_scaled(frame, operand.varies() ? chunk : Chunk{0, 1}, weight_, partials);
    });
  }

 private:
  double weight_;
  distributions::Evaluator evaluator_;
  PreparedDensity prepared_;
  Arguments arguments_;
};

}  // namespace

std::unique_ptr<Step> elementwise_step(const Instruction& instruction, std::size_t index,
                                       std::size_t chunk_lanes, MemoryPlan& plan) {
  if (instruction.op == Op::of("multiply"))
    return std::make_unique<ProductStep>(instruction, index, chunk_lanes, plan);
  return std::make_unique<ElementwiseStep>(instruction, index, chunk_lanes, plan);
}

std::unique_ptr<Step> density_term_step(const Instruction& instruction, std::size_t chunk_lanes,
                                        MemoryPlan& plan) {
  return std::make_unique<DensityTermStep>(instruction, chunk_lanes, plan);
}

}  // namespace mixwell::graph
