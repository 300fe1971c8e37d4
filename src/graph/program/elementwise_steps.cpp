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

  // `summed`: an operand that does not vary has one partial, not one for each lane.
  Arguments(const Instruction& instruction, const PreparedDensity& prepared, bool active,
            bool local, bool summed, MemoryPlan& plan) {
    for (std::size_t k = 0; k < instruction.operands.size(); ++k) {
      if (prepared.holds(k)) continue;
      Argument argument = {k, {instruction.operands[k], plan, kChunkLanes}, {}};
      if (argument.operand.varies()) varying_ |= bit(k);
      if (active && argument.operand.is_active() && has(instruction.op.differentiable(), k)) {
        argument.partials = plan.spare(summed && !has(varying_, k) ? 1 : instruction.lanes, local);
      }
      arguments_.push_back(std::move(argument));
    }
  }

  Call read(Frame& frame, Chunk chunk) const {
    Call call;
    call.n = chunk.size;
    call.varying = varying_;
    for (const auto& [k, operand, partials] : arguments_) {
      call.values[k] = operand.read(frame, chunk);
      if (frame.gradient && partials) call.partials[k] = frame.spare + partials->at(chunk);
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
  ElementwiseStep(const Instruction& instruction, std::size_t index, MemoryPlan& plan)
      : op_(instruction.op),
        checked_(instruction.checked),
        run_(op_),
        output_(plan.output(index)),
        prepared_(instruction, kChunkLanes),
        arguments_(instruction, prepared_, plan.is_active(index), output_.local, false, plan) {}

  bool forward(Frame& frame, Chunk chunk) const override {
    Call call = arguments_.read(frame, chunk);
    call.pointwise = frame.values + output_.at(chunk);
    if (prepared_) {
      prepared_.store_each(call, chunk);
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

class DensityTermStep : public Step {
 public:
  DensityTermStep(const Instruction& instruction, std::size_t chunk_lanes, MemoryPlan& plan)
      : weight_(instruction.weights[0].stored()),
        evaluator_(instruction.op.family()),
        prepared_(instruction, chunk_lanes),
        arguments_(instruction, prepared_, true, true, true, plan) {}

  bool forward(Frame& frame, Chunk chunk) const override {
    const Call call = arguments_.read(frame, chunk);
    const double sum = prepared_ ? prepared_.sum(call, chunk) : evaluator_(call);
    frame.target += weight_ * sum;
    return sum > -distributions::kInfinity;
  }

  void backward(Frame& frame, Chunk chunk) const override {
    arguments_.for_each_partial(frame, chunk, [&](const Operand& operand, const double* partials) {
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
                                       MemoryPlan& plan) {
  return std::make_unique<ElementwiseStep>(instruction, index, plan);
}

std::unique_ptr<Step> density_term_step(const Instruction& instruction, std::size_t chunk_lanes,
                                        MemoryPlan& plan) {
  return std::make_unique<DensityTermStep>(instruction, chunk_lanes, plan);
}

}  // namespace mixwell::graph
