// The statements that add to the log density.
#include <algorithm>
#include <cmath>
#include <limits>

#include "language/library/families.h"
#include "language/library/library.h"
#include "language/run/evaluator.h"
#include "model/declaration.h"

namespace mixwell::language {
namespace {

using graph::Subsite;
using syntax::Expression;
using syntax::ExpressionKind;
using syntax::Statement;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

}  // namespace

void Evaluator::add_to_target(Real term, syntax::NodeId id) {
  const Subsite subsite(tracer_, id);
  target_ = target_ + graph::select(tracer_.guard, term, 0);
}

void Evaluator::execute(const syntax::Increment& increment, const Statement& at) {
  const Expression& expression = increment.value;
  if (expression.kind == ExpressionKind::kCall && expression.type.is_scalar()) {
    return add_to_target(observed(expression, arguments_of(expression)), at.id);
  }
  const Value terms = value(expression);
  const Subsite subsite(tracer_, at.id);
  add_to_target(terms.rank() == 0 ? terms[0] : graph::sum(terms.strided()), at.id);
}

void Evaluator::execute(const syntax::Tilde& tilde, const Statement& at) {
  const Call call = arguments_of(tilde.density);
  add_to_target(observed(tilde.density, call), at.id);
  if (!tilde.lower && !tilde.upper) return;
  const Subsite subsite(tracer_, at.id);
  add_to_target(truncation(tilde, call), at.id);
}

// A call that goes straight into the log density, where an impossible observation would reject
// every point. That is better said now, by name.
Real Evaluator::observed(const Expression& density, const Call& call) {
  const distributions::Family* family =
      density.callee.is_user ? nullptr : family_of_density(density.callee.index);
  if (family != nullptr && tracer_.mode() == graph::TraceMode::kDensity &&
      tracer_.guard.is_constant()) {
    if (const auto impossible = find_impossible(*family, call.as_arguments(density.type))) {
      const Value& variate = call.values[0];
      fail(MW_ERROR_DATA,
           program_.tree->source.annotate(
               density.children[0].location,
               concat(element_name(density.children[0], variate, impossible->index), " is ",
                      variate[impossible->index].stored(), ", but ", impossible->reason, ".")));
    }
  }
  return located(density.location,
                 [&] { return invoke(density.callee, call, density.type, density.id)[0]; });
}

std::string Evaluator::element_name(const Expression& expression, const Value& whole,
                                    std::size_t element) {
  const Sizes& sizes = whole.sizes();
  if (expression.kind == ExpressionKind::kVariable)
    return indexed_name(expression.name, {sizes.data(), sizes.size()}, element);
  if (expression.kind != ExpressionKind::kIndexed ||
      expression.children[0].kind != ExpressionKind::kVariable) {
    return sizes.empty() ? "The variate" : concat("Element ", element + 1, " of the variate");
  }
  // Indexing an array of positions the same way says where the element came from.
  const Expression& array = expression.children[0];
  const Sizes& all = active_->variables[array.slot].value.sizes();
  Selection selection(all, array.name);
  pick(selection, expression);
  const Real position =
      selection.read(generate(all, [](std::size_t i) { return static_cast<double>(i); }))[element];
  return indexed_name(array.name, {all.data(), all.size()}, known_size(position));
}

Real Evaluator::truncation(const syntax::Tilde& tilde, const Call& call) {
  const Real lower = tilde.lower ? scalar(tilde.lower->value) : -kInfinity;
  const Real upper = tilde.upper ? scalar(tilde.upper->value) : kInfinity;
  const Value& variate = call.values[0];
  const Value outside = generate(variate.sizes(), [&](std::size_t i) {
    return graph::either(tilde.lower ? variate[i] < lower : 0,
                         tilde.upper ? variate[i] > upper : 0);
  });
  const Real any_outside = graph::sum(outside.strided());
  if (any_outside.is_constant() && !any_outside.is(0)) return -kInfinity;

  // The mass that is cut off lies below the lowest value that a discrete variate may take.
  const Real below = tilde.is_discrete ? lower - 1 : lower;
  const std::span<const Value> values = call.as_arguments(syntax::kReal).values;
  const bool is_user = tilde.density.callee.is_user;
  const std::size_t count = is_user ? variate.size() : term_count(values, tilde.density.name);
  const bool varies = !is_user && std::any_of(values.begin() + 1, values.end(),
                                              [](const Value& x) { return x.rank() > 0; });
  const Value masses = generate({varies || count == 0 ? count : 1}, [&](std::size_t i) {
    Call one = call;
    for (std::size_t k = 1; varies && k < values.size(); ++k) one.values[k] = values[k][i];
    return log_mass(tilde, std::move(one), below, upper);
  });
  const Real total = graph::sum(masses.strided()) * (varies ? 1 : static_cast<double>(count));
  return graph::select(any_outside, -kInfinity, -total);
}

// Of the values above `lower` and up to `upper`.
Real Evaluator::log_mass(const syntax::Tilde& tilde, Call call, Real lower, Real upper) {
  syntax::NodeId site = 0;
  const auto tail = [&](syntax::Callee callee, Real bound) {
    call.values[0] = bound;
    return invoke(callee, call, syntax::kReal, site++)[0];
  };
  if (!tilde.upper) return tail(tilde.lower->lccdf, lower);
  const Real up_to_upper = tail(tilde.upper->lcdf, upper);
  if (!tilde.lower) return up_to_upper;
  const Real up_to_lower = tail(tilde.lower->lcdf, lower);
  const Real from_below = graph::apply("log_diff_exp", {up_to_upper, up_to_lower});
  if (tilde.density.callee.is_user) return from_below;
  // Far out in the upper tail both CDFs round to 1, and only their complements differ.
  const Real from_above = graph::apply(
      "log_diff_exp", {tail(tilde.lower->lccdf, lower), tail(tilde.upper->lccdf, upper)});
  return graph::select(up_to_lower < std::log(0.5), from_below, from_above);
}

}  // namespace mixwell::language
