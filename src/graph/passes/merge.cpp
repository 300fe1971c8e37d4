#include <algorithm>

#include "graph/passes/groups.h"
#include "graph/passes/passes.h"

namespace mixwell::graph {
namespace {

bool may_merge(const Instruction& instruction) {
  const OpKind kind = instruction.op.kind;
  if (kind == OpKind::kInput || kind == OpKind::kDraw || kind == OpKind::kBlock) return false;
  const auto any = [&](auto test) {
    return std::any_of(instruction.operands.begin(), instruction.operands.end(), test);
  };
  if (kind != OpKind::kRows && any([](const Column& column) { return column.is_strided(); }))
    return false;
  // Observations with the same arguments are left to a prepared likelihood, which does better.
  const bool identically_distributed =
      kind == OpKind::kDensity && !instruction.weights.empty() &&
      instruction.weights.is_uniform() && !instruction.operands[0].is_uniform() &&
      !any([](const Column& column) { return !column.is_uniform() && !column.is_constant(); });
  return !identically_distributed;
}

std::optional<Groups> equal_lanes(const Instruction& instruction) {
  if (instruction.op.kind == OpKind::kRows) {
    return group_lanes(
        instruction.lanes, instruction.lanes / 2, [&](std::size_t lane, auto& words) {
          words.push_back(instruction.operands[0][lane].bits());
          instruction.for_each_term(lane, [&](const Term& term) {
            words.insert(words.end(), {Real(term.coefficient).bits(), term.node.bits()});
          });
        });
  }
  std::vector<const Column*> varying;
  for (const Column& column : instruction.operands) {
    if (!column.is_uniform()) varying.push_back(&column);
  }
  return group_lanes(instruction.lanes, instruction.lanes / 2, [&](std::size_t lane, auto& words) {
    for (const Column* column : varying) words.push_back((*column)[lane].bits());
  });
}

}  // namespace

void merge(Graph& graph) {
  Renaming renaming(graph.instructions.size());
  for (const Component& component : components(graph)) {
    for (const std::size_t index : component.members) {
      Instruction& instruction = graph.instructions[index];
      for (Column& column : instruction.operands) rename(column, renaming);
      if (component.cyclic || instruction.lanes < 2 || !may_merge(instruction)) continue;
      const std::optional<Groups> groups = equal_lanes(instruction);
      if (!groups) continue;

      std::vector<double> weights(instruction.weights.empty() ? 0 : groups->first_lanes.size(),
                                  kNoWeight);
      for (std::size_t lane = 0; lane < instruction.lanes; ++lane) {
        renaming[index].append(Real::node(index, groups->of_lane[lane]));
        if (!weights.empty()) weights[groups->of_lane[lane]] += instruction.weights[lane].stored();
      }
      instruction = instruction.with_lanes(groups->first_lanes);
      instruction.weights = Column();
      for (const double weight : weights) instruction.weights.append(weight);
    }
  }
  rename(graph.outputs, renaming);
}

}  // namespace mixwell::graph
