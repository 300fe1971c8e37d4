#include <limits>
#include <utility>

#include "language/library/operators.h"
#include "language/run/constraints.h"
#include "language/run/evaluator.h"
#include "model/type.h"

namespace mixwell::language {
namespace {

using graph::Subsite;
using syntax::Expression;
using syntax::ExpressionKind;
using syntax::Statement;

void append_printed(std::string& text, const Value& value, bool integer) {
  if (value.rank() == 0) {
    text += concat(Rounded{value[0].stored(), integer ? 17 : 6});
    return;
  }
  text += "[";
  for (std::size_t i = 0; i < value.sizes()[0]; ++i) {
    if (i > 0) text += ",";
    append_printed(text, value.item(i), integer);
  }
  text += "]";
}

}  // namespace

Evaluator::Evaluator(const HostedProgram& program, Frame frame, graph::TraceMode mode,
                     std::size_t inputs, mw_call& call)
    : program_(program),
      globals_(std::move(frame)),
      tracer_(mode, inputs, call),
      outermost_{globals_} {
  if (!program.tree->externals.empty()) tracer_.survivors = 1.0;
}

void Evaluator::run(syntax::BlockKind block) {
  execute_all(program_.tree->block(block).statements);
  if (block == syntax::BlockKind::kModel) return;
  for (const syntax::Declaration* declaration : program_.tree->block(block).declarations)
    check_constraints(*declaration);
}

Sizes Evaluator::declared_sizes(const syntax::Declaration& declaration) {
  return located(declaration.variable.location, [&] {
    Sizes sizes;
    for (const Expression& size : declaration.array_sizes)
      sizes.push_back(known_size(scalar(size)));
    for (const Expression& size : declaration.element_sizes)
      sizes.push_back(known_size(scalar(size)));
    // A square matrix gives its size once.
    if (std::cmp_less(sizes.size(), declaration.variable.type.rank()))
      sizes.push_back(std::size_t{sizes.back()});
    static_cast<void>(element_count(sizes));
    return sizes;
  });
}

Value Evaluator::evaluate_for(const syntax::Declaration& declaration,
                              const Expression& expression) {
  return located(expression.location, [&] {
    Value result = value(expression);
    const Value& variable = globals_[declaration.variable.slot].value;
    if (result.rank() > 0)
      require_same_sizes(variable.sizes(), result.sizes(),
                         concat(declaration.variable.name, " and its constraint"));
    return result;
  });
}

void Evaluator::check_constraints(const syntax::Declaration& declaration) {
  const Value& variable = globals_[declaration.variable.slot].value;
  const Subsite subsite(tracer_, declaration.variable.slot);
  located(declaration.variable.location, [&] {
    const std::string& name = declaration.variable.name;
    if (declaration.lower)
      require_bound(name, variable, Bound::kLower, evaluate_for(declaration, *declaration.lower));
    if (declaration.upper)
      require_bound(name, variable, Bound::kUpper, evaluate_for(declaration, *declaration.upper));
    if (declaration.keyword->is_structured())
      require_structure(with_sizes(declaration, variable.sizes()), variable);
  });
}

void Evaluator::execute_all(const std::vector<Statement>& statements) {
  for (const Statement& statement : statements) {
    if (tracer_.guard.is(0)) return;
    execute(statement);
  }
}

void Evaluator::execute(const Statement& statement) {
  const bool went_through = attempt(statement.location, [&] {
    std::visit([&](const auto& node) { execute(node, statement); }, statement.node);
  });
  if (!went_through) tracer_.guard = 0;
}

void Evaluator::stop_points(Real guard, const Stopped& stopped) {
  const Subsite subsite(tracer_, stopped.location);
  const Scoped<Real> everywhere(tracer_.guard, 1);
  if (stopped.cause == Stopped::Cause::kFault) {
    trap_ = graph::either(trap_, guard);
    if (tracer_.survivors) tracer_.survivors = graph::both(*tracer_.survivors, !guard);
  } else {
    static_cast<void>(graph::holds(!guard));
  }
}

void Evaluator::execute(const syntax::Block& block, const Statement& /*at*/) {
  execute_all(block.statements);
}

void Evaluator::execute(const syntax::Declaration& declaration, const Statement& /*at*/) {
  const syntax::Variable& declared = declaration.variable;
  Variable& variable = active_->variables[declared.slot];
  const double unset = declared.type.element == syntax::Element::kInt
                           ? std::numeric_limits<std::int32_t>::min()
                           : Value::kUnset;
  variable.guard = tracer_.guard;
  variable.value =
      declared.type.is_scalar() ? Value(unset) : Value(declared_sizes(declaration), unset);
  if (!declaration.value) return;
  if (declared.type.is_scalar()) return variable.value.set(0, scalar(*declaration.value));
  Selection(variable.value.sizes(), declared.name)
      .write(variable.value, value(*declaration.value), 1);
}

void Evaluator::execute(const syntax::Assignment& assignment, const Statement& at) {
  const Expression& target = assignment.target;
  const bool whole = target.kind == ExpressionKind::kVariable;
  const Expression& named = whole ? target : target.children[0];
  Variable& variable = active_->variables[named.slot];
  // A variable that was declared under this guard does not exist elsewhere.
  const Real guard = variable.guard.same_as(tracer_.guard) ? 1 : tracer_.guard;

  if (target.type.is_scalar()) {
    Real result = scalar(assignment.value);
    const std::size_t place = whole ? 0 : position(variable.value, target);
    const Subsite subsite(tracer_, at.id);
    const Real old = variable.value[place];
    const bool integer = target.type == syntax::kInt;
    // Guarding the term and not the sum lets a long sum flatten.
    if (!integer &&
        (assignment.op == syntax::Operator::kAdd || assignment.op == syntax::Operator::kSubtract)) {
      return variable.value.set(
          place, operate(assignment.op, old, graph::select(guard, result, 0), false));
    }
    if (assignment.op != syntax::Operator::kNone) {
      result = operate(assignment.op, tracer_.where_guarded(old), result, integer);
    }
    return variable.value.set(place, graph::select(guard, result, old));
  }
  Value result = value(assignment.value);
  Selection selection(variable.value.sizes(), named.name);
  pick(selection, target);
  if (assignment.op != syntax::Operator::kNone) {
    result =
        invoke(assignment.callee,
               {{selection.read(variable.value), result}, {target.type, assignment.value.type}},
               target.type, at.id);
  }
  const Subsite subsite(tracer_, at.id);
  selection.write(variable.value, std::move(result), guard);
}

void Evaluator::execute(const syntax::VoidCall& call, const Statement& /*at*/) {
  compound(call.call);
}

void Evaluator::execute(const syntax::Print& print, const Statement& at) {
  const bool prints = print.kind == syntax::PrintKind::kPrint;
  if (prints && (silent_ || !program_.messages)) return;
  if (prints && tracer_.mode() != graph::TraceMode::kNumbers) {
    const Subsite subsite(tracer_, at.id);
    trap_ = graph::either(trap_, tracer_.guard);
    return;
  }
  std::string text;
  for (const Expression& item : print.items) {
    if (item.kind == ExpressionKind::kString) {
      text += item.name;
    } else if (const Value shown = value(item); shown.is_constant()) {
      append_printed(text, shown, item.type.element == syntax::Element::kInt);
    } else {
      text += "...";
    }
  }
  if (print.kind == syntax::PrintKind::kReject) graph::reject(text);
  if (print.kind == syntax::PrintKind::kFatalError) fault(text);
  program_.messages.function(program_.messages.user, text.c_str());
}

}  // namespace mixwell::language
