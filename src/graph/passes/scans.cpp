// One member of a recurrence is taken for its state. If each of its lanes is an offset plus a slope
// times one earlier lane, then those can be worked out first, by instructions with no recurrence.
#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "graph/passes/passes.h"

namespace mixwell::graph {
namespace {

constexpr std::size_t kMostMembers = 16;
constexpr std::size_t kMostVisits = 64;  // to the recurrence's lanes, for one step
// Shorter chains, and more that advance side by side, are better split into levels.
constexpr std::size_t kShortestChains = 8;
constexpr std::size_t kMostAbreast = 8;

// Whether a density reads each lane, so that a NaN in any rejects the point.
bool is_checked_throughout(const Graph& graph, std::size_t index) {
  std::vector<bool> checked(graph.instructions[index].lanes);
  for (const Instruction& reader : graph.instructions) {
    if (reader.op.kind != OpKind::kDensity || !reader.checked) continue;
    bool reads = false;
    reader.for_each_source([&](std::size_t source) { reads = reads || source == index; });
    for (std::size_t lane = 0; reads && lane < reader.lanes; ++lane) {
      reader.for_each_input(lane, [&](Real node) {
        if (node.instruction() == index) checked[node.lane()] = true;
      });
    }
  }
  return std::find(checked.begin(), checked.end(), false) == checked.end();
}

class ScanFinder {
 public:
  ScanFinder(Graph& graph, const Component& component, std::size_t state)
      : graph_(graph), members_(component.members), state_(state) {}

  // Adds the scan to the graph, and gives the state's lanes their new names.
  bool rewrite(Column& new_names) {
    const std::size_t lanes = graph_.instructions[state_].lanes;
    if (!find_links(lanes)) return false;
    const std::size_t index = graph_.instructions.size() + added_.size();
    if (index + 1 >= Real::kMostInstructions) return false;
    Instruction scan;
    scan.op = Op::of("fma");
    scan.operands.resize(3);
    std::vector<Real> names(lanes);
    for (std::size_t head = 0; head < lanes; ++head) {
      if (links_[head].form.slope) continue;
      Real previous = names[head] = links_[head].form.offset;
      for (std::size_t lane = links_[head].next; lane != 0; lane = links_[lane].next) {
        scan.operands[kScanSlope].append(links_[lane].form.slope.value_or(0));
        scan.operands[kScanPrevious].append(previous);
        scan.operands[kScanOffset].append(links_[lane].form.offset);
        previous = names[lane] = Real::node(index, scan.lanes++);
      }
    }
    for (const Real name : names) new_names.append(name);
    for (Instruction& instruction : added_) graph_.instructions.push_back(std::move(instruction));
    graph_.instructions.push_back(std::move(scan));
    return true;
  }

 private:
  // offset + slope * (the previous state)
  struct Affine {
    Real offset;
    std::optional<Real> slope = std::nullopt;
  };
  struct Link {
    Affine form;
    std::size_t next = 0;  // the lane that reads this one, if any does
  };
  // New lanes with the same source and role share an instruction.
  enum class Role : std::uint8_t { kWhole, kOffset, kSlope };

  bool find_links(std::size_t lanes) {
    std::size_t heads = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      previous_.reset();
      visits_ = 0;
      links_.push_back({evaluate(Real::node(state_, lane))});
      if (failed_) return false;
      if (!previous_) {
        if (++heads * kShortestChains > lanes) return false;
        continue;
      }
      const std::size_t previous = *previous_;
      if (previous >= lane || previous + kMostAbreast < lane || links_[previous].next != 0)
        return false;
      links_[previous].next = lane;
    }
    return true;
  }

  Affine give_up() {
    failed_ = true;
    return {};
  }

  bool is_member(Real value) const {
    return !value.is_constant() &&
           std::binary_search(members_.begin(), members_.end(), value.instruction());
  }

  [[gnu::noinline]] Affine read(Real value) {
    if (!is_member(value)) return {value};
    if (value.instruction() != state_) return evaluate(value);
    if (previous_.value_or(value.lane()) != value.lane()) return give_up();
    previous_ = value.lane();
    return {0, 1};
  }

  [[gnu::noinline]] Affine evaluate(Real node) {
    if (failed_ || ++visits_ > kMostVisits) return give_up();
    const std::size_t source = node.instruction();
    const Instruction& instruction = graph_.instructions[source];
    const Op op = instruction.op;
    if (op.is_linear()) {
      std::vector<std::pair<double, Affine>> terms;
      instruction.for_each_term(node.lane(), [&](const Term& term) {
        terms.emplace_back(term.coefficient, read(term.node));
      });
      return sum(source, instruction.constant(node.lane()), terms);
    }
    if (op.kind != OpKind::kMath) return give_up();
    const Real first = instruction.operands.front()[node.lane()];
    const Real last = instruction.operands.back()[node.lane()];
    if (op == Op::of("square") || (op == Op::of("multiply") && first.same_as(last)))
      return is_member(first) ? squared(first)
                              : product(source, Op::of("multiply"), {first}, {first});
    const Affine left = read(first);
    if (op == Op::of("multiply") || op == Op::of("divide"))
      return product(source, op, left, read(last));
    if (op != Op::of("fma")) return give_up();
    const Affine scaled =
        product(source, Op::of("multiply"), left, read(instruction.operands[1][node.lane()]));
    return sum(source, 0, {{1, scaled}, {1, read(last)}});
  }

