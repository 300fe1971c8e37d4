// Turns instructions into steps. `index` is the instruction's place in its graph.
#pragma once

#include <cstddef>
#include <memory>

#include "graph/graph.h"
#include "graph/passes/passes.h"
#include "graph/program/memory_plan.h"
#include "graph/program/step.h"

namespace mixwell::graph {

// These run `chunk_lanes` at a time.
std::unique_ptr<Step> elementwise_step(const Instruction& instruction, std::size_t index,
                                       std::size_t chunk_lanes, MemoryPlan& plan);
std::unique_ptr<Step> linear_step(const Instruction& instruction, std::size_t index,
                                  std::size_t chunk_lanes, MemoryPlan& plan);
// Adds the weighted lanes to the log density.
std::unique_ptr<Step> weight_step(const Instruction& instruction, std::size_t index,
                                  std::size_t chunk_lanes, MemoryPlan& plan);
// A density, with its weights, that nothing else reads.
std::unique_ptr<Step> density_term_step(const Instruction& instruction, std::size_t chunk_lanes,
                                        MemoryPlan& plan);

// These run all at once.
std::unique_ptr<Step> rows_step(const Instruction& instruction, std::size_t index,
                                MemoryPlan& plan);
std::unique_ptr<Step> block_step(const Instruction& instruction, std::size_t index,
                                 MemoryPlan& plan);
std::unique_ptr<Step> scan_step(const Instruction& instruction, std::size_t index,
                                MemoryPlan& plan);
// Scalar code for these lanes, in this order.
std::unique_ptr<Step> scalar_step(const Graph& graph, std::span<const LevelledLane> lanes,
                                  MemoryPlan& plan);

}  // namespace mixwell::graph
