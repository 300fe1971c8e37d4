#include "graph/graph.h"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <utility>

namespace mixwell::graph {

Instruction Instruction::linear(std::size_t terms) {
  Instruction instruction;
  instruction.op = {OpKind::kLinear};
  instruction.operands.resize(1 + 2 * terms);
  return instruction;
}

Instruction Instruction::rows() {
  Instruction instruction = linear(1);
  instruction.op = {OpKind::kRows};
  return instruction;
}

void Instruction::append_row(double constant, std::span<const Term> terms) {
  operands[0].append(constant);
  std::size_t k = 1;
  for (const Term& term : terms) {
    operands[k].append(term.coefficient, term.address);
    operands[k + 1].append(term.node);
    if (op.kind == OpKind::kLinear) k += 2;
  }
  if (op.kind == OpKind::kRows) row_ends.push_back(operands[1].size());
  ++lanes;
}

Instruction Instruction::with_lanes(std::span<const std::uint32_t> chosen) const {
  Instruction part;
  part.op = op;
  part.checked = checked;
  part.operands.resize(operands.size());
  std::vector<Term> terms;
  for (const std::uint32_t lane : chosen) {
    if (!weights.empty()) part.weights.append(weights[lane]);
    if (op.kind == OpKind::kRows) {
      terms.clear();
      for_each_term(lane, [&](const Term& term) { terms.push_back(term); });
      part.append_row(constant(lane), terms);
      continue;
    }
    for (std::size_t k = 0; k < operands.size(); ++k) {
      part.operands[k].append(operands[k][lane], operands[k].address(lane));
    }
    ++part.lanes;
  }
  if (part.weights.is_uniform() && !part.has_weight(0)) part.weights = Column();
  return part;
}

void rename(Column& column, const Renaming& renaming) {
  bool affected = false;
  column.for_each_source(
      [&](std::size_t source) { affected = affected || !renaming[source].empty(); });
  if (!affected) return;
  if (column.is_uniform()) {
    column = Column::repeat(renamed(column[0], renaming), column.size());
    return;
  }
  Column result;
  for (std::size_t i = 0; i < column.size(); ++i) result.append(renamed(column[i], renaming));
  column = std::move(result);
}

void Graph::rename_all(const Renaming& renaming) {
  for (Instruction& instruction : instructions) {
    for (Column& column : instruction.operands) rename(column, renaming);
  }
  rename(outputs, renaming);
}

std::vector<Component> components(const Graph& graph) {
  const std::size_t count = graph.instructions.size();
  if (count == 0) return {};
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  std::vector<std::size_t> last_reader(count, count);
  for (std::size_t reader = 0; reader < count; ++reader) {
    graph.instructions[reader].for_each_source([&](std::size_t source) {
      if (std::exchange(last_reader[source], reader) != reader) edges.emplace_back(reader, source);
    });
  }
  // Tarjan's algorithm numbers a component only after all that it reaches.
  const boost::compressed_sparse_row_graph<> reads(boost::edges_are_sorted, edges.begin(),
                                                   edges.end(), count);
  std::vector<std::size_t> numbers(count);
  std::vector<Component> result(boost::strong_components(
      reads, boost::make_iterator_property_map(numbers.begin(), get(boost::vertex_index, reads))));
  for (std::size_t i = 0; i < count; ++i) result[numbers[i]].members.push_back(i);
  for (const auto& [reader, source] : edges) {
    if (numbers[reader] == numbers[source]) result[numbers[reader]].cyclic = true;
  }
  return result;
}

}  // namespace mixwell::graph
