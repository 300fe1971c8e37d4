#include "graph/tracer.h"

#include <utility>

#include "support/error.h"

namespace mixwell::graph {
namespace {

thread_local Tracer* active = nullptr;

[[noreturn]] void fail_too_large(std::size_t limit, std::string_view what) {
  fail(MW_ERROR_PROGRAM, "The model is too large: it has more than ", limit, " ", what, ".");
}

Real last_lane(std::size_t index, const Instruction& instruction) {
  if (instruction.lanes >= Real::kMostLanes)
    fail_too_large(Real::kMostLanes, "operations at one place");
  return Real::node(index, instruction.lanes - 1);
}

}  // namespace

Tracer::Tracer(TraceMode mode, std::size_t inputs, mw_call& call) : mode_(mode), call_(call) {
  if (mode != TraceMode::kNumbers) graph_.instructions.emplace_back().lanes = inputs;
  outer_ = std::exchange(active, this);
}

Tracer::~Tracer() { active = outer_; }

Tracer& Tracer::current() { return *active; }

std::size_t Tracer::PlaceHash::operator()(const Place& place) const {
  return Subsite::mixed(place.site ^ place.shape, place.line_and_op);
}

std::size_t Tracer::add(Instruction instruction) {
  // Half are left for the compiler, which splits instructions.
  if (graph_.instructions.size() >= Real::kMostInstructions / 2) {
    fail_too_large(Real::kMostInstructions / 2,
                   "distinct operations, matrix functions and callbacks");
  }
  graph_.instructions.push_back(std::move(instruction));
  return graph_.instructions.size() - 1;
}

template <class Make>
std::size_t Tracer::instruction_at(Line line, Op op, std::uint64_t shape, Make make) {
  const std::uint64_t op_bits = std::uint64_t{op.index} << 8 | static_cast<std::uint64_t>(op.kind);
  const Place place = {site, line.file, op_bits << 32 | line.number, shape};
  const auto found = places_.find(place);
  return found != places_.end() ? found->second : places_.emplace(place, add(make())).first->second;
}

Real Tracer::elementwise(Op op, bool checked, std::span<const Real> operands, Line line) {
  // Lanes that differ in which operands are constant part ways, so that no column is a mixture.
  std::uint64_t shape = checked ? 1 : 0;
  for (const Real operand : operands) shape = 2 * shape + (operand.is_constant() ? 1 : 0);
  const std::size_t index = instruction_at(line, op, shape, [&] {
    Instruction made;
    made.op = op;
    made.checked = checked;
    made.operands.resize(operands.size());
    return made;
  });
  Instruction& instruction = graph_.instructions[index];
  for (std::size_t k = 0; k < operands.size(); ++k) instruction.operands[k].append(operands[k]);
  ++instruction.lanes;
  ++lanes_recorded_;
  return last_lane(index, instruction);
}

Real Tracer::linear(double constant, std::span<const Term> terms, bool ragged, Line line) {
  const std::size_t index = ragged ? instruction_at(line, {OpKind::kRows}, 0, Instruction::rows)
                                   : instruction_at(line, {OpKind::kLinear}, terms.size(), [&] {
                                       return Instruction::linear(terms.size());
                                     });
  graph_.instructions[index].append_row(constant, terms);
  ++lanes_recorded_;
  return last_lane(index, graph_.instructions[index]);
}

Real Tracer::where_guarded(Real value) const {
  if (value.is_constant()) return value;
  const Instruction& source = graph_.instructions[value.instruction()];
  const bool on_guard =
      source.op == Op::of("select") && source.operands[0][value.lane()].same_as(guard);
  return on_guard ? source.operands[1][value.lane()] : value;
}

Real Tracer::block(std::shared_ptr<const Block> block, std::span<const Real> inputs) {
  Instruction instruction;
  instruction.op = {OpKind::kBlock};
  instruction.checked = true;
  instruction.lanes = std::max<std::size_t>(block->outputs(), 1);  // a check has to be some lane
  if (instruction.lanes >= Real::kMostLanes)
    fail_too_large(Real::kMostLanes, "values in one result");
  instruction.block = std::move(block);
  instruction.operands.resize(2);
  for (const Real input : inputs) instruction.operands[0].append(input);
  instruction.operands[1].append(guard);
  return Real::node(add(std::move(instruction)), 0);
}

}  // namespace mixwell::graph
