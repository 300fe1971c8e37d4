// Stan's static rules. Each function completes a part of the tree, or fails at its first mistake.
#pragma once

#include <string_view>
#include <vector>

#include "language/syntax/ast.h"
#include "language/syntax/context.h"

namespace mixwell::syntax {

// check_expression.cpp
void check_expression(Context& context, Expression& expression);
// Unlike check_expression, allows a void result.
void check_call(Context& context, Expression& call);
// The call after `~`, which gets the suffix that suits its variate.
void check_distribution(Context& context, Expression& call);
// `what` starts the message, as in "A condition".
void check_int(Context& context, Expression& expression, std::string_view what);
std::vector<Type> types_of(const std::vector<Expression>& expressions);

// check_declaration.cpp
void check_declaration(Context& context, Declaration& declaration, Role role);
// Fails unless a value may be stored in a place of that type.
void require_assignable(const Context& context, Type value, Type place, Location location);

// check_statement.cpp
// Declarations among the statements themselves get `role`, and stay in the scope.
void check_statements(Context& context, std::vector<Statement>& statements, Role role);

// check_function.cpp
// Leaves one entry for each overload: its definition, or else its declaration.
void merge_forward_declarations(const Source& source, std::vector<Function>& functions);
// Brings the arguments of the context's function into its scope.
void declare_arguments(Context& context);
void check_function(Context& context, Function& function);

}  // namespace mixwell::syntax
