#include <algorithm>
#include <iterator>
#include <utility>

#include "language/syntax/checker.h"

namespace mixwell::syntax {
namespace {

void require_int(const Context& context, const Expression& expression, std::string_view what) {
  if (expression.type == kInt) return;
  context.source.fail_at(expression.location, what, " must be an int, but this has type ",
                         to_string(expression.type), ".");
}

void require_target(const Context& context, std::string_view what, Location location) {
  if (context.may_use_target()) return;
  context.source.fail_at(location, what,
                         " may be called only in the model block, in transformed parameters and in "
                         "functions whose names end in _lp.");
}

// Comes before the arguments are checked, since those of a solver are not even variables.
void check_callee(Context& context, Expression& call) {
  const auto refuse = [&](std::string_view reason) {
    context.source.fail_at(call.location, in_quotes(call.name), reason);
  };
  if (is_unnormalized(call.name)) {
    if (!context.may_drop_constants()) {
      refuse(
          " may be called only in the model block and in functions whose names end in _lpdf, _lpmf "
          "or _lp.");
    }
    call.name = normalized(call.name);
  }
  if (!context.overloads.exists(call.name))
    context.overloads.fail_unknown_function(call.name, call.location);
  if (call.name.ends_with("_rng") && !context.may_draw()) {
    refuse(
        " may be called only in transformed data, in generated quantities and in functions whose "
        "names end in _rng.");
  }
  if (call.name.ends_with("_lp")) require_target(context, in_quotes(call.name), call.location);
  if (!is_probability(call.name)) {
    if (call.has_bar) refuse(" is not a probability function, so it takes a comma and no bar.");
  } else if (!call.has_bar && call.children.size() > 1) {
    refuse(" takes a bar after its first argument, as in f(y | a, b).");
  }
}

Type resolve_call(Context& context, Expression& call) {
  const auto [callee, result] =
      context.overloads.resolve(call.name, types_of(call.children), call.location);
  call.callee = callee;
  if (!callee.is_user || context.in(BlockKind::kGeneratedQuantities)) return result;
  const std::vector<Argument>& arguments = context.overloads.user_function(callee).arguments;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i].is_data || call.children[i].dependence != Dependence::kParameters) continue;
    context.source.fail_at(call.children[i].location, "The argument ",
                           in_quotes(arguments[i].variable.name), " of ", in_quotes(call.name),
                           " is marked as data, but this may depend on parameters.");
  }
  return result;
}

Type resolve_operator(Context& context, Expression& operation) {
  const auto [callee, result] =
      context.overloads.resolve(operation.op, types_of(operation.children), operation.location);
  operation.callee = callee;
  return result;
}

Type resolve_variable(const Context& context, Expression& use) {
  const Binding& binding = context.scope.find(use.name, use.location);
  use.slot = binding.variable->slot;
  use.dependence = binding.dependence;
  return binding.variable->type;
}

Type type_in_common(const Context& context, std::span<const Expression> values,
                    std::string_view what) {
  Type type = values.front().type;
  for (const Expression& value : values) {
    const std::optional<Type> common = common_type(type, value.type);
    if (!common) {
      context.source.fail_at(value.location, what, " must have one type, but these are ",
                             to_string(type), " and ", to_string(value.type), ".");
    }
    type = *common;
  }
  return type;
}

Type resolve_brackets(const Context& context, Expression& literal) {
  if (literal.children.empty()) return kRowVector;
  const Type type = type_in_common(context, literal.children, "The elements of [...]");
  if (type.is_scalar()) return kRowVector;
  if (type != kRowVector) {
    context.source.fail_at(
        literal.location,
        "The elements of [...] must be scalars or row vectors, but these have type ",
        to_string(type), ".");
  }
  literal.kind = ExpressionKind::kMatrixLiteral;
  return kMatrix;
}

void classify(const Context& context, Index& index) {
  if (index.kind == IndexKind::kRange) {
    if (index.first) require_int(context, *index.first, "The start of a range");
    if (index.last) require_int(context, *index.last, "The end of a range");
  } else if (index.first->type == Type{Element::kInt, 1}) {
    index.kind = IndexKind::kMulti;
  } else if (index.first->type != kInt) {
    context.source.fail_at(index.first->location,
                           "An index must be an int or an array[] int, but this has type ",
                           to_string(index.first->type), ".");
  }
}

bool is_single(const Index& index) { return index.kind == IndexKind::kSingle; }

