// A traced computation. All the scalar operations from one place in the source are the lanes of one
// instruction, so a loop and its vectorised spelling give the same graph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "graph/block.h"
#include "graph/column.h"
#include "graph/op.h"

namespace mixwell::graph {

// A lane that is no term of the log density. One whose weight is +0 still passes on its NaN.
constexpr double kNoWeight = -0.0;

struct Term {
  double coefficient;
  Real node;
  const double* address = nullptr;  // of the coefficient, if it is a lasting constant
};

struct Instruction {
  Op op;
  bool checked = false;  // an invalid argument rejects the point, so every lane must run
  std::size_t lanes = 0;
  std::vector<Column> operands;
  std::vector<std::size_t> row_ends;   // for kRows
  std::shared_ptr<const Block> block;  // for kBlock
  Column weights;                      // of the lanes in the log density; empty if none

  // With no lanes yet.
  static Instruction linear(std::size_t terms);
  static Instruction rows();
  void append_row(double constant, std::span<const Term> terms);

  bool has_weight(std::size_t lane) const {
    return !weights.empty() && !weights[lane].same_as(kNoWeight);
  }
  double constant(std::size_t lane) const { return operands[0][lane].stored(); }
  template <class Visit>
  void for_each_term(std::size_t lane, Visit visit) const {
    const auto term = [&](std::size_t k, std::size_t i) {
      visit(Term{operands[k][i].stored(), operands[k + 1][i], operands[k].address(i)});
    };
    if (op.kind == OpKind::kLinear) {
      for (std::size_t k = 1; k < operands.size(); k += 2) term(k, lane);
    } else {
      for (std::size_t i = lane == 0 ? 0 : row_ends[lane - 1]; i < row_ends[lane]; ++i) term(1, i);
    }
  }

  // Calls visit(node) for each node that the lane reads.
  template <class Visit>
  void for_each_input(std::size_t lane, Visit visit) const {
    const auto read = [&](Real value) {
      if (!value.is_constant()) visit(value);
    };
    if (op.is_linear()) return for_each_term(lane, [&](const Term& term) { read(term.node); });
    for (const Column& column : operands) {
      if (op.kind != OpKind::kBlock) read(column[lane]);
      for (std::size_t i = 0; op.kind == OpKind::kBlock && i < column.size(); ++i) read(column[i]);
    }
  }

  template <class Visit>
  void for_each_source(Visit visit) const {
    for (const Column& column : operands) column.for_each_source(visit);
  }

  // The same operation on some of the lanes. Not for a block, whose lanes are inseparable.
  Instruction with_lanes(std::span<const std::uint32_t> chosen) const;
};

// New names for nodes: for each old instruction a Real for each lane, or nothing if unchanged.
using Renaming = std::vector<Column>;

inline Real renamed(Real value, const Renaming& renaming) {
  if (value.is_constant() || renaming[value.instruction()].empty()) return value;
  return renaming[value.instruction()][value.lane()];
}
void rename(Column& column, const Renaming& renaming);

struct Graph {
  std::vector<Instruction> instructions;  // the first is the inputs
  Column outputs;
  Real target;  // the log density is this plus the weighted lanes; a constant once flattened

  void rename_all(const Renaming& renaming);
};

// Instructions that depend on each other, or a single one. Several, or one that reads itself, make
// a recurrence: only their lanes have an order.
struct Component {
  std::vector<std::size_t> members;
  bool cyclic = false;
};

// Each comes after those that it reads.
std::vector<Component> components(const Graph& graph);

}  // namespace mixwell::graph
