#include "graph/program/schedule.h"

#include <boost/pending/disjoint_sets.hpp>
#include <map>

#include "graph/passes/passes.h"

namespace mixwell::graph {
namespace {

bool passes_gradient(const Instruction& instruction, std::size_t operand) {
  if (instruction.op.kind == OpKind::kBlock)
    return operand == 0 && instruction.block->differentiable();
  return instruction.op.is_linear() || distributions::has(instruction.op.differentiable(), operand);
}

// Marks all that can be reached from the marked.
void spread(std::vector<bool>& marked, const std::vector<std::vector<std::size_t>>& edges) {
  std::vector<std::size_t> pending;
  for (std::size_t i = 0; i < marked.size(); ++i) {
    if (marked[i]) pending.push_back(i);
  }
  while (!pending.empty()) {
    const std::size_t from = pending.back();
    pending.pop_back();
    for (const std::size_t to : edges[from]) {
      if (!marked[to]) pending.push_back(to);
      marked[to] = true;
    }
  }
}

// Those that lie on a differentiable path from the inputs to the log density or an output.
std::vector<bool> active_instructions(const Graph& graph) {
  const std::size_t count = graph.instructions.size();
  std::vector<std::vector<std::size_t>> sources(count);
  std::vector<std::vector<std::size_t>> readers(count);
  std::vector<bool> useful(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Instruction& instruction = graph.instructions[i];
    useful[i] = !instruction.weights.empty();
    for (std::size_t k = 0; k < instruction.operands.size(); ++k) {
      if (!passes_gradient(instruction, k)) continue;
      instruction.operands[k].for_each_source([&](std::size_t source) {
        if (!readers[source].empty() && readers[source].back() == i) return;
        sources[i].push_back(source);
        readers[source].push_back(i);
      });
    }
  }
  graph.outputs.for_each_source([&](std::size_t source) { useful[source] = true; });
  std::vector<bool> active(count);
  active[0] = true;
  spread(active, readers);
  spread(useful, sources);
  for (std::size_t i = 0; i < count; ++i) active[i] = active[i] && useful[i];
  return active;
}

std::vector<bool> used_once(const Graph& graph, const std::vector<Component>& order) {
  constexpr std::size_t kMany = 2;
  std::vector<std::size_t> uses(graph.instructions.size());
  uses[0] = kMany;
  graph.outputs.for_each_source([&](std::size_t source) { uses[source] += kMany; });
  for (const Component& component : order) {
    const bool scan = is_scan(graph, component);
    for (const std::size_t i : component.members) {
      const Instruction& reader = graph.instructions[i];
      if (!reader.weights.empty()) ++uses[i];
      // Scalar code adds lane by lane, and a guard may skip a block.
      const bool stores = (scan || !component.cyclic) && reader.op.kind != OpKind::kBlock;
      for (std::size_t k = 0; k < reader.operands.size(); ++k) {
        const Column& column = reader.operands[k];
        column.for_each_source([&](std::size_t source) {
          if (scan && source == i) return;
          const bool whole = column.is_run() && column.size() > 1 &&
                             column.size() == graph.instructions[source].lanes;
          uses[source] += stores && whole && !(scan && k == kScanPrevious) ? 1 : kMany;
        });
      }
    }
  }
  std::vector<bool> once(uses.size());
  for (std::size_t i = 0; i < uses.size(); ++i) once[i] = uses[i] == 1;
  return once;
}

}  // namespace

Schedule schedule(const Graph& graph) {
  const std::size_t count = graph.instructions.size();
  std::vector<Component> order = components(graph);
  Schedule result{
      {}, {}, std::vector<bool>(count), active_instructions(graph), used_once(graph, order)};

  // Readers come before their sources here, so an instruction's fate is known when it is reached.
  std::vector<bool> early(count);
  std::vector<std::vector<std::size_t>> loop_readers(count);
  boost::disjoint_sets_with_storage<> loops(count);
  graph.outputs.for_each_source(
      [&](std::size_t source) { early[source] = result.is_read[source] = true; });
  for (auto component = order.rbegin(); component != order.rend(); ++component) {
    for (const std::size_t i : component->members) {
      const Instruction& instruction = graph.instructions[i];
      const bool lane_by_lane =
          instruction.op.is_elementwise() || instruction.op.kind == OpKind::kLinear;
      if (component->cyclic || !lane_by_lane || instruction.lanes == 1) early[i] = true;
      for (const std::size_t reader : loop_readers[i]) {
        if (!early[i]) loops.union_set(i, reader);
      }
      for (const Column& column : instruction.operands) {
        column.for_each_source([&](std::size_t source) {
          result.is_read[source] = true;
          if (!early[i] && column.is_run() &&
              graph.instructions[source].lanes == instruction.lanes) {
            loop_readers[source].push_back(i);
          } else {
            early[source] = true;
          }
        });
      }
    }
  }

  std::map<std::size_t, std::size_t> loop_numbers;
  for (Component& component : order) {
    const std::size_t first = component.members[0];
    if (early[first]) {
      result.early.push_back(std::move(component));
      continue;
    }
    const auto [number, is_new] =
        loop_numbers.try_emplace(loops.find_set(first), result.loops.size());
    if (is_new) result.loops.emplace_back();
    result.loops[number->second].push_back(first);
  }
  return result;
}

}  // namespace mixwell::graph
