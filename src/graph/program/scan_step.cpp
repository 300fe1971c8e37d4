// First-order linear recurrences, a batch at a time.
#include <vector>

#include "graph/program/operand.h"
#include "graph/program/steps.h"

namespace mixwell::graph {
namespace {

class ScanStep : public Step {
 public:
  ScanStep(const Instruction& instruction, std::size_t index, MemoryPlan& plan)
      : output_(plan.output(index).first),
        active_(plan.is_active(index)),
        all_{0, instruction.lanes},
        slopes_(instruction.operands[kScanSlope], plan, all_.size),
        offsets_(instruction.operands[kScanOffset], plan, all_.size, true),
        totals_(plan.spare(active_ ? all_.size : 0)),
        by_slope_(plan.spare(active_ && slopes_.is_active() ? all_.size : 0)) {
    for (std::size_t lane = 0; lane < instruction.lanes; ++lane) {
      const Real previous = instruction.operands[kScanPrevious][lane];
      if (previous.is_constant() || previous.instruction() != index)
        chains_.push_back({lane, 0, plan.slot(previous)});
      ++chains_.back().size;
    }
  }

  bool forward(Frame& frame, Chunk /*chunk*/) const override {
    const double* slopes = slopes_.read(frame, all_);
    const double* offsets = offsets_.read(frame, all_);
    for (const auto& [begin, size, start] : chains_) {
      run_up(frame.values + output_ + begin,
             {offsets + begin, from(slopes, begin), slopes_.varies(), frame.values[start], size},
             frame.kernels);
    }
    return true;
  }

  // The total adjoints follow the same recurrence in reverse.
  void backward(Frame& frame, Chunk /*chunk*/) const override {
    if (!active_) return;
    const double* slopes = slopes_.as_read(frame, all_);
    const double* adjoints = frame.adjoints + output_;
    double* totals = frame.spare + totals_;
    for (const auto& [begin, size, start] : chains_) {
      const std::size_t last = begin + size - 1;
      totals[last] = adjoints[last];
      run_down(
          totals + begin,
          {adjoints + begin, from(slopes, begin + 1), slopes_.varies(), totals[last], size - 1},
          frame.kernels);
      frame.adjoints[start] += chained(totals[begin], *from(slopes, begin));
    }
    if (offsets_.is_active()) offsets_.add_scaled(frame, all_, 1, totals);
    if (!slopes_.is_active()) return;
    double* by_slope = frame.spare + by_slope_;
    frame.kernels.chain(by_slope + 1, totals + 1, frame.values + output_, all_.size - 1);
    for (const Chain& chain : chains_)
      by_slope[chain.begin] = chained(totals[chain.begin], frame.values[chain.start]);
    slopes_.add_scaled(frame, all_, 1, by_slope);
  }

 private:
  struct Chain {
    std::size_t begin;
    std::size_t size;
    std::size_t start;  // the slot of the value before its first
  };

  const double* from(const double* slopes, std::size_t lane) const {
    return slopes_.varies() ? slopes + lane : slopes;
  }

  void run_up(double* x, const Scan& scan, const StepKernels& kernels) const {
    double last = scan.start;
    // Running sums keep their order, so that a term of 0 or more never lowers one.
    if (!scan.slopes_vary && *scan.slopes == 1) {
      for (std::size_t t = 0; t < scan.n; ++t) x[t] = last += scan.offsets[t];
      return;
    }
    std::size_t t = kernels.scan_up(x, scan);
    if (t > 0) last = x[t - 1];
    for (; t < scan.n; ++t) x[t] = last = scan.offsets[t] + *from(scan.slopes, t) * last;
  }

  // x[scan.n] holds the start.
  void run_down(double* x, const Scan& scan, const StepKernels& kernels) const {
    for (std::size_t t = scan.n - kernels.scan_down(x, scan); t-- > 0;)
      x[t] = scan.offsets[t] + chained(x[t + 1], *from(scan.slopes, t));
  }

  std::size_t output_;
  bool active_;
  Chunk all_;
  Operand slopes_;
  Operand offsets_;
  std::size_t totals_;
  std::size_t by_slope_;
  std::vector<Chain> chains_;
};

}  // namespace

std::unique_ptr<Step> scan_step(const Instruction& instruction, std::size_t index,
                                MemoryPlan& plan) {
  return std::make_unique<ScanStep>(instruction, index, plan);
}

}  // namespace mixwell::graph
