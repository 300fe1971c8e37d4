#include "model/declaration_scanner.h"

#include <algorithm>
#include <utility>

#include "support/ascii.h"

namespace mixwell {
namespace {

bool continues_utf8(char c) { return (static_cast<unsigned char>(c) & 0xc0) == 0x80; }

using Kind = DeclarationScanner::Kind;

Kind kind_starting_with(char c) {
  if (is_letter(c)) return Kind::kName;
  return is_digit(c) || c == '.' ? Kind::kNumber : Kind::kSymbol;
}

// A number runs on through letters, so that a message can quote all of "1.5x".
bool continues(Kind kind, char previous, char c) {
  if (kind == Kind::kSymbol) return continues_utf8(c);
  if (is_letter(c) || is_digit(c) || c == '_') return true;
  const bool signs_exponent = (c == '+' || c == '-') && (previous == 'e' || previous == 'E');
  return kind == Kind::kNumber && (c == '.' || signs_exponent);
}

}  // namespace

std::string DeclarationScanner::Token::described() const {
  return kind == Kind::kEnd ? "the end of the text" : concat("\"", text, "\"");
}

DeclarationScanner::DeclarationScanner(std::string_view text) : text_(text), rest_(text) { take(); }

DeclarationScanner::Token DeclarationScanner::take() { return std::exchange(next_, scan()); }

bool DeclarationScanner::take_if(std::string_view text) {
  if (next_.text != text) return false;
  take();
  return true;
}

void DeclarationScanner::skip_spaces_and_comments() {
  while (!rest_.empty()) {
    if (is_space(rest_.front())) {
      rest_.remove_prefix(1);
    } else if (rest_.starts_with("//")) {
      rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
    } else if (rest_.starts_with("/*")) {
      const std::size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos) {
        fail_at({Kind::kSymbol, rest_}, "This comment never ends. Close it with \"*/\".");
      }
      rest_.remove_prefix(end + 2);
    } else {
      return;
    }
  }
}

DeclarationScanner::Token DeclarationScanner::scan() {
  skip_spaces_and_comments();
  if (rest_.empty()) return {Kind::kEnd, rest_};
  const Kind kind = kind_starting_with(rest_.front());
  std::size_t length = 1;
  while (length < rest_.size() && continues(kind, rest_[length - 1], rest_[length])) ++length;
  const Token token{kind, rest_.substr(0, length)};
  if (token.text == "#") fail_at(token, "Start a comment with \"//\", not \"#\".");
  rest_.remove_prefix(length);
  return token;
}

std::string DeclarationScanner::place_of(const Token& token) const {
  std::size_t line = 1;
  std::size_t column = 1;
  for (const char c : text_.substr(0, token.text.data() - text_.data())) {
    if (c == '\n') {
      ++line;
      column = 1;
    } else if (!continues_utf8(c)) {
      ++column;
    }
  }
  return concat("Line ", line, ", column ", column, " of the declarations");
}

}  // namespace mixwell
