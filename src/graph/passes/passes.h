// The rewrites between tracing and running. None changes the value, the outputs or what is
// rejected.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph/graph.h"

namespace mixwell::graph {

// Drops the lanes that nothing needs, gathers nested additions into single rows, and turns the
// terms of the log density into weights. Without it, `sum += x[k] * b[k]` would look like a
// recurrence.
Graph flatten(Graph graph);

// Merges the equal lanes of an instruction, adding up their weights, where that at least halves it.
void merge(Graph& graph);

// Replaces many normal terms whose means are linear in the same few nodes by a few terms with the
// same sum. Returns whether it did, which leaves lanes for flatten to drop.
bool collapse_normals(Graph& graph);

// A scan is a recurrence of one fma, whose lanes form chains: each is a slope times the previous
// lane, or a value from outside, plus an offset. These are its operands.
constexpr std::size_t kScanSlope = 0;
constexpr std::size_t kScanPrevious = 1;
constexpr std::size_t kScanOffset = 2;
bool is_scan(const Graph& graph, const Component& component);

// Rewrites first-order linear recurrences as scans. Returns whether it did, which leaves lanes for
// flatten to drop.
bool find_scans(Graph& graph);

// Splits each recurrence that has many independent lanes at every step into one instruction a step.
void split_wide_recurrences(Graph& graph);

struct LevelledLane {
  std::uint32_t level;  // 1 + the highest of those in its component that it reads
  std::uint32_t instruction;
  std::uint32_t lane;

  auto operator<=>(const LevelledLane&) const = default;
};

// A component's lanes, in an order that they can run in. A block stands once, as its first lane.
std::vector<LevelledLane> lanes_by_level(const Graph& graph, const Component& component);

}  // namespace mixwell::graph
