#include <algorithm>
#include <map>
#include <utility>

#include "language/syntax/checker.h"

namespace mixwell::syntax {
namespace {

// Whether the statement can leave the loop that it is in.
bool can_break(const Statement& statement) {
  const auto any = [](const std::vector<Statement>& list) {
    return std::any_of(list.begin(), list.end(), can_break);
  };
  if (const auto* block = std::get_if<Block>(&statement.node)) return any(block->statements);
  if (const auto* chain = std::get_if<If>(&statement.node)) return any(chain->bodies);
  return std::holds_alternative<Break>(statement.node);
}

bool always_leaves(const Statement& statement);

bool always_leaves(const Block& block) {
  return std::any_of(block.statements.begin(), block.statements.end(),
                     [](const Statement& statement) { return always_leaves(statement); });
}

// Whether no run of a function gets past the statement.
bool always_leaves(const Statement& statement) {
  if (const auto* block = std::get_if<Block>(&statement.node)) return always_leaves(*block);
  if (const auto* chain = std::get_if<If>(&statement.node)) {
    return chain->bodies.size() > chain->conditions.size() &&
           std::all_of(chain->bodies.begin(), chain->bodies.end(),
                       [](const Statement& body) { return always_leaves(body); });
  }
  if (const auto* loop = std::get_if<While>(&statement.node)) {
    return loop->condition.kind == ExpressionKind::kLiteral && loop->condition.value != 0 &&
           !can_break(*loop->body);
  }
  if (const auto* print = std::get_if<Print>(&statement.node))
    return print->kind != PrintKind::kPrint;
  return std::holds_alternative<Return>(statement.node);
}

void check_probability_signature(const Source& source, const Function& function) {
  const auto refuse = [&](std::string_view reason) {
    source.fail_at(function.location, in_quotes(function.name), reason);
  };
  if (function.result != kReal) refuse(" is a probability function, so it must return real.");
  if (function.arguments.empty()) refuse(" needs its variate as a first argument.");
  const bool is_int = function.arguments.front().variable.type.element == Element::kInt;
  if (function.name.ends_with("_lpdf") && is_int)
    refuse(" has ints as its variate. End its name in _lpmf.");
  if (function.name.ends_with("_lpmf") && !is_int)
    refuse(" has reals as its variate. End its name in _lpdf.");
}

void merge(const Source& source, Function& earlier, Function later) {
  if (later.result != earlier.result) {
    source.fail_at(later.location, in_quotes(later.name), " returns ", to_string(earlier.result),
                   " for the same arguments at ", source.place(earlier.location),
                   ". Overloads must differ in their arguments.");
  }
  if (earlier.body || !later.body) {
    source.fail_at(later.location, in_quotes(later.name),
                   " is already declared with the same arguments at ",
                   source.place(earlier.location), ".");
  }
  earlier = std::move(later);
}

}  // namespace

void merge_forward_declarations(const Source& source, std::vector<Function>& functions) {
  constexpr std::size_t kMaxOverloads = 100;  // every call tries them all
  std::map<std::string, std::map<std::string, std::size_t>> by_name_and_arguments;
  for (Function& function : std::exchange(functions, {})) {
    auto& overloads = by_name_and_arguments[function.name];
    const auto [entry, is_new] =
        overloads.emplace(to_string(argument_types(function)), functions.size());
    if (overloads.size() > kMaxOverloads) {
      source.fail_at(function.location, "A function cannot have more than ", kMaxOverloads,
                     " overloads.");
    }
    if (is_new) {
      functions.push_back(std::move(function));
    } else {
      merge(source, functions[entry->second], std::move(function));
    }
  }
}

void declare_arguments(Context& context) {
  for (const auto& [variable, is_data] : context.function->arguments) {
    context.scope.declare(
        {&variable, Role::kArgument, is_data ? Dependence::kNoGradient : Dependence::kParameters});
  }
}

void check_function(Context& context, Function& function) {
  if (is_probability(function.name)) check_probability_signature(context.source, function);
  for (Slot slot = 0; slot < function.arguments.size(); ++slot)
    function.arguments[slot].variable.slot = slot;
  declare_arguments(context);
  if (function.body) {
    Block& body = *function.body;
    check_statements(context, body.statements, Role::kLocal);
    if (function.result != kVoid && !always_leaves(body)) {
      context.source.fail_at(function.location, in_quotes(function.name),
                             " can reach its end without returning. Add a last return or reject.");
    }
  }
  function.frame_size = context.scope.frame_size();
}

}  // namespace mixwell::syntax
