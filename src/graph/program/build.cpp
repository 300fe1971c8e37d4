// Compiles a graph into a Program.
#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "graph/passes/passes.h"
#include "graph/program.h"
#include "graph/program/schedule.h"
#include "graph/program/steps.h"
#include "support/error.h"

namespace mixwell::graph {
namespace {

constexpr std::size_t kLongestChunk = 1024;

Graph optimised(Graph graph) {
  graph = flatten(std::move(graph));
  merge(graph);
  if (collapse_normals(graph)) graph = flatten(std::move(graph));
  if (find_scans(graph)) graph = flatten(std::move(graph));
  split_wide_recurrences(graph);
  return graph;
}

std::vector<std::size_t> inputs_read_by(const Graph& graph) {
  std::vector<bool> read(graph.instructions[0].lanes);
  const auto scan = [&](const Column& column) {
    bool reads_inputs = false;
    column.for_each_source([&](std::size_t source) { reads_inputs = reads_inputs || source == 0; });
    for (std::size_t i = 0; reads_inputs && i < (column.is_uniform() ? 1 : column.size()); ++i) {
      if (!column[i].is_constant() && column[i].instruction() == 0) read[column[i].lane()] = true;
    }
  };
  for (const Instruction& instruction : graph.instructions)
    std::for_each(instruction.operands.begin(), instruction.operands.end(), scan);
  scan(graph.outputs);
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < read.size(); ++i) {
    if (read[i]) indices.push_back(i);
  }
  return indices;
}

}  // namespace

class Program::Builder {
 public:
  Builder(Program& program, const Graph& graph)
      : program_(program),
        graph_(graph),
        schedule_(schedule(graph)),
        plan_(program.memory_, place_outputs(), schedule_.is_active) {}

  void build() {
    for (const Component& component : schedule_.early) add_early(component);
    flush_scalars();
    for (std::size_t i = 0; i < schedule_.loops.size(); ++i) {
      for (const std::size_t index : schedule_.loops[i])
        add_lane_by_lane(index, program_.loops_[i]);
    }
    program_.output_count_ = graph_.outputs.size();
    if (!graph_.outputs.empty())
      program_.outputs_.emplace(graph_.outputs, plan_, graph_.outputs.size(), true);

    const Memory& memory = program_.memory_;
    std::size_t slots = memory.whole + memory.local + memory.constants.size();
    program_.slot_count_ = place_array(slots, kLongestChunk);
    if (slots > std::numeric_limits<std::uint32_t>::max()) {
      fail(MW_ERROR_PROGRAM,
           "The model is too large: it has more than 4 billion intermediate values.");
    }
  }

 private:
  // A term of the log density and nothing else, which needs no array of its own.
  bool is_density_term(std::size_t index) const {
    const Instruction& instruction = graph_.instructions[index];
    return instruction.op.kind == OpKind::kDensity && instruction.checked &&
           !schedule_.is_read[index] && !instruction.weights.empty() &&
           instruction.weights.is_uniform() && instruction.weights[0].stored() > 0;
  }

  // As many as let all the loop's arrays fit in a small L1 cache.
  std::size_t chunk_lanes(const std::vector<std::size_t>& loop) const {
    constexpr std::size_t kCachedNumbers = 4096;
    constexpr std::size_t kShortestChunk = 128;
    const Instruction& first = graph_.instructions[loop[0]];
    // Data that share all their arguments are reduced as a whole.
    if (is_density_term(loop[0]) && first.operands[0].is_constant() &&
        std::all_of(first.operands.begin(), first.operands.end(), [](const Column& column) {
          return column.is_uniform() || column.is_constant();
        })) {
      return first.lanes;
    }
    std::size_t arrays = 0;
    for (const std::size_t i : loop) {
      arrays += is_density_term(i) ? 0 : 2;
      for (const Column& column : graph_.instructions[i].operands)
        arrays += column.is_uniform() ? 0 : 1;
    }
    std::size_t lanes = kCachedNumbers / std::max<std::size_t>(arrays, 1) / kTileRows * kTileRows;
    // If they cannot fit, fewer calls matter more.
    lanes = lanes < kShortestChunk ? 2 * kShortestChunk : std::min(lanes, kLongestChunk);
    return first.lanes <= lanes + lanes / 2 ? std::max<std::size_t>(first.lanes, 1) : lanes;
  }

