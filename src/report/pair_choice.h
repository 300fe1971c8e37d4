// The pairs of variables whose joint picture tells something.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/overview.h"

namespace mixwell::report {

struct Pair {
  std::size_t x;
  std::size_t y;
  std::string reason;
};

// Columns: the first two chosen, then where divergences gather, then funnels, then the most
// correlated. Minor variables get what room is left.
std::vector<Pair> choose_pairs(const Overview& overview);

}  // namespace mixwell::report
