#include "graph/program/prepared.h"

#include <algorithm>

#include "support/error.h"

namespace mixwell::graph {

using distributions::Arguments;
using distributions::FamilyLikelihood;
using distributions::has;
using distributions::Operands;

PreparedDensity::PreparedDensity(const Instruction& instruction, std::size_t chunk_lanes)
    : chunk_lanes_(chunk_lanes) {
  const std::vector<Column>& operands = instruction.operands;
  if (instruction.op.kind != OpKind::kDensity || !operands[0].is_constant()) return;
  for (std::size_t k = 0; k < operands.size(); ++k) {
    if (operands[k].is_constant()) held_ |= distributions::bit(k);
  }
  Operands<std::vector<double>> data;
  Operands<const double*> fixed = {};
  Operands<std::size_t> sizes = {};
  for (std::size_t begin = 0; begin < instruction.lanes; begin += chunk_lanes) {
    for (std::size_t k = 0; k < operands.size(); ++k) {
      if (!has(held_, k)) continue;
      sizes[k] =
          k > 0 && operands[k].is_uniform() ? 1 : std::min(chunk_lanes, instruction.lanes - begin);
      data[k].resize(sizes[k]);
      for (std::size_t i = 0; i < sizes[k]; ++i) data[k][i] = operands[k][begin + i].stored();
      fixed[k] = data[k].data();
    }
    try {
      chunks_.push_back(std::make_unique<FamilyLikelihood>(
          instruction.op.family(), "y", data[0],
          Arguments{fixed.data() + 1, sizes.data() + 1, nullptr}));
    } catch (const Error&) {
      // An observation that this family rules out may still suit another part of a mixture.
      chunks_.clear();
      return;
    }
  }
}

template <class Use>
auto PreparedDensity::with_arguments(const Call& call, Chunk chunk, Use use) const {
  const FamilyLikelihood& likelihood = *chunks_[chunk.begin == 0 ? 0 : chunk.begin / chunk_lanes_];
  Operands<const double*> values;
  Operands<std::size_t> sizes;
  Operands<double*> partials;
  std::size_t count = 0;
  for (const std::size_t k : likelihood.free_operands()) {
    values[count] = call.values[k];
    sizes[count] = has(call.varying, k) ? chunk.size : 1;
    partials[count++] = call.partials[k];
  }
  return use(likelihood, Arguments{values.data(), sizes.data(), partials.data()});
}

double PreparedDensity::sum(const Call& call, Chunk chunk) const {
  return with_arguments(call, chunk,
                        [](const FamilyLikelihood& likelihood, const Arguments& arguments) {
                          return likelihood.evaluate(arguments);
                        });
}

double PreparedDensity::store_each(const Call& call, Chunk chunk) const {
  return with_arguments(call, chunk,
                        [&](const FamilyLikelihood& likelihood, const Arguments& arguments) {
                          Call each = likelihood.call_with(arguments);
                          each.pointwise = call.pointwise;
                          return likelihood.evaluator()(each);
                        });
}

}  // namespace mixwell::graph
