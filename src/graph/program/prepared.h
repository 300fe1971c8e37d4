// A density whose variate is data, as one prepared likelihood for each chunk. So the terms that
// depend only on data are worked out once, and sufficient statistics are used where there are any.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "distributions/family_likelihood.h"
#include "graph/graph.h"
#include "graph/program/step.h"

namespace mixwell::graph {

class PreparedDensity {
 public:
  PreparedDensity() = default;
  PreparedDensity(const Instruction& instruction, std::size_t chunk_lanes);

  // False if the instruction is no such density, or has data that a likelihood refuses.
  explicit operator bool() const { return !chunks_.empty(); }
  // Whether the likelihoods have their own copy of this operand.
  bool holds(std::size_t operand) const { return *this && distributions::has(held_, operand); }

  // Both take the other operands from `call`, and return the sum.
  double sum(const Call& call, Chunk chunk) const;
  double store_each(const Call& call, Chunk chunk) const;

 private:
  template <class Use>
  auto with_arguments(const Call& call, Chunk chunk, Use use) const;

  std::size_t chunk_lanes_ = 0;
  OperandSet held_ = 0;
  std::vector<std::unique_ptr<distributions::FamilyLikelihood>> chunks_;
};

}  // namespace mixwell::graph