Type resolve_indices(const Context& context, Expression& indexed) {
  const Type whole = indexed.children.front().type;
  std::vector<Index>& indices = indexed.indices;
  if (std::ssize(indices) > whole.rank()) {
    context.source.fail_at(indexed.location, "Too many indices: the type ", to_string(whole),
                           " takes ", whole.rank(), ", not ", indices.size(), ".");
  }
  Type part = whole;
  for (int i = 0; i < std::ssize(indices); ++i) {
    classify(context, indices[i]);
    if (!is_single(indices[i])) continue;
    if (i < whole.array_rank) {
      --part.array_rank;
    } else if (part.element == Element::kMatrix) {
      part.element = i == whole.array_rank ? Element::kRowVector : Element::kVector;
    } else {
      part.element = Element::kReal;
    }
  }
  return part;
}

// Turns x[i][j] into x[i, j], which keeps the inner node's id. After a range or a multiple index,
// the next index would count within the selection, so those stay apart.
bool fold_indices(Expression& outer) {
  Expression& inner = outer.children.front();
  if (inner.kind != ExpressionKind::kIndexed ||
      !std::all_of(inner.indices.begin(), inner.indices.end(), is_single))
    return false;
  outer.indices.insert(outer.indices.begin(), std::make_move_iterator(inner.indices.begin()),
                       std::make_move_iterator(inner.indices.end()));
  outer.id = inner.id;
  outer.children = std::exchange(inner.children, {});
  return true;
}

Type resolve(Context& context, Expression& node) {
  switch (node.kind) {
    case ExpressionKind::kVariable: return resolve_variable(context, node);
    case ExpressionKind::kOperator: return resolve_operator(context, node);
    case ExpressionKind::kCall: return resolve_call(context, node);
    case ExpressionKind::kIndexed: return resolve_indices(context, node);
    case ExpressionKind::kRowVectorLiteral:
    case ExpressionKind::kMatrixLiteral: return resolve_brackets(context, node);
    case ExpressionKind::kAnd:
    case ExpressionKind::kOr:
      for (const Expression& side : node.children)
        require_int(context, side, "Each side of && and ||");
      return kInt;
    case ExpressionKind::kConditional:
      require_int(context, node.children.front(), "A condition");
      return type_in_common(context, std::span(node.children).subspan(1), "The branches of ?:");
    case ExpressionKind::kTarget:
      require_target(context, "target()", node.location);
      node.dependence = Dependence::kParameters;
      return kReal;
    case ExpressionKind::kArrayLiteral: {
      const Type element = type_in_common(context, node.children, "The elements of {...}");
      return {element.element, element.array_rank + 1};
    }
    case ExpressionKind::kLiteral:
    case ExpressionKind::kString: break;
  }
  return node.type;
}

// Given its checked parts. Not inlined, so that its locals stay out of the recursion's frames.
[[gnu::noinline]] void complete(Context& context, Expression& node) {
  for_each_part(node, [&](const Expression& part) {
    node.dependence = std::max(node.dependence, part.dependence);
  });
  node.type = resolve(context, node);
  if (node.type.array_rank > kMaxArrayRank)
    context.source.fail_at(node.location, too_many_array_indices());
  if (node.type.element == Element::kInt)
    node.dependence = std::min(node.dependence, Dependence::kNoGradient);
  if (node.kind != ExpressionKind::kIndexed || !fold_indices(node)) node.id = context.next_id++;
}

void check_parts(Context& context, Expression& node) {
  for_each_part(node, [&](Expression& part) { check_expression(context, part); });
}

[[noreturn, gnu::noinline]] void fail_void(const Context& context, const Expression& call) {
  context.source.fail_at(call.location, in_quotes(call.name),
                         " returns nothing, so it has no value to use.");
}

}  // namespace

void check_expression(Context& context, Expression& expression) {
  if (expression.kind == ExpressionKind::kCall) {
    check_call(context, expression);
    if (expression.type == kVoid) fail_void(context, expression);
  } else {
    check_parts(context, expression);
    complete(context, expression);
  }
}

[[gnu::noinline]] void check_call(Context& context, Expression& call) {
  check_callee(context, call);
  check_parts(context, call);
  complete(context, call);
}

void check_distribution(Context& context, Expression& call) {
  std::string density = concat(call.name, "_lpdf");
  std::string mass = concat(call.name, "_lpmf");
  const bool has_density = context.overloads.exists(density);
  const bool has_mass = context.overloads.exists(mass);
  if (!has_density && !has_mass)
    context.overloads.fail_unknown_distribution(call.name, call.location);
  check_parts(context, call);
  const bool is_int = call.children.front().type.element == Element::kInt;
  call.name = std::move(has_mass && (is_int || !has_density) ? mass : density);
  complete(context, call);
}

void check_int(Context& context, Expression& expression, std::string_view what) {
  check_expression(context, expression);
  require_int(context, expression, what);
}

std::vector<Type> types_of(const std::vector<Expression>& expressions) {
  std::vector<Type> types;
  types.reserve(expressions.size());
  for (const Expression& expression : expressions) types.push_back(expression.type);
  return types;
}

}  // namespace mixwell::syntax
