#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "graph/passes/passes.h"

namespace mixwell::graph {
namespace {

// A linear lane that is used once, by another or by the log density, dissolves into its user.
enum class Use : std::uint8_t { kNever, kOnceLinearly, kKept };

class Flattener {
 public:
  explicit Flattener(Graph graph) : old_(std::move(graph)), weights_(old_.instructions.size()) {}

  Graph run() {
    count_uses();
    keep_stragglers();
    weigh_terms();
    Renaming renaming(old_.instructions.size());
    for (std::size_t i = 0; i < old_.instructions.size(); ++i) keep(i, renaming[i]);
    new_.outputs = std::move(old_.outputs);
    new_.rename_all(renaming);
    return std::move(new_);
  }

 private:
  void use(Real node, Use how) {
    if (node.is_constant()) return;
    const Instruction& instruction = old_.instructions[node.instruction()];
    Use& state = uses_[node.instruction()][node.lane()];
    const bool first = state == Use::kNever;
    state = first && instruction.op.is_linear() ? how : Use::kKept;
    if (first && instruction.op.kind != OpKind::kBlock) pending_.push_back(node);
  }

  void use_inputs(const Instruction& instruction, std::size_t lane) {
    if (!instruction.op.is_linear()) {
      return instruction.for_each_input(lane, [&](Real node) { use(node, Use::kKept); });
    }
    instruction.for_each_term(lane, [&](const Term& term) {
      // (x - 1e9) / 0.01 loses digits if it is scaled before it is subtracted.
      const bool cancels = std::abs(term.coefficient) != 1 && !term.node.is_constant() &&
                           has_large_constant_[term.node.instruction()];
      use(term.node, cancels ? Use::kKept : Use::kOnceLinearly);
    });
  }

  static bool has_large_constant(const Instruction& instruction) {
    for (std::size_t lane = 0; instruction.op.is_linear() && lane < instruction.lanes; ++lane) {
      if (std::abs(instruction.constant(lane)) > 1e6) return true;
      if (instruction.operands[0].is_uniform()) break;
    }
    return false;
  }

  void follow_pending() {
    while (!pending_.empty()) {
      const Real node = pending_.back();
      pending_.pop_back();
      use_inputs(old_.instructions[node.instruction()], node.lane());
    }
  }

  void count_uses() {
    for (const Instruction& instruction : old_.instructions) {
      uses_.emplace_back(instruction.lanes);
      has_large_constant_.push_back(has_large_constant(instruction));
    }
    for (std::size_t i = 0; i < old_.instructions.size(); ++i) {
      const Instruction& instruction = old_.instructions[i];
      if (instruction.op.kind == OpKind::kBlock) use_inputs(instruction, 0);
      for (std::size_t lane = 0; lane < instruction.lanes; ++lane) {
        if (instruction.checked || i == 0) use(Real::node(i, lane), Use::kKept);
        if (instruction.has_weight(lane)) {
          use(Real::node(i, lane), Use::kOnceLinearly);
        }
        follow_pending();
      }
    }
    for (std::size_t i = 0; i < old_.outputs.size(); ++i) use(old_.outputs[i], Use::kKept);
    use(old_.target, Use::kOnceLinearly);
    follow_pending();
  }

  // If a few lanes dissolved, such as the last of a recurrence, their users' rows would be uneven.
  void keep_stragglers() {
    constexpr std::ptrdiff_t kFew = 8;
    for (std::vector<Use>& uses : uses_) {
      const auto count = [&](Use how) { return std::count(uses.begin(), uses.end(), how); };
      if (kFew * count(Use::kOnceLinearly) <= count(Use::kKept))
        std::replace(uses.begin(), uses.end(), Use::kOnceLinearly, Use::kKept);
    }
  }

  bool dissolves(Real node) const {
    return uses_[node.instruction()][node.lane()] == Use::kOnceLinearly;
  }

  // Pushes the terms of factor * (a linear lane), and returns its constant.
  double open(Real row, double factor) {
    const Instruction& instruction = old_.instructions[row.instruction()];
    instruction.for_each_term(row.lane(), [&](const Term& term) {
      stack_.push_back(
          {factor * term.coefficient, term.node, factor == 1 ? term.address : nullptr});
    });
    return factor * instruction.constant(row.lane());
  }