  // Places the arrays from `used` on. Returns the end of those whose adjoints start from zero.
  std::size_t place(const std::vector<std::size_t>& members, std::optional<std::size_t> local_lanes,
                    std::size_t& used, std::vector<Slots>& outputs) const {
    std::size_t zeroed = 0;
    for (const bool once : {false, true}) {
      zeroed = used;
      for (const std::size_t i : members) {
        if (schedule_.is_used_once[i] != once || is_density_term(i)) continue;
        outputs[i] = {place_array(used, local_lanes.value_or(graph_.instructions[i].lanes)),
                      local_lanes.has_value(), once};
      }
    }
    return zeroed;
  }

  // Also starts a stage for each loop.
  std::vector<Slots> place_outputs() {
    Memory& memory = program_.memory_;
    std::vector<Slots> outputs(graph_.instructions.size());
    std::vector<std::size_t> early;
    for (const Component& component : schedule_.early) {
      for (const std::size_t i : component.members) {
        if (i > 0) early.push_back(i);
      }
    }
    memory.whole = graph_.instructions[0].lanes;
    memory.zeroed = place(early, std::nullopt, memory.whole, outputs);
    memory.whole = place_array(memory.whole, kLongestChunk);
    for (const auto& loop : schedule_.loops) {
      const std::size_t lanes = chunk_lanes(loop);
      std::size_t used = memory.whole;
      const std::size_t zeroed = place(loop, lanes, used, outputs) - memory.whole;
      program_.loops_.push_back({graph_.instructions[loop[0]].lanes, lanes, zeroed, {}});
      memory.local = std::max(memory.local, used - memory.whole);
    }
    return outputs;
  }

  void add_lane_by_lane(std::size_t index, Stage& stage) {
    const Instruction& instruction = graph_.instructions[index];
    if (is_density_term(index)) {
      stage.steps.push_back(density_term_step(instruction, stage.chunk_lanes, plan_));
      return;
    }
    stage.steps.push_back((instruction.op.is_linear() ? linear_step : elementwise_step)(
        instruction, index, stage.chunk_lanes, plan_));
    if (!instruction.weights.empty())
      stage.steps.push_back(weight_step(instruction, index, stage.chunk_lanes, plan_));
  }

  Stage& add_stage(std::size_t lanes, std::unique_ptr<Step> step = nullptr) {
    flush_scalars();
    Stage& stage = program_.early_.emplace_back(Stage{lanes, kLongestChunk, 0, {}});
    if (step) stage.steps.push_back(std::move(step));
    return stage;
  }

  void add_early(const Component& component) {
    const std::size_t index = component.members[0];
    const Instruction& instruction = graph_.instructions[index];
    const OpKind kind = instruction.op.kind;
    if (is_scan(graph_, component)) {
      add_stage(instruction.lanes, scan_step(instruction, index, plan_)).chunk_lanes =
          instruction.lanes;
    } else if (component.cyclic) {
      add_stage(1, scalar_step(graph_, lanes_by_level(graph_, component), plan_));
    } else if (kind == OpKind::kRows || kind == OpKind::kBlock) {
      if (instruction.lanes > 0)
        add_stage(1, (kind == OpKind::kRows ? rows_step : block_step)(instruction, index, plan_));
    } else if (instruction.lanes == 1 && is_scalar_arithmetic(instruction.op)) {
      scalars_.push_back({0, static_cast<std::uint32_t>(index), 0});
    } else if (kind != OpKind::kInput) {
      if (instruction.lanes > 0) add_lane_by_lane(index, add_stage(instruction.lanes));
      return;
    }
    for (const std::size_t i : component.members) {
      const Instruction& member = graph_.instructions[i];
      if (!member.weights.empty())
        add_stage(member.lanes, weight_step(member, i, kLongestChunk, plan_));
    }
  }

  // Neighbouring scalar operations share one step.
  void flush_scalars() {
    if (!scalars_.empty()) add_stage(1, scalar_step(graph_, std::exchange(scalars_, {}), plan_));
  }

  Program& program_;
  const Graph& graph_;
  Schedule schedule_;
  MemoryPlan plan_;
  std::vector<LevelledLane> scalars_;
};

Program::Program(Graph graph) {
  graph = optimised(std::move(graph));
  input_count_ = graph.instructions[0].lanes;
  inputs_read_ = inputs_read_by(graph);
  target_constant_ = graph.target.stored();
  Builder(*this, graph).build();
}

}  // namespace mixwell::graph
