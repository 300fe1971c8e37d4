// The grammar, by recursive descent. Each function takes one construct from the tokens.
#pragma once

#include <vector>

#include "language/syntax/ast.h"
#include "language/syntax/operators.h"
#include "language/syntax/tokens.h"

namespace mixwell::syntax {

// parse_expression.cpp
Expression parse_expression(Tokens& tokens);
// Stops before any operator that binds more loosely than `loosest`.
Expression parse_operators(Tokens& tokens, Precedence loosest);
// One or more, with commas between.
std::vector<Expression> parse_expression_list(Tokens& tokens);
// The `f(a, b)` of `variate ~ f(a, b)`, as the call f(variate | a, b).
Expression parse_distribution(Tokens& tokens, Expression variate);
// Null if the next token is a comma or a closing square bracket.
OptionalExpression parse_optional_expression(Tokens& tokens);
OptionalExpression boxed(Expression expression);

// parse_declaration.cpp
bool at_declaration(const Tokens& tokens);
// Appends one statement for each name.
void parse_declarations(Tokens& tokens, std::vector<Statement>& statements);
// The number of indices in `array[,]`, or 0 if the next token is not `array`.
int parse_array_rank(Tokens& tokens);
// A function's result or argument: no sizes and no constraints.
Type parse_unsized_type(Tokens& tokens);
Variable parse_variable(Tokens& tokens, Type type);
[[noreturn]] void fail_unknown_type(const Tokens& tokens);
// Fails if the old assignment `<-` is here.
void refuse_arrow(const Source& source, Location location);

// parse_statement.cpp
Block parse_block(Tokens& tokens);

// parse_program.cpp
// Fills the functions as written, forward declarations too, and the blocks' statements.
void parse_program(Program& program);

}  // namespace mixwell::syntax
