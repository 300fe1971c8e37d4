#include "graph/program.h"

#include <algorithm>

namespace mixwell::graph {

bool Program::Stage::forward(Frame& frame, Chunk chunk) const {
  for (const auto& step : steps) {
    if (!step->forward(frame, chunk)) return false;
  }
  return true;
}

void Program::Stage::backward(Frame& frame, Chunk chunk) const {
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) (*step)->backward(frame, chunk);
}

Frame Program::frame_in(double* workspace, bool gradient, mw_call& call) const {
  return {workspace, workspace + slot_count_, workspace + 2 * slot_count_, gradient, call, linear_,
          kernels_};
}

std::optional<double> Program::forward(const double* inputs, bool backward_follows,
                                       double* workspace, mw_call& call) const {
  Frame frame = frame_in(workspace, backward_follows, call);
  std::copy_n(inputs, input_count_, frame.values);
  std::copy(memory_.constants.begin(), memory_.constants.end(),
            frame.values + memory_.whole + memory_.local);
  if (backward_follows) std::fill_n(frame.adjoints, memory_.zeroed, 0.0);

  for (const Stage& stage : early_) {
    for (std::size_t begin = 0; begin < stage.lanes; begin += stage.chunk_lanes) {
      if (!stage.forward(frame, stage.chunk_at(begin))) return std::nullopt;
    }
  }
  for (const Stage& loop : loops_) {
    for (std::size_t begin = 0; begin < loop.lanes; begin += loop.chunk_lanes) {
      if (!loop.forward(frame, loop.chunk_at(begin))) return std::nullopt;
      if (!backward_follows) continue;
      std::fill_n(frame.adjoints + memory_.whole, loop.zeroed_slots, 0.0);
      loop.backward(frame, loop.chunk_at(begin));
    }
  }
  return target_constant_ + frame.target;
}

void Program::store_outputs(double* workspace, mw_call& call, double* out) const {
  Frame frame = frame_in(workspace, false, call);
  if (outputs_) std::copy_n(outputs_->read(frame, {0, output_count_}), output_count_, out);
}

void Program::backward(const double* output_adjoints, double* workspace, mw_call& call,
                       double* gradient) const {
  Frame frame = frame_in(workspace, true, call);
  if (output_adjoints != nullptr && outputs_ && outputs_->is_active()) {
    outputs_->add_scaled(frame, {0, output_count_}, 1, output_adjoints);
  }
  for (auto stage = early_.rbegin(); stage != early_.rend(); ++stage) {
    for (std::size_t begin = 0; begin < stage->lanes; begin += stage->chunk_lanes) {
      stage->backward(frame, stage->chunk_at(begin));
    }
  }
  linear_.add_scaled(gradient, gradient, 1, frame.adjoints, input_count_);
}

Program::Size Program::size() const {
  Size size;
  for (const std::vector<Stage>* stages : {&early_, &loops_}) {
    for (const Stage& stage : *stages) {
      size.steps += stage.steps.size();
      size.lanes += stage.steps.size() * stage.lanes;
    }
  }
  return size;
}

}  // namespace mixwell::graph
