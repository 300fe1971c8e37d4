#include "language/syntax/checker.h"
#include "model/type.h"

namespace mixwell::syntax {
namespace {

void refuse_draws(const Context& context, const Expression& size) {
  if (size.kind == ExpressionKind::kCall && size.name.ends_with("_rng")) {
    context.source.fail_at(size.location, "The size of a top-level variable cannot be random.");
  }
  for_each_part(size, [&](const Expression& part) { refuse_draws(context, part); });
}

void check_size(Context& context, Expression& size, Role role) {
  check_int(context, size, "A size");
  if (role != Role::kTopLevel) return;
  if (size.dependence != Dependence::kData) {
    context.source.fail_at(
        size.location,
        "The size of a top-level variable may depend only on data and transformed data.");
  }
  refuse_draws(context, size);
}

void check_constraint(Context& context, Expression& constraint, Type whole) {
  check_expression(context, constraint);
  const Type scalar = whole.element == Element::kInt ? kInt : kReal;
  if (converts(constraint.type, scalar) || converts(constraint.type, whole)) return;
  context.source.fail_at(constraint.location, "This constraint must have type ", to_string(scalar),
                         whole == scalar ? "" : concat(" or ", to_string(whole)), ", not ",
                         to_string(constraint.type), ".");
}

void check_placement(const Context& context, const Declaration& declaration, Role role) {
  const Variable& variable = declaration.variable;
  const auto refuse = [&](const auto&... message) {
    context.source.fail_at(variable.location, message...);
  };
  if (role == Role::kLocal) {
    if (declaration.keyword->is_structured()) {
      refuse("A local variable cannot be constrained. Write ",
             to_string(Type{variable.type.element}), " for ", declaration.keyword->name, ".");
    }
    if (declaration.lower || declaration.upper || declaration.offset || declaration.multiplier) {
      refuse("A local variable cannot be constrained. Remove the <...>.");
    }
    return;
  }
  const bool is_parameter = context.in(BlockKind::kParameters);
  if (variable.type.element == Element::kInt &&
      (is_parameter || context.in(BlockKind::kTransformedParameters))) {
    refuse("The ", block_name(context.block), " block cannot declare ints. ",
           is_parameter ? "Sum over a discrete unknown in the model block instead."
                        : "Declare it inside braces, or in another block.");
  }
  if (declaration.value && (is_parameter || context.in(BlockKind::kData))) {
    refuse("The ", block_name(context.block),
           " block cannot give values. Move this to transformed ", block_name(context.block), ".");
  }
}

Dependence dependence_of_variables(const Context& context) {
  if (context.in(BlockKind::kData) || context.in(BlockKind::kTransformedData))
    return Dependence::kData;
  return context.in(BlockKind::kGeneratedQuantities) ? Dependence::kNoGradient
                                                     : Dependence::kParameters;
}

}  // namespace

void check_declaration(Context& context, Declaration& declaration, Role role) {
  Variable& variable = declaration.variable;
  check_placement(context, declaration, role);
  for (Expression& size : declaration.array_sizes) check_size(context, size, role);
  for (Expression& size : declaration.element_sizes) check_size(context, size, role);
  for (Expression* constraint : {declaration.lower.get(), declaration.upper.get(),
                                 declaration.offset.get(), declaration.multiplier.get()}) {
    if (constraint != nullptr) check_constraint(context, *constraint, variable.type);
  }
  if (declaration.value) {
    check_expression(context, *declaration.value);
    require_assignable(context, declaration.value->type, variable.type,
                       declaration.value->location);
  }
  variable.slot =
      context.scope.declare({&variable, role, dependence_of_variables(context), context.block});
}

void require_assignable(const Context& context, Type value, Type place, Location location) {
  if (converts(value, place)) return;
  context.source.fail_at(location, "A value of type ", to_string(value),
                         " cannot be assigned to one of type ", to_string(place), ".");
}

}  // namespace mixwell::syntax
