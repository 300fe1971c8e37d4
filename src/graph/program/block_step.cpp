#include <algorithm>

#include "graph/program/operand.h"
#include "graph/program/steps.h"

namespace mixwell::graph {
namespace {

class BlockStep : public Step {
 public:
  BlockStep(const Instruction& instruction, std::size_t index, MemoryPlan& plan)
      : block_(instruction.block),
        active_(plan.is_active(index)),
        all_{0, instruction.operands[0].size()},
        inputs_(instruction.operands[0], plan, all_.size, true),
        guard_(plan.slot(instruction.operands[1][0])),
        output_(plan.output(index).first),
        scratch_(plan.spare(block_->scratch_size())),
        input_adjoints_(plan.spare(active_ ? all_.size : 0)) {}

  bool forward(Frame& frame, Chunk /*chunk*/) const override {
    inputs_.read(frame, all_);
    const Block::Arrays memory = arrays(frame);
    if (frame.values[guard_] != 0)
      return block_->forward(memory, frame.gradient && active_, frame.call);
    std::fill(memory.out.begin(), memory.out.end(), 0.0);
    return true;
  }

  void backward(Frame& frame, Chunk /*chunk*/) const override {
    if (!active_ || frame.values[guard_] == 0) return;
    double* input_adjoints = frame.spare + input_adjoints_;
    std::fill_n(input_adjoints, all_.size, 0.0);
    block_->backward(arrays(frame), frame.adjoints + output_, input_adjoints);
    inputs_.add_scaled(frame, all_, 1, input_adjoints);
  }

 private:
  Block::Arrays arrays(const Frame& frame) const {
    return {{inputs_.as_read(frame, all_), all_.size},
            {frame.values + output_, block_->outputs()},
            frame.spare + scratch_};
  }

  std::shared_ptr<const Block> block_;
  bool active_;
  Chunk all_;
  Operand inputs_;
  std::size_t guard_;
  std::size_t output_;
  std::size_t scratch_;
  std::size_t input_adjoints_;
};

}  // namespace

std::unique_ptr<Step> block_step(const Instruction& instruction, std::size_t index,
                                 MemoryPlan& plan) {
  return std::make_unique<BlockStep>(instruction, index, plan);
}

}  // namespace mixwell::graph
