#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "language/syntax/parser.h"
#include "language/syntax/words.h"

// Nodes are built in place, through references, so that each level of nesting takes little stack.

namespace mixwell::syntax {
namespace {

void read_expression(Tokens& tokens, Expression& out);
void read_operators(Tokens& tokens, Precedence loosest, Expression& out);

void start(Expression& node, ExpressionKind kind, const Token& token) {
  node.kind = kind;
  node.location = token.location;
}

// Puts a new node in the place of `node`, which becomes its first child.
void wrap(Expression& node, ExpressionKind kind, const Token& token) {
  std::vector<Expression> children;
  children.reserve(2);
  children.push_back(std::exchange(node, {}));
  node.children = std::move(children);
  start(node, kind, token);
}

// Call when a node has all its parts.
void measure(const Tokens& tokens, Expression& node) {
  std::uint16_t below = 0;
  for_each_part(node, [&](const Expression& part) { below = std::max(below, part.height); });
  if (below >= kMaxHeight) {
    tokens.source().fail_at(node.location, "This expression chains more than ", kMaxHeight,
                            " operations. Split it over several statements.");
  }
  node.height = below + 1;
}

void read_list(Tokens& tokens, std::vector<Expression>& list) {
  do {
    read_expression(tokens, list.emplace_back());
  } while (tokens.take_if(","));
}

void read_number(Tokens& tokens, Expression& out) {
  std::string digits(tokens.peek().text);
  std::erase(digits, '_');
  const bool fits =
      std::from_chars(digits.data(), digits.data() + digits.size(), out.value).ec == std::errc();
  out.type = tokens.peek().kind == TokenKind::kIntNumber ? kInt : kReal;
  if (out.type == kInt && (!fits || out.value > std::numeric_limits<std::int32_t>::max())) {
    tokens.fail_here("An int cannot be larger than 2147483647. For a real, add \".0\".");
  }
  if (!fits) tokens.fail_here("This number is too large or too small for a real.");
  start(out, ExpressionKind::kLiteral, tokens.take());
}

void read_arguments(Tokens& tokens, Expression& call) {
  if (tokens.take_if(")")) return;
  read_expression(tokens, call.children.emplace_back());
  call.has_bar = tokens.take_if("|");
  if (call.has_bar ? !tokens.at(")") : tokens.take_if(",")) read_list(tokens, call.children);
  if (!tokens.take_if(")")) tokens.fail_expecting("\",\" or \")\"");
}

void read_named(Tokens& tokens, Expression& out) {
  if (tokens.at("target") && tokens.peek(1).text == "(") {
    start(out, ExpressionKind::kTarget, tokens.take());
    tokens.take();
    tokens.expect(")");
    return;
  }
  if (tokens.at("target"))
    tokens.fail_here("Read the target as \"target()\", and change it with \"target +=\".");
  if (is_reserved(tokens.peek().text)) tokens.fail_expecting("an expression");
  out.name = tokens.peek().text;
  start(out, ExpressionKind::kVariable, tokens.take());
  if (!tokens.take_if("(")) return;
  out.kind = ExpressionKind::kCall;
  read_arguments(tokens, out);
}

void read_primary(Tokens& tokens, Expression& out) {
  const TokenKind kind = tokens.peek().kind;
  if (kind == TokenKind::kIntNumber || kind == TokenKind::kRealNumber) {
    read_number(tokens, out);
  } else if (kind == TokenKind::kName) {
    read_named(tokens, out);
  } else if (tokens.take_if("(")) {
    read_expression(tokens, out);
    if (tokens.at(",")) tokens.fail_here("Tuples are not supported.");
    tokens.expect(")");
    return;
  } else if (tokens.at("{")) {
    start(out, ExpressionKind::kArrayLiteral, tokens.take());
    read_list(tokens, out.children);
    tokens.expect("}");
  } else if (tokens.at("[")) {
    start(out, ExpressionKind::kRowVectorLiteral, tokens.take());
    if (!tokens.at("]")) read_list(tokens, out.children);
    tokens.expect("]");
  } else {
    tokens.fail_expecting("an expression");
  }
  measure(tokens, out);
}

// The checker tells single indices from multiple ones, by their types.
void read_indices(Tokens& tokens, std::vector<Index>& indices) {
  do {
    Index& index = indices.emplace_back();
    if (!tokens.at(":")) index.first = parse_optional_expression(tokens);
    const bool has_colon = tokens.take_if(":");
    if (has_colon) index.last = parse_optional_expression(tokens);
    if (has_colon || !index.first) index.kind = IndexKind::kRange;
  } while (tokens.take_if(","));
  tokens.expect("]");
}

void read_operand(Tokens& tokens, Expression& out) {
  const OperatorSyntax* prefix = find_operator(tokens.peek().text, true);
  if (prefix == nullptr) {
    read_primary(tokens, out);
    return;
  }
  const Tokens::Nested nested(tokens);
  start(out, ExpressionKind::kOperator, tokens.take());
  out.op = prefix->op;
  read_operators(tokens, Precedence::kPrefix, out.children.emplace_back());
  measure(tokens, out);
}

void read_operators(Tokens& tokens, Precedence loosest, Expression& out) {
  read_operand(tokens, out);
  while (true) {
    if (tokens.at("[")) {
      wrap(out, ExpressionKind::kIndexed, tokens.take());
      read_indices(tokens, out.indices);
    } else {
      const OperatorSyntax* next = find_operator(tokens.peek().text, false);
      if (next == nullptr || next->precedence < loosest) return;
      wrap(out, next->kind, tokens.take());
      out.op = next->op;
      if (next->precedence == Precedence::kPower) {
        const Tokens::Nested nested(tokens);
        read_operators(tokens, Precedence::kPower, out.children.emplace_back());
      } else if (next->precedence != Precedence::kPostfix) {
        const auto tighter = static_cast<Precedence>(static_cast<int>(next->precedence) + 1);
        read_operators(tokens, tighter, out.children.emplace_back());
      }
    }
    measure(tokens, out);
  }
}

void read_expression(Tokens& tokens, Expression& out) {
  const Tokens::Nested nested(tokens);
  read_operators(tokens, Precedence::kOr, out);
  if (!tokens.at("?")) return;
  wrap(out, ExpressionKind::kConditional, tokens.take());
  read_expression(tokens, out.children.emplace_back());
  tokens.expect(":");
  read_expression(tokens, out.children.emplace_back());
  measure(tokens, out);
}

}  // namespace

Expression parse_expression(Tokens& tokens) {
  Expression expression;
  read_expression(tokens, expression);
  return expression;
}

Expression parse_operators(Tokens& tokens, Precedence loosest) {
  Expression expression;
  read_operators(tokens, loosest, expression);
  return expression;
}

std::vector<Expression> parse_expression_list(Tokens& tokens) {
  std::vector<Expression> list;
  read_list(tokens, list);
  return list;
}

Expression parse_distribution(Tokens& tokens, Expression variate) {
  if (tokens.peek().kind != TokenKind::kName) tokens.fail_expecting("a distribution");
  const Token& name = tokens.take();
  Expression call = std::move(variate);
  wrap(call, ExpressionKind::kCall, name);
  call.name = name.text;
  call.has_bar = true;
  tokens.expect("(");
  if (!tokens.at(")")) read_list(tokens, call.children);
  tokens.expect(")");
  measure(tokens, call);
  return call;
}

OptionalExpression parse_optional_expression(Tokens& tokens) {
  if (tokens.at(",") || tokens.at("]")) return nullptr;
  return boxed(parse_expression(tokens));
}

OptionalExpression boxed(Expression expression) {
  return std::make_unique<Expression>(std::move(expression));
}

}  // namespace mixwell::syntax
