// Decides the order of a graph's instructions, and which of them share a loop.
#pragma once

#include <vector>

#include "graph/graph.h"

namespace mixwell::graph {

struct Schedule {
  // These run forwards in turn, and backwards in reverse, over whole arrays.
  std::vector<Component> early;
  // In between come the loops. Each holds instructions of one length that lead, lane by lane, to
  // the log density and nowhere else. A loop takes one chunk forwards and at once backwards, so it
  // reads its data once and stores no whole array.
  std::vector<std::vector<std::size_t>> loops;

  std::vector<bool> is_read;       // by another instruction or as an output
  std::vector<bool> is_active;     // the gradient flows through it
  std::vector<bool> is_used_once;  // see Slots
};

Schedule schedule(const Graph& graph);

}  // namespace mixwell::graph
