// Each operator's symbol, its place in the grammar and the built-in that it calls.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "language/syntax/ast.h"

namespace mixwell::syntax {

// From the loosest binding to the tightest.
enum class Precedence : std::uint8_t {
  kOr,
  kAnd,
  kEquality,
  kComparison,
  kSum,
  kProduct,
  kLeftDivision,
  kPrefix,
  kPower,  // the only one that groups from the right
  kPostfix,
};

struct OperatorSyntax {
  std::string_view symbol;
  Precedence precedence;
  Operator op;
  std::string_view function;
  ExpressionKind kind = ExpressionKind::kOperator;
};

inline constexpr auto kOperators = std::to_array<OperatorSyntax>({
    {"||", Precedence::kOr, Operator::kNone, "", ExpressionKind::kOr},
    {"&&", Precedence::kAnd, Operator::kNone, "", ExpressionKind::kAnd},
    {"==", Precedence::kEquality, Operator::kEqual, "logical_eq"},
    {"!=", Precedence::kEquality, Operator::kNotEqual, "logical_neq"},
    {"<", Precedence::kComparison, Operator::kLess, "logical_lt"},
    {"<=", Precedence::kComparison, Operator::kLessEqual, "logical_lte"},
    {">", Precedence::kComparison, Operator::kGreater, "logical_gt"},
    {">=", Precedence::kComparison, Operator::kGreaterEqual, "logical_gte"},
    {"+", Precedence::kSum, Operator::kAdd, "add"},
    {"-", Precedence::kSum, Operator::kSubtract, "subtract"},
    {"*", Precedence::kProduct, Operator::kMultiply, "multiply"},
    {"/", Precedence::kProduct, Operator::kDivide, "divide"},
    {"%", Precedence::kProduct, Operator::kModulus, "modulus"},
    {".*", Precedence::kProduct, Operator::kEltMultiply, "elt_multiply"},
    {"./", Precedence::kProduct, Operator::kEltDivide, "elt_divide"},
    {"%/%", Precedence::kLeftDivision, Operator::kIntDivide, "int_divide"},
    {"\\", Precedence::kLeftDivision, Operator::kLeftDivide, "mdivide_left"},
    {"-", Precedence::kPrefix, Operator::kMinus, "minus"},
    {"+", Precedence::kPrefix, Operator::kPlus, "plus"},
    {"!", Precedence::kPrefix, Operator::kNot, "logical_negation"},
    {"^", Precedence::kPower, Operator::kPower, "pow"},
    {".^", Precedence::kPower, Operator::kEltPower, "pow"},
    {"'", Precedence::kPostfix, Operator::kTranspose, "transpose"},
});

// The operator that a symbol stands for before an operand, or else after one. Null if none.
inline const OperatorSyntax* find_operator(std::string_view symbol, bool is_prefix) {
  for (const OperatorSyntax& row : kOperators) {
    if (row.symbol == symbol && (row.precedence == Precedence::kPrefix) == is_prefix) return &row;
  }
  return nullptr;
}

inline const OperatorSyntax& syntax_of(Operator op) {
  return *std::find_if(kOperators.begin(), kOperators.end(),
                       [op](const OperatorSyntax& row) { return row.op == op; });
}

}  // namespace mixwell::syntax
