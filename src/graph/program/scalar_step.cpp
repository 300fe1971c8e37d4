// Compact scalar code, for recurrences whose steps are too narrow for vectors.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "graph/program/steps.h"
#include "model/callback.h"

namespace mixwell::graph {
namespace {

using distributions::has;
using distributions::Operands;

class ScalarStep : public Step {
 public:
  ScalarStep(const Graph& graph, std::span<const LevelledLane> lanes, MemoryPlan& plan) {
    std::unordered_map<std::size_t, std::uint32_t> function_of;
    std::unordered_set<std::size_t> members;
    for (const LevelledLane& lane : lanes) members.insert(lane.instruction);
    for (const auto& [level, index, lane] : lanes) {
      const Instruction& instruction = graph.instructions[index];
      const auto slot = [&](Real value) { return static_cast<std::uint32_t>(plan.slot(value)); };
      const std::uint32_t out = slot(Real::node(index, lane));
      const Op op = instruction.op;
      if (op.is_linear()) {
        add_row(instruction, lane, out, members, plan);
      } else if (op.kind == OpKind::kBlock) {
        code_.push_back({Code::kBlock, out, static_cast<std::uint32_t>(blocks_.size())});
        blocks_.push_back(block_step(instruction, index, plan));
      } else if (is_scalar_arithmetic(op)) {
        const Code code = op == Op::of("divide") ? Code::kDivide
                          : op == Op::of("sqrt") ? Code::kSqrt
                                                 : Code::kMultiply;
        code_.push_back({code, out, slot(instruction.operands.front()[lane]),
                         slot(instruction.operands.back()[lane])});
      } else {
        const auto [function, is_new] = function_of.try_emplace(index, functions_.size());
        if (is_new) add_function(instruction, plan.is_active(index), plan);
        code_.push_back(
            {Code::kCall, out, function->second, static_cast<std::uint32_t>(calls_.size())});
        Arguments& arguments = calls_.emplace_back();
        arguments.partials = plan.spare(instruction.operands.size());
        for (std::size_t k = 0; k < instruction.operands.size(); ++k)
          arguments.slots[k] = slot(instruction.operands[k][lane]);
      }
    }
  }

  bool forward(Frame& frame, Chunk chunk) const override {
    double* v = frame.values;
    for (const auto& [code, out, a, b, factor] : code_) {
      switch (code) {
        case Code::kAddScaled: v[out] = v[a] + factor * v[b]; break;
        case Code::kMultiply: v[out] = v[a] * v[b]; break;
        case Code::kDivide: v[out] = v[a] / v[b]; break;
        case Code::kSqrt: v[out] = std::sqrt(v[a]); break;
        case Code::kCall:
          if (!call(functions_[a], calls_[b], v + out, frame)) return false;
          break;
        case Code::kBlock:
          if (!blocks_[a]->forward(frame, chunk)) return false;
      }
    }
    return true;
  }

  void backward(Frame& frame, Chunk chunk) const override {
    const double* v = frame.values;
    double* g = frame.adjoints;
    for (const std::uint32_t slot : partial_sums_) g[slot] = 0;
    for (auto line = code_.rbegin(); line != code_.rend(); ++line) {
      const auto& [code, out, a, b, factor] = *line;
      const double adjoint = g[out];
      if (adjoint == 0 && code != Code::kBlock) continue;
      switch (code) {
        case Code::kAddScaled:
          g[a] += adjoint;
          g[b] += chained(adjoint, factor);
          break;
        case Code::kMultiply:
          g[a] += chained(adjoint, v[b]);
          g[b] += chained(adjoint, v[a]);
          break;
        case Code::kDivide:
          g[a] += adjoint * (1 / v[b]);
          g[b] -= chained(adjoint, v[out] / v[b]);
          break;
        case Code::kSqrt: g[a] += v[a] == 0 ? 0 : adjoint * (0.5 / v[out]); break;
        case Code::kCall:
          for (std::size_t k = 0; k < functions_[a].arity; ++k) {
            if (has(functions_[a].active, k))
              g[calls_[b].slots[k]] += chained(adjoint, frame.spare[calls_[b].partials + k]);
          }
          break;
        case Code::kBlock: blocks_[a]->backward(frame, chunk);
      }
    }
  }

 private:
  enum class Code : std::uint8_t { kAddScaled, kMultiply, kDivide, kSqrt, kCall, kBlock };

  // a and b are slots, except that a call has its function and arguments there, and a block itself.
  struct Line {
    Code code;
    std::uint32_t out;
    std::uint32_t a;
    std::uint32_t b = 0;
    double factor = 0;
  };
  struct Function {
    Op op;
    Elementwise run;
    std::size_t arity;
    OperandSet active;
    bool checked;
  };
  struct Arguments {
    Operands<std::uint32_t> slots;
    std::size_t partials;
  };

  void add_row(const Instruction& instruction, std::size_t lane, std::uint32_t out,
               const std::unordered_set<std::size_t>& members, MemoryPlan& plan) {
    std::vector<Term> terms;
    instruction.for_each_term(lane, [&](const Term& term) { terms.push_back(term); });
    // What the recurrence itself computes is waited for, so it is added last.
    std::stable_partition(terms.begin(), terms.end(), [&](const Term& term) {
      return !members.contains(term.node.instruction());
    });
    std::size_t first = 0;
    Real start = instruction.constant(lane);
    if (start.is(0) && terms.size() > 1 && terms[0].coefficient == 1) start = terms[first++].node;
    if (terms.empty()) terms.push_back({0, 0.0});
    auto sum = static_cast<std::uint32_t>(plan.slot(start));
    for (std::size_t i = first; i < terms.size(); ++i) {
      const std::uint32_t next =
          i + 1 == terms.size() ? out : partial_sums_.emplace_back(plan.new_slot());
      code_.push_back({Code::kAddScaled, next, sum,
                       static_cast<std::uint32_t>(plan.slot(terms[i].node)), terms[i].coefficient});
      sum = next;
    }
  }

  void add_function(const Instruction& instruction, bool active, const MemoryPlan& plan) {
    OperandSet operands = 0;
    for (std::size_t k = 0; active && k < instruction.operands.size(); ++k) {
      if (plan.is_active(instruction.operands[k])) operands |= distributions::bit(k);
    }
    functions_.push_back({instruction.op, Elementwise(instruction.op), instruction.operands.size(),
                          operands & instruction.op.differentiable(), instruction.checked});
  }

  static bool call(const Function& function, const Arguments& arguments, double* out,
                   Frame& frame) {
    Call call;
    call.n = 1;
    call.pointwise = out;
    for (std::size_t k = 0; k < function.arity; ++k) {
      call.values[k] = frame.values + arguments.slots[k];
      if (frame.gradient && has(function.active, k))
        call.partials[k] = frame.spare + arguments.partials + k;
    }
    function.run(call, frame.call.random);
    return !(function.checked && std::isnan(*out) &&
             met_invalid_argument(function.op, call, frame.linear));
  }

  std::vector<Line> code_;
  std::vector<std::uint32_t> partial_sums_;
  std::vector<Function> functions_;
  std::vector<Arguments> calls_;
  std::vector<std::unique_ptr<Step>> blocks_;
};

}  // namespace

std::unique_ptr<Step> scalar_step(const Graph& graph, std::span<const LevelledLane> lanes,
                                  MemoryPlan& plan) {
  return std::make_unique<ScalarStep>(graph, lanes, plan);
}

}  // namespace mixwell::graph
