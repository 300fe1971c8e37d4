// A compiled graph. It is immutable: each caller brings its own workspace, and nothing allocates.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "graph/graph.h"
#include "graph/program/memory_plan.h"
#include "graph/program/operand.h"
#include "graph/program/step.h"

namespace mixwell::graph {

class Program {
 public:
  // The lasting constants that the graph points at must outlive the program.
  explicit Program(Graph graph);

  std::size_t workspace_size() const { return 2 * slot_count_ + memory_.spare; }
  // The inputs that it reads.
  const std::vector<std::size_t>& inputs_read() const { return inputs_read_; }

  // Returns the log density, or nothing if the point is rejected.
  std::optional<double> forward(const double* inputs, bool backward_follows, double* workspace,
                                mw_call& call) const;
  // Both of these follow a forward that succeeded.
  void store_outputs(double* workspace, mw_call& call, double* out) const;
  // Adds the gradient of the log density, plus that of the outputs times their adjoints if given.
  void backward(const double* output_adjoints, double* workspace, mw_call& call,
                double* gradient) const;

  // How many steps and lanes run in one evaluation, to see what the compiler made of a model.
  struct Size {
    std::size_t steps = 0;
    std::size_t lanes = 0;
  };
  Size size() const;

 private:
  struct Stage {
    std::size_t lanes;
    std::size_t chunk_lanes;
    std::size_t zeroed_slots = 0;  // the first of the local adjoints
    std::vector<std::unique_ptr<Step>> steps;

    bool forward(Frame& frame, Chunk chunk) const;
    void backward(Frame& frame, Chunk chunk) const;
    Chunk chunk_at(std::size_t begin) const {
      return {begin, std::min(chunk_lanes, lanes - begin)};
    }
  };
  class Builder;

  Frame frame_in(double* workspace, bool gradient, mw_call& call) const;

  const simd::LinearKernels& linear_ = simd::linear_kernels();
  const StepKernels& kernels_ = step_kernels();
  Memory memory_;
  std::size_t slot_count_ = 0;
  std::size_t input_count_ = 0;
  std::vector<std::size_t> inputs_read_;
  double target_constant_ = 0;
  std::vector<Stage> early_;
  std::vector<Stage> loops_;
  std::size_t output_count_ = 0;
  std::optional<Operand> outputs_;
};

}  // namespace mixwell::graph