  // A variance that is carried as its root. A negative one would spoil all that follow, but no one
  // can tell if its own root rejects the point.
  Affine squared(Real root) {
    const Instruction& instruction = graph_.instructions[root.instruction()];
    if (instruction.op != Op::of("sqrt")) return give_up();
    const auto [checked, is_new] = checked_roots_.try_emplace(root.instruction());
    if (is_new) checked->second = is_checked_throughout(graph_, root.instruction());
    return checked->second ? read(instruction.operands[0][root.lane()]) : give_up();
  }

  Affine product(std::size_t source, Op op, Affine left, Affine right) {
    const bool commutes = op == Op::of("multiply");
    if (commutes && right.slope) std::swap(left, right);
    if (right.slope) return give_up();
    const auto times = [&](Role role, Real x) {
      return commutes && x.is(1) ? right.offset : emit(source, role, op, {x, right.offset});
    };
    if (!left.slope) return {times(Role::kWhole, left.offset)};
    const Real slope = times(Role::kSlope, *left.slope);
    return {left.offset.is(0) ? 0 : times(Role::kOffset, left.offset), slope};
  }

  Affine sum(std::size_t source, double constant,
             const std::vector<std::pair<double, Affine>>& terms) {
    const auto add = [](std::vector<Real>& row, double coefficient, Real x) {
      if (x.is_constant()) {
        row[0] = row[0].stored() + coefficient * x.stored();
      } else {
        row.insert(row.end(), {coefficient, x});
      }
    };
    const auto total = [&](Role role, const std::vector<Real>& row) {
      if (row.size() == 1) return row[0];
      if (row.size() == 3 && row[0].is(0) && row[1].is(1)) return row[2];
      return emit(source, role, {OpKind::kLinear}, row);
    };
    std::vector<Real> offset = {constant};
    std::vector<Real> slope = {0};
    bool depends = false;
    for (const auto& [coefficient, form] : terms) {
      add(offset, coefficient, form.offset);
      if (form.slope) add(slope, coefficient, *form.slope);
      depends = depends || form.slope;
    }
    if (!depends) return {total(Role::kWhole, offset)};
    return {total(Role::kOffset, offset), total(Role::kSlope, slope)};
  }

  // Reuses the last such lane if it is the same, so a slope that never changes is one node.
  [[gnu::noinline]] Real emit(std::size_t source, Role role, Op op,
                              const std::vector<Real>& operands) {
    const auto [place, is_new] =
        places_.try_emplace({source, role, op.kind, operands.size()}, added_.size());
    if (is_new) {
      added_.emplace_back().op = op;
      added_.back().operands.resize(operands.size());
    }
    Instruction& instruction = added_[place->second];
    const auto ends_with = [&](const Column& column, Real x) {
      return column[instruction.lanes - 1].same_as(x);
    };
    std::vector<Column>& columns = instruction.operands;
    if (is_new || !std::equal(columns.begin(), columns.end(), operands.begin(), ends_with)) {
      for (std::size_t k = 0; k < operands.size(); ++k) columns[k].append(operands[k]);
      ++instruction.lanes;
    }
    return Real::node(graph_.instructions.size() + place->second, instruction.lanes - 1);
  }

  Graph& graph_;
  const std::vector<std::size_t>& members_;
  std::size_t state_;
  std::vector<Link> links_;
  std::vector<Instruction> added_;
  std::map<std::tuple<std::size_t, Role, OpKind, std::size_t>, std::size_t> places_;
  std::map<std::size_t, bool> checked_roots_;
  bool failed_ = false;
  // For the lane in hand.
  std::optional<std::size_t> previous_;
  std::size_t visits_ = 0;
};

}  // namespace

bool is_scan(const Graph& graph, const Component& component) {
  const std::size_t index = component.members[0];
  const Instruction& instruction = graph.instructions[index];
  if (!component.cyclic || component.members.size() > 1 || instruction.op != Op::of("fma"))
    return false;
  const auto is_own = [&](std::size_t operand, std::size_t lane) {
    const Real value = instruction.operands[operand][lane];
    return !value.is_constant() && value.instruction() == index;
  };
  for (std::size_t lane = 0; lane < instruction.lanes; ++lane) {
    if (is_own(kScanSlope, lane) || is_own(kScanOffset, lane)) return false;
    if (is_own(kScanPrevious, lane) && instruction.operands[kScanPrevious][lane].lane() + 1 != lane)
      return false;
  }
  return true;
}

bool find_scans(Graph& graph) {
  Renaming renaming(graph.instructions.size());
  bool found = false;
  for (const Component& component : components(graph)) {
    const std::vector<std::size_t>& members = component.members;
    if (!component.cyclic || members.size() > kMostMembers || is_scan(graph, component)) continue;
    // A step usually ends by storing its state.
    found |= std::any_of(members.rbegin(), members.rend(), [&](std::size_t state) {
      return ScanFinder(graph, component, state).rewrite(renaming[state]);
    });
  }
  if (!found) return false;
  renaming.resize(graph.instructions.size());
  // The head of a chain may be a lane of an earlier recurrence, which has a new name too.
  for (const Component& component : components(graph)) {
    for (const std::size_t index : component.members) rename(renaming[index], renaming);
  }
  graph.rename_all(renaming);
  return true;
}

}  // namespace mixwell::graph
