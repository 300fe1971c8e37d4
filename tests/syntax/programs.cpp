#include "syntax/programs.h"

#include <gtest/gtest.h>

#include <array>

#include "language/syntax/operators.h"

namespace mixwell::syntax {
namespace {

struct Entry {
  std::string_view name, signatures;
};

constexpr std::string_view kArithmetic = "int(int, int); elementwise(any, any)";
constexpr std::string_view kComparison = "int(real, real)";
constexpr std::string_view kLocationScale = "real(reals y | reals mu, reals sigma)";
constexpr std::string_view kCount = "real(ints n | reals lambda)";

constexpr auto kEntries = std::to_array<Entry>({
    {"add", kArithmetic},
    {"subtract", kArithmetic},
    {"elt_multiply", kArithmetic},
    {"elt_divide", kArithmetic},
    {"multiply",
     "int(int, int); real(real, real); vector(matrix, vector); real(row_vector, vector)"},
    {"divide", "int(int, int); real(real, real); matrix(real, matrix)"},
    {"mdivide_right", "row_vector(row_vector, matrix)"},
    {"mdivide_left", "vector(matrix, vector)"},
    {"int_divide", "int(int, int)"},
    {"modulus", "int(int, int)"},
    {"pow", "elementwise(any, any)"},
    {"logical_lt", kComparison},
    {"logical_lte", kComparison},
    {"logical_gt", kComparison},
    {"logical_gte", kComparison},
    {"logical_eq", kComparison},
    {"logical_neq", kComparison},
    {"logical_negation", "int(int)"},
    {"minus", "T(T)"},
    {"plus", "T(T)"},
    {"transpose", "row_vector(vector); vector(row_vector); matrix(matrix)"},
    {"exp", "elementwise(any)"},
    {"abs", "T(T)"},
    {"ldexp", "elementwise(any, any_int)"},
    {"choose", "elementwise_int(any_int, any_int)"},
    {"pi", "real()"},
    {"size", "int(any)"},
    {"sum", "real(array[] real or vector or matrix); int(array[] int)"},
    {"rep_array", "array[] T(T, int); array[,] T(T, int, int)"},
    {"append_array", "array[] T(array[] T, array[] T)"},
    {"normal_lpdf", kLocationScale},
    {"normal_lcdf", kLocationScale},
    {"normal_lccdf", kLocationScale},
    {"normal_rng", "reals(reals, reals)"},
    {"poisson_lpmf", kCount},
    {"poisson_lcdf", kCount},
    {"poisson_lccdf", kCount},
    {"poisson_rng", "ints(reals)"},
    {"std_normal_lpdf", "real(reals y |)"},
    {"multi_normal_rng", "vectors(vectors or row_vectors mu, matrix Sigma)"},
});

std::string shape(const Expression& node);

std::string shapes(const std::vector<Expression>& list) {
  std::string text;
  for (const Expression& item : list) text += concat(text.empty() ? "" : ", ", shape(item));
  return text;
}

std::string shapes(const std::vector<Index>& list) {
  std::string text;
  for (const auto& [kind, first, last] : list) {
    text += concat(text.empty() ? "" : ", ", first ? shape(*first) : "",
                   kind == IndexKind::kRange ? ":" : "", last ? shape(*last) : "");
  }
  return text;
}

std::string shape(const Expression& node) {
  const auto child = [&](std::size_t i) { return shape(node.children[i]); };
  const auto infix = [&](std::string_view symbol) {
    return concat("(", child(0), " ", symbol, " ", child(1), ")");
  };
  switch (node.kind) {
    case ExpressionKind::kLiteral: return concat(node.value);
    case ExpressionKind::kAnd: return infix("&&");
    case ExpressionKind::kOr: return infix("||");
    case ExpressionKind::kConditional:
      return concat("(", child(0), " ? ", child(1), " : ", child(2), ")");
    case ExpressionKind::kCall: return concat(node.name, "(", shapes(node.children), ")");
    case ExpressionKind::kIndexed: return concat(child(0), "[", shapes(node.indices), "]");
    case ExpressionKind::kArrayLiteral: return concat("{", shapes(node.children), "}");
    case ExpressionKind::kRowVectorLiteral: return concat("[", shapes(node.children), "]");
    case ExpressionKind::kMatrixLiteral: return concat("matrix[", shapes(node.children), "]");
    case ExpressionKind::kOperator: break;
    default: return node.name;
  }
  const std::string_view symbol = syntax_of(node.op).symbol;
  if (node.children.size() == 2) return infix(symbol);
  return node.op == Operator::kTranspose ? concat("(", child(0), "')")
                                         : concat("(", symbol, child(0), ")");
}

// Generated quantities allow _rng functions.
template <class Describe>
std::string describe(std::string_view expression, Describe description) {
  const Program program =
      read(concat(in_model(""), "generated quantities { print(", expression, "); }"));
  const Statement& statement = program.block(BlockKind::kGeneratedQuantities).statements.front();
  return description(std::get<Print>(statement.node).items.front());
}

void expect_error(std::string_view program, std::string_view expected) {
  const std::string message = error_of(program);
  // The quoted line must not be what matches.
  const std::string_view own =
      std::string_view(message).substr(0, message.rfind('\n', message.rfind('\n') - 1));
  EXPECT_NE(own.find(expected), std::string::npos)
      << program.substr(0, 400) << "\nwanted: " << expected << "\ngot: " << message;
}

}  // namespace

std::optional<Builtin> SmallLibrary::find(std::string_view name) const {
  requests.emplace_back(name);
  for (std::uint32_t i = 0; i < kEntries.size(); ++i) {
    if (kEntries[i].name == name) return Builtin{i, std::string(kEntries[i].signatures)};
  }
  return std::nullopt;
}

std::vector<std::string> SmallLibrary::names() const {
  std::vector<std::string> names;
  names.reserve(kEntries.size());
  for (const Entry& entry : kEntries) names.emplace_back(entry.name);
  return names;
}

Program read(std::string_view text) { return read_program(text, "m.stan", SmallLibrary()); }

std::string error_of(std::string_view text) {
  try {
    read(text);
    return "";
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), MW_ERROR_PROGRAM);
    return error.what();
  }
}

std::string builtin_name(Callee callee) {
  return std::string(callee.is_user ? "a user's function" : kEntries.at(callee.index).name);
}

std::string in_model(std::string_view statements) {
  return concat(
      "data { int i, j; real a, b, c; vector[2] v; row_vector[2] r; matrix[2, 2] m;\n"
      "array[2] int is; array[2] real as; array[2] vector[2] vs; array[2] matrix[2, 2] ms; }\n"
      "model {\n",
      statements, "\n}\n");
}

std::string type_of(std::string_view expression) {
  return describe(expression, [](const Expression& node) { return to_string(node.type); });
}

std::string shape_of(std::string_view expression) { return describe(expression, shape); }

void expect_each(std::string (*outcome)(std::string_view), std::initializer_list<Case> cases) {
  for (const auto& [input, expected] : cases) EXPECT_EQ(outcome(input), expected) << input;
}

void expect_accepted(std::initializer_list<std::string_view> programs) {
  for (const std::string_view program : programs) EXPECT_EQ(error_of(program), "");
}

void expect_refused(std::initializer_list<Case> programs) {
  for (const auto& [input, expected] : programs) expect_error(input, expected);
}

void expect_refused_in_model(std::initializer_list<Case> statements) {
  for (const auto& [input, expected] : statements) expect_error(in_model(input), expected);
}

}  // namespace mixwell::syntax
