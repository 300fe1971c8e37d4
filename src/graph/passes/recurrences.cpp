#include <algorithm>
#include <unordered_map>
#include <utility>

#include "graph/passes/passes.h"

namespace mixwell::graph {
namespace {

using Steps = std::vector<std::span<const LevelledLane>>;

// The runs of lanes that share a level and an instruction.
Steps steps_of(std::span<const LevelledLane> lanes) {
  Steps steps;
  while (!lanes.empty()) {
    const auto end = std::find_if(lanes.begin(), lanes.end(), [&](const LevelledLane& other) {
      return other.level != lanes[0].level || other.instruction != lanes[0].instruction;
    });
    steps.push_back(lanes.first(end - lanes.begin()));
    lanes = lanes.subspan(steps.back().size());
  }
  return steps;
}

void split(Graph& graph, const Steps& steps, Renaming& renaming) {
  std::unordered_map<std::size_t, std::vector<Real>> new_names;
  for (const auto step : steps) {
    const std::size_t index = step[0].instruction;
    if (graph.instructions[index].op.kind == OpKind::kBlock) continue;
    std::vector<Real>& names = new_names[index];
    names.resize(graph.instructions[index].lanes);
    std::vector<std::uint32_t> lanes;
    for (const LevelledLane& each : step) {
      names[each.lane] = Real::node(graph.instructions.size(), lanes.size());
      lanes.push_back(each.lane);
    }
    graph.instructions.push_back(graph.instructions[index].with_lanes(lanes));
  }
  for (const auto& [index, names] : new_names) {
    for (const Real name : names) renaming[index].append(name);
    graph.instructions[index] = graph.instructions[index].with_lanes({});
  }
}

}  // namespace

std::vector<LevelledLane> lanes_by_level(const Graph& graph, const Component& component) {
  std::unordered_map<std::size_t, std::vector<std::uint32_t>> levels;  // 0 while unknown
  for (const std::size_t index : component.members) {
    const Instruction& instruction = graph.instructions[index];
    levels[index].resize(instruction.op.kind == OpKind::kBlock ? 1 : instruction.lanes);
  }
  const auto level_of = [&](Real node) -> std::uint32_t* {
    const auto found = levels.find(node.instruction());
    return found == levels.end() ? nullptr
                                 : &found->second[std::min(node.lane(), found->second.size() - 1)];
  };

  std::vector<LevelledLane> lanes;
  std::vector<Real> stack;
  for (const std::size_t index : component.members) {
    for (std::uint32_t lane = 0; lane < levels[index].size(); ++lane) {
      for (stack.push_back(Real::node(index, lane)); !stack.empty();) {
        const Real node = stack.back();
        const std::size_t waiting = stack.size();
        std::uint32_t highest = 0;
        if (*level_of(node) == 0) {
          graph.instructions[node.instruction()].for_each_input(node.lane(), [&](Real input) {
            const std::uint32_t* level = level_of(input);
            if (level != nullptr && *level == 0) stack.push_back(input);
            if (level != nullptr) highest = std::max(highest, *level);
          });
          if (stack.size() > waiting) continue;
          *level_of(node) = highest + 1;
        }
        stack.pop_back();
      }
      lanes.push_back({levels[index][lane], static_cast<std::uint32_t>(index), lane});
    }
  }
  std::sort(lanes.begin(), lanes.end());
  return lanes;
}

void split_wide_recurrences(Graph& graph) {
  // An instruction costs about as much to start as this many scalar steps do to run.
  constexpr std::size_t kWide = 4;
  Renaming renaming(graph.instructions.size());
  for (const Component& component : components(graph)) {
    if (!component.cyclic || is_scan(graph, component)) continue;
    const std::vector<LevelledLane> lanes = lanes_by_level(graph, component);
    const Steps steps = steps_of(lanes);
    // A function call costs that much even for one lane, and a long row is its own vector.
    std::size_t scalar_cost = 0;
    for (const auto step : steps) {
      const Instruction& instruction = graph.instructions[step[0].instruction];
      const bool long_rows = instruction.op.kind == OpKind::kRows;
      const std::size_t each = long_rows ? instruction.operands[1].size() / instruction.lanes + 1
                               : is_scalar_arithmetic(instruction.op) ? 1
                                                                      : kWide;
      scalar_cost += each * step.size();
    }
    const bool room = graph.instructions.size() + steps.size() < Real::kMostInstructions;
    if (room && scalar_cost > kWide * steps.size()) split(graph, steps, renaming);
  }
  renaming.resize(graph.instructions.size());
  graph.rename_all(renaming);
}

}  // namespace mixwell::graph