  // Empties the stack into terms_, through all that dissolves, and returns the constants met.
  double expand() {
    long double constant = 0;
    terms_.clear();
    while (!stack_.empty()) {
      const Term term = stack_.back();
      stack_.pop_back();
      if (term.node.is_constant()) {
        constant += term.coefficient * term.node.stored();
      } else if (dissolves(term.node)) {
        constant += open(term.node, term.coefficient);
      } else {
        terms_.push_back(term);
      }
    }
    std::reverse(terms_.begin(), terms_.end());
    return static_cast<double>(constant);
  }

  void weigh(Real node, double weight) {
    stack_.push_back({weight, node});
    constant_ += expand();
    for (const Term& term : terms_) {
      std::vector<double>& weights = weights_[term.node.instruction()];
      weights.resize(old_.instructions[term.node.instruction()].lanes, kNoWeight);
      weights[term.node.lane()] += term.coefficient + 0.0;  // never -0
    }
  }

  void weigh_terms() {
    weigh(old_.target, 1);
    for (std::size_t i = 0; i < old_.instructions.size(); ++i) {
      const Instruction& instruction = old_.instructions[i];
      for (std::size_t lane = 0; lane < instruction.lanes; ++lane) {
        if (instruction.has_weight(lane)) {
          weigh(Real::node(i, lane), instruction.weights[lane].stored());
        }
      }
    }
    new_.target = constant_;
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      Column& column = old_.instructions[i].weights = Column();
      for (const double weight : std::exchange(weights_[i], {})) column.append(weight);
    }
  }

  // Nothing if `in_columns` and the rows turn out not to suit them.
  std::optional<Instruction> flat_rows(std::size_t index, std::span<const std::uint32_t> lanes,
                                       bool in_columns) {
    constexpr std::size_t kFew = 8;  // a few long rows are better run one by one
    std::optional<Instruction> result;
    for (const std::uint32_t lane : lanes) {
      double constant = open(Real::node(index, lane), 1);
      constant += expand();
      if (in_columns && (result ? result->operands.size() != 1 + 2 * terms_.size()
                                : lanes.size() < kFew && terms_.size() > kFew)) {
        return std::nullopt;
      }
      if (!result) result = in_columns ? Instruction::linear(terms_.size()) : Instruction::rows();
      result->append_row(constant, terms_);
      if (const Column& weights = old_.instructions[index].weights; !weights.empty()) {
        result->weights.append(weights[lane]);
      }
    }
    return result;
  }

  void keep(std::size_t index, Column& new_names) {
    Instruction& instruction = old_.instructions[index];
    std::vector<std::uint32_t> lanes;
    for (std::uint32_t lane = 0; lane < instruction.lanes; ++lane) {
      if (uses_[index][lane] == Use::kKept) lanes.push_back(lane);
    }
    if (lanes.empty() && index > 0) return;
    for (std::size_t lane = 0, kept = 0; lane < instruction.lanes; ++lane) {
      new_names.append(Real::node(new_.instructions.size(), kept));
      if (uses_[index][lane] == Use::kKept) ++kept;
    }
    if (instruction.op.is_linear()) {
      std::optional<Instruction> flat = flat_rows(index, lanes, true);
      if (!flat) flat = flat_rows(index, lanes, false);
      new_.instructions.push_back(std::move(flat).value_or(Instruction()));
    } else if (lanes.size() < instruction.lanes) {
      new_.instructions.push_back(instruction.with_lanes(lanes));
    } else {
      new_.instructions.push_back(std::move(instruction));
    }
  }

  Graph old_;
  Graph new_;
  std::vector<std::vector<Use>> uses_;
  std::vector<bool> has_large_constant_;
  std::vector<std::vector<double>> weights_;
  double constant_ = 0;
  std::vector<Real> pending_;
  std::vector<Term> stack_;
  std::vector<Term> terms_;
};

}  // namespace

Graph flatten(Graph graph) { return Flattener(std::move(graph)).run(); }

}  // namespace mixwell::graph
