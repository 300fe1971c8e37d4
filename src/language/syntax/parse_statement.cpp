#include <algorithm>
#include <array>
#include <utility>

#include "language/syntax/parser.h"
#include "language/syntax/words.h"

namespace mixwell::syntax {
namespace {

using Node = decltype(Statement::node);

void parse_statement(Tokens& tokens, std::vector<Statement>& statements);

// The body of a loop or a branch. A bare declaration gets a block, so that its names end there.
Statement parse_body(Tokens& tokens) {
  const Location location = tokens.peek().location;
  Block block;
  parse_statement(tokens, block.statements);
  Statement& first = block.statements.front();
  if (std::holds_alternative<Declaration>(first.node)) return {std::move(block), location};
  return std::move(first);
}

std::unique_ptr<Statement> parse_loop_body(Tokens& tokens) {
  return std::make_unique<Statement>(parse_body(tokens));
}

Expression parse_condition(Tokens& tokens) {
  tokens.expect("(");
  Expression condition = parse_expression(tokens);
  if (tokens.at("=")) tokens.fail_expecting("\")\"", " To compare, write \"==\".");
  tokens.expect(")");
  return condition;
}

// Each of these starts after its keyword.

Node parse_if(Tokens& tokens) {
  If chain;
  do {
    chain.conditions.push_back(parse_condition(tokens));
    chain.bodies.push_back(parse_body(tokens));
    if (!tokens.take_if("else")) return chain;
  } while (tokens.take_if("if"));
  chain.bodies.push_back(parse_body(tokens));
  return chain;
}

Node parse_for(Tokens& tokens) {
  tokens.expect("(");
  Variable variable = parse_variable(tokens, kInt);
  tokens.expect("in");
  Expression first = parse_expression(tokens);
  if (tokens.take_if(")"))
    return Foreach{std::move(variable), std::move(first), parse_loop_body(tokens)};
  tokens.expect(":");
  Expression last = parse_expression(tokens);
  tokens.expect(")");
  return For{std::move(variable), std::move(first), std::move(last), parse_loop_body(tokens)};
}

Node parse_while(Tokens& tokens) {
  Expression condition = parse_condition(tokens);
  return While{std::move(condition), parse_loop_body(tokens)};
}

template <class Jump>
Node parse_jump(Tokens& tokens) {
  tokens.expect(";");
  return Jump{};
}

Node parse_return(Tokens& tokens) {
  Return statement;
  if (!tokens.at(";")) statement.value = boxed(parse_expression(tokens));
  tokens.expect(";");
  return statement;
}

Expression parse_printed(Tokens& tokens) {
  if (tokens.peek().kind != TokenKind::kString) return parse_expression(tokens);
  const Token& token = tokens.take();
  Expression string;
  string.kind = ExpressionKind::kString;
  string.location = token.location;
  string.name = token.text.substr(1, token.text.size() - 2);
  return string;
}

template <PrintKind kKind>
Node parse_print(Tokens& tokens) {
  Print print{kKind, {}};
  tokens.expect("(");
  do {
    print.items.push_back(parse_printed(tokens));
  } while (tokens.take_if(","));
  tokens.expect(")");
  tokens.expect(";");
  return print;
}

Node parse_profile(Tokens& tokens) {
  tokens.expect("(");
  if (tokens.peek().kind != TokenKind::kString)
    tokens.fail_expecting("the profile's name in quotes");
  tokens.take();
  tokens.expect(")");
  return parse_block(tokens);
}

Node parse_increment(Tokens& tokens) {
  tokens.expect("+=");
  Increment increment{parse_expression(tokens)};
  tokens.expect(";");
  return increment;
}

Node refuse_jacobian(Tokens& tokens) {
  tokens.fail_here(R"("jacobian +=" is not supported. Use "target +=" in the model block.)");
}

Node parse_empty(Tokens& /*tokens*/) { return Block{}; }

std::unique_ptr<TruncationBound> parse_bound(Tokens& tokens) {
  const OptionalExpression value = parse_optional_expression(tokens);
  if (!value) return nullptr;
  return std::make_unique<TruncationBound>(TruncationBound{std::move(*value), {}, {}});
}

Tilde parse_tilde(Tokens& tokens, Expression variate) {
  Tilde tilde;
  tilde.density = parse_distribution(tokens, std::move(variate));
  if (tokens.at("T") && tokens.peek(1).text == "[") {
    tokens.take();
    tokens.take();
    tilde.lower = parse_bound(tokens);
    tokens.expect(",");
    tilde.upper = parse_bound(tokens);
    tokens.expect("]");
  }
  return tilde;
}

// kNone for a plain "=", and nothing if the symbol does not assign.
std::optional<Operator> assigning_operator(std::string_view symbol) {
  if (symbol == "=") return Operator::kNone;
  if (!symbol.ends_with('=')) return std::nullopt;
  // Comparisons such as "<=" never get here: the expression before has taken them.
  const OperatorSyntax* compound = find_operator(symbol.substr(0, symbol.size() - 1), false);
  if (compound == nullptr) return std::nullopt;
  return compound->op;
}

[[noreturn]] void fail_bare_expression(Tokens& tokens, const Expression& expression,
                                       std::size_t start) {
  const Expression* leftmost = &expression;
  for (; !leftmost->children.empty(); leftmost = &leftmost->children.front()) {
    refuse_arrow(tokens.source(), leftmost->location);
  }
  // As in "vectr[3] x".
  if (tokens.peek().kind == TokenKind::kName && leftmost->kind == ExpressionKind::kVariable &&
      (leftmost == &expression || expression.kind == ExpressionKind::kIndexed)) {
    tokens.reread(start, [](Tokens& word) -> int { fail_unknown_type(word); });
  }
  tokens.fail_expecting(R"("=" or "~")", " An expression alone is not a statement.");
}

// The statements that start with an expression.
Node parse_simple(Tokens& tokens) {
  const std::size_t start = tokens.position();
  Expression left = parse_expression(tokens);
  Node node;
  if (tokens.take_if("~")) {
    node = parse_tilde(tokens, std::move(left));
  } else if (const std::optional<Operator> op = assigning_operator(tokens.peek().text)) {
    tokens.take();
    node = Assignment{std::move(left), parse_expression(tokens), *op, {}};
  } else if (left.kind == ExpressionKind::kCall) {
    node = VoidCall{std::move(left)};
  } else {
    fail_bare_expression(tokens, left, start);
  }
  tokens.expect(";");
  return node;
}

struct Keyword {
  std::string_view word;
  Node (*parse)(Tokens&);
};

constexpr auto kKeywords = std::to_array<Keyword>({
    {"if", parse_if},
    {"for", parse_for},
    {"while", parse_while},
    {"break", parse_jump<Break>},
    {"continue", parse_jump<Continue>},
    {"return", parse_return},
    {"print", parse_print<PrintKind::kPrint>},
    {"reject", parse_print<PrintKind::kReject>},
    {"fatal_error", parse_print<PrintKind::kFatalError>},
    {"profile", parse_profile},
    {"target", parse_increment},
    {"jacobian", refuse_jacobian},
    {";", parse_empty},
});

// A brace opens a block, unless it opens the array of "{a, b} ~ ...".
bool at_block(const Tokens& tokens) {
  int depth = 0;
  for (std::size_t ahead = 0; depth <= kMaxNesting; ++ahead) {
    const Token& token = tokens.peek(ahead);
    if (token.text == "{") ++depth;
    if (token.text == "}") --depth;
    if (depth == 0) return ahead > 0 && tokens.peek(ahead + 1).text != "~";
    if (token.text == ";" || token.kind == TokenKind::kEnd) break;
  }
  return true;
}

Node parse_node(Tokens& tokens) {
  for (const Keyword& keyword : kKeywords) {
    if (tokens.take_if(keyword.word)) return keyword.parse(tokens);
  }
  return at_block(tokens) ? parse_block(tokens) : parse_simple(tokens);
}

void parse_statement(Tokens& tokens, std::vector<Statement>& statements) {
  const Tokens::Nested nested(tokens);
  if (at_declaration(tokens)) {
    parse_declarations(tokens, statements);
  } else {
    const Location location = tokens.peek().location;
    statements.push_back({parse_node(tokens), location});
  }
}

}  // namespace

Block parse_block(Tokens& tokens) {
  const Location opening = tokens.peek().location;
  tokens.expect("{");
  Block block;
  while (!tokens.take_if("}")) {
    if (tokens.at_end()) tokens.source().fail_at(opening, R"(This "{" is never closed.)");
    parse_statement(tokens, block.statements);
  }
  return block;
}

}  // namespace mixwell::syntax
