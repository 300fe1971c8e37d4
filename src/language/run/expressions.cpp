#include <algorithm>
#include <utility>

#include "language/library/library.h"
#include "language/library/operators.h"
#include "language/run/evaluator.h"

namespace mixwell::language {

using graph::Subsite;
using syntax::Expression;
using syntax::ExpressionKind;
using syntax::IndexKind;

// Scalars take this way round the making of Values, since loops consist of little else.
Real Evaluator::scalar(const Expression& expression) {
  const std::vector<Expression>& children = expression.children;
  switch (expression.kind) {
    case ExpressionKind::kLiteral: return expression.value;
    case ExpressionKind::kVariable: {
      const Real held = active_->variables[expression.slot].value[0];
      return held.is_constant() || expression.type != syntax::kInt ? held
                                                                   : tracer_.where_guarded(held);
    }
    case ExpressionKind::kTarget: return target_;
    case ExpressionKind::kAnd:
    case ExpressionKind::kOr: return logical(expression);
    case ExpressionKind::kOperator: {
      if (!children.front().type.is_scalar()) break;
      const Real a = scalar(children.front());
      const Real b = children.size() > 1 ? scalar(children.back()) : a;
      const Subsite subsite(tracer_, expression.id);
      // A count divided by a constant must come out exact, which a product with its reciprocal does
      // not.
      if (expression.op == syntax::Operator::kDivide && !a.is_constant() &&
          children[0].type == syntax::kInt && expression.type != syntax::kInt) {
        return graph::apply("divide", {a, b});
      }
      return operate(expression.op, a, b, expression.type == syntax::kInt);
    }
    case ExpressionKind::kIndexed: {
      if (children[0].kind != ExpressionKind::kVariable) break;
      const Value& array = active_->variables[children[0].slot].value;
      const std::size_t at = position(array, expression);
      if (const graph::Strided elements = array.strided();
          elements.lasting && expression.type == syntax::kReal) {
        tracer_.last_read = elements.data + at * elements.stride;
      }
      return array[at];
    }
    default: break;
  }
  return compound(expression)[0];
}

Value Evaluator::value(const Expression& expression) {
  return expression.type.is_scalar() ? Value(scalar(expression)) : compound(expression);
}

Value Evaluator::compound(const Expression& expression) {
  switch (expression.kind) {
    case ExpressionKind::kVariable: return active_->variables[expression.slot].value;
    case ExpressionKind::kOperator:
    case ExpressionKind::kCall: {
      if (std::optional<Value> product = regrouped_product(expression)) return *product;
      const Call call = arguments_of(expression);
      return located(expression.location, [&] {
        return invoke(expression.callee, call, expression.type, expression.id);
      });
    }
    case ExpressionKind::kConditional: return conditional(expression);
    case ExpressionKind::kIndexed: return indexed(expression);
    default: return literal_container(expression);
  }
}

// s * X * v as s * (X * v), which leaves a matrix of data where it is.
std::optional<Value> Evaluator::regrouped_product(const Expression& product) {
  if (product.op != syntax::Operator::kMultiply || product.type != syntax::kVector)
    return std::nullopt;
  const Expression& left = product.children[0];
  if (left.op != syntax::Operator::kMultiply || left.type != syntax::kMatrix ||
      !left.children[0].type.is_scalar())
    return std::nullopt;
  Call call = arguments_of(left);
  const Call inner = {{call.values[1], value(product.children[1])},
                      {syntax::kMatrix, syntax::kVector}};
  return located(product.location, [&] {
    call.values[1] = invoke(product.callee, inner, syntax::kVector, left.id);
    call.types[1] = syntax::kVector;
    return invoke(product.callee, call, syntax::kVector, product.id);
  });
}

Real Evaluator::logical(const Expression& expression) {
  const bool is_and = expression.kind == ExpressionKind::kAnd;
  const Real left = scalar(expression.children[0]);
  const Subsite subsite(tracer_, expression.id);
  const Real undecided = is_and ? left : !left;
  Real right = 0;
  under(undecided, expression.location, [&] { right = scalar(expression.children[1]); });
  return is_and ? graph::both(left, right) : graph::either(left, right);
}

Value Evaluator::conditional(const Expression& expression) {
  const std::vector<Expression>& parts = expression.children;
  const Real condition = scalar(parts[0]);
  if (condition.is_constant()) return value(parts[condition.is(0) ? 2 : 1]);
  const Subsite subsite(tracer_, expression.id);
  std::optional<Value> if_true;
  std::optional<Value> if_false;
  under(condition, expression.location, [&] { if_true = value(parts[1]); });
  under(!condition, expression.location, [&] { if_false = value(parts[2]); });
  if (if_true && if_false) return chosen(condition, *if_true, *if_false);
  if (!if_true && !if_false) graph::reject("both sides of the condition fail");
  return if_true ? *if_true : *if_false;
}

Value Evaluator::chosen(Real condition, const Value& if_true, const Value& if_false) {
  if (if_true.sizes() != if_false.sizes()) throw graph::Untraceable{"a size"};
  return generate(if_true.sizes(),
                  [&](std::size_t i) { return graph::select(condition, if_true[i], if_false[i]); });
}

Value Evaluator::literal_container(const Expression& expression) {
  if (expression.children.empty()) return Value(Sizes{0});
  const Values items = arguments_of(expression).values;
  return stack({items.data(), items.size()});
}

Value Evaluator::indexed(const Expression& expression) {
  const Expression& array = expression.children[0];
  const Value whole = value(array);
  Selection selection(whole.sizes(),
                      array.kind == ExpressionKind::kVariable ? std::string_view(array.name) : "");
  pick(selection, expression);
  return selection.read(whole);
}

// For single indices that reach one element.
std::size_t Evaluator::position(const Value& in, const Expression& indexed) {
  std::size_t at = 0;
  std::size_t stride = 1;
  for (std::size_t d = 0; d < indexed.indices.size(); stride *= in.sizes()[d++]) {
    at += stride *
          checked_index(scalar(*indexed.indices[d].first), in.sizes()[d], indexed.children[0].name);
  }
  return at;
}

void Evaluator::pick(Selection& selection, const Expression& indexed) {
  for (const syntax::Index& index : indexed.indices) {
    if (index.kind == IndexKind::kSingle) {
      selection.pick_one(scalar(*index.first));
    } else if (index.kind == IndexKind::kMulti) {
      selection.pick_list(value(*index.first));
    } else {
      const Real first = index.first ? scalar(*index.first) : 1;
      selection.pick_range(
          first, index.last ? scalar(*index.last) : static_cast<double>(selection.next_size()));
    }
  }
}

Evaluator::Call Evaluator::arguments_of(const Expression& call) {
  Call arguments;
  for (const Expression& child : call.children) {
    arguments.values.push_back(value(child));
    arguments.types.push_back(child.type);
  }
  return arguments;
}

Value Evaluator::invoke(syntax::Callee callee, const Call& call, syntax::Type result,
                        syntax::NodeId id) {
  const Subsite subsite(tracer_, id);
  const Arguments arguments = call.as_arguments(result);
  return callee.is_user ? call_function(callee.index, arguments.values)
                        : call_builtin(callee.index, arguments);
}

Value Evaluator::call_function(std::uint32_t index, std::span<const Value> arguments) {
  constexpr std::size_t kStackAllowance = 1 << 21;
  const syntax::Function& function = program_.tree->functions[index];
  if (stack_position() + kStackAllowance < stack_start_) {
    if (!tracer_.guard.is_constant()) throw graph::Untraceable{"the depth of a recursion"};
    fault("the calls of ", function.name,
          " are nested too deeply. Check that the recursion ends, or use a loop");
  }
  Frame frame(function.frame_size);
  for (std::size_t k = 0; k < arguments.size(); ++k) frame[k].value = arguments[k];
  Activation activation{frame};
  const Scoped<Activation*> inside(active_, &activation);
  const Scoped<Real> guard(tracer_.guard, tracer_.guard);

  if (!function.body) {
    const External& external = program_.externals[index];
    Sizes sizes;
    for (const Expression& size : *external.result_sizes) sizes.push_back(known_size(scalar(size)));
    const bool has_nodes = !std::all_of(arguments.begin(), arguments.end(),
                                        [](const Value& x) { return x.is_constant(); });
    const bool real_result = function.result.element > syntax::Element::kInt;
    if (has_nodes && real_result && (external.callback.flags & MW_HAS_GRADIENT) == 0)
      lacks_gradient_ = true;
    if (const Real survivors = tracer_.survivors.value_or(1); !survivors.is_constant()) {
      tracer_.guard = graph::both(tracer_.guard, survivors);
    }
    return call_external(function, external.callback, arguments, std::move(sizes));
  }
  execute_all(function.body->statements);
  if (!activation.result && function.result != syntax::kVoid)
    graph::reject("every path through ", function.name, " fails");
  return activation.result.value_or(Value());
}

}  // namespace mixwell::language
