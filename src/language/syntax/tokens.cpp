#include "language/syntax/tokens.h"

#include <string>

#include "language/syntax/ast.h"
#include "language/syntax/words.h"

namespace mixwell::syntax {
namespace {

std::string mismatch(std::string_view expected, const Token& found) {
  return concat("Expected ", expected, ", but found ",
                found.kind == TokenKind::kEnd ? "the end of the text" : in_quotes(found.text), ".");
}

}  // namespace

Tokens::Nested::Nested(Tokens& tokens) : tokens_(tokens) {
  if (++tokens_.nesting_ <= kMaxNesting) return;
  tokens.fail_here(concat("This is nested more than ", kMaxNesting,
                          " levels deep. Move a part into a variable or a function."));
}

const Token& Tokens::take() {
  const Token& token = peek();
  ++position_;
  return token;
}

bool Tokens::take_if(std::string_view text) {
  if (!at(text)) return false;
  ++position_;
  return true;
}

void Tokens::expect(std::string_view text) {
  if (take_if(text)) return;
  if (text != ";") fail_expecting(in_quotes(text));
  // The next token is often lines below the place that lacks a semicolon.
  const Token& previous = tokens_[position_ - 1];
  source_.fail_at(previous.location + previous.text.size(), mismatch(in_quotes(text), peek()));
}

const Token& Tokens::take_new_name() {
  const std::string_view name = peek().text;
  if (peek().kind != TokenKind::kName) fail_expecting("a name");
  if (is_reserved(name))
    fail_here(concat(in_quotes(name), " is a reserved word. Choose another name."));
  if (name.ends_with("__")) fail_here("Names that end in two underscores are reserved.");
  if (is_unnormalized(name)) {
    fail_here(concat("A name cannot end in _lupdf or _lupmf. A function named ",
                     in_quotes(normalized(name)), " can be called in both ways."));
  }
  return take();
}

void Tokens::fail_here(std::string_view message) const {
  source_.fail_at(peek().location, message);
}

void Tokens::fail_expecting(std::string_view what, std::string_view advice) const {
  fail_here(concat(mismatch(what, peek()), advice));
}

// Without a limit, a long type with many names would make a tree of quadratic size.
void Tokens::count_reread(std::size_t count) {
  constexpr std::size_t kMaxReread = 250'000;
  reread_ += count;
  if (reread_ > kMaxReread)
    fail_here("Too many names share a long type. Declare an array instead.");
}

}  // namespace mixwell::syntax
