#include "language/syntax/lexer.h"

#include <algorithm>
#include <array>
#include <string>

#include "language/syntax/utf8.h"
#include "support/ascii.h"

namespace mixwell::syntax {
namespace {

// Longest first.
constexpr auto kLongSymbols =
    std::to_array<std::string_view>({"%/%", ".*=", "./=", ".*", "./", ".^",
                                     "+=", "-=", "*=", "/=", "<=", ">=", "==", "!=", "&&", "||"});
constexpr std::string_view kShortSymbols = "(){}[]<>,;|?:!-+^'*/%\\~=";

// What word processors and web pages put in the place of plain characters.
struct Lookalike {
  char32_t first, last;
  std::string_view name, plain;
};

constexpr auto kLookalikes = std::to_array<Lookalike>({
    {0x00a0, 0x00a0, "a no-break space", "a plain space"},
    {0x00d7, 0x00d7, "a multiplication sign", "*"},
    {0x02dc, 0x02dc, "a small tilde", "~"},
    {0x2000, 0x200b, "a typographic space", "a plain space"},
    {0x2010, 0x2015, "a typographic dash", "-"},
    {0x2018, 0x2019, "a curly quote", "'"},
    {0x201c, 0x201e, "a curly quote", "\""},
    {0x202f, 0x202f, "a no-break space", "a plain space"},
    {0x2212, 0x2212, "a Unicode minus sign", "-"},
    {0x223c, 0x223c, "a Unicode tilde", "~"},
});

std::string code_point(char32_t code) {
  std::string digits;
  for (; code != 0 || digits.size() < 4; code /= 16) {
    digits.insert(digits.begin(), "0123456789ABCDEF"[code % 16]);
  }
  return concat("U+", digits);
}

std::string complaint_about(std::string_view rest) {
  if (rest.starts_with("#include")) return "#include is not supported. Paste the file's text here.";
  if (rest.starts_with('#')) return R"(Start a comment with "//", not "#".)";
  const char32_t code = first_character(rest).code;
  for (const Lookalike& lookalike : kLookalikes) {
    if (code < lookalike.first || code > lookalike.last) continue;
    return concat("This is ", lookalike.name, " (", code_point(code), "). Write ", lookalike.plain,
                  " instead.");
  }
  if (code == Character::kInvalid) return "This byte is not UTF-8. Save the text as UTF-8.";
  if (code < ' ' || code > '~') {
    return concat("The character ", code_point(code), " may appear only in comments and strings.");
  }
  return concat("The character \"", rest.substr(0, 1), "\" has no meaning here.");
}

bool continues_name(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

class Lexer {
 public:
  explicit Lexer(const Source& source) : source_(source), text_(source.text()) {}

  Token next() {
    skip_spaces_and_comments();
    const Location start = at_;
    const TokenKind kind = scan();
    return {kind, start, text_.substr(start, at_ - start)};
  }

 private:
  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  void skip_spaces_and_comments() {
    while (true) {
      if (is_space(peek())) {
        ++at_;
      } else if (peek() == '/' && peek(1) == '/') {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      } else if (peek() == '/' && peek(1) == '*') {
        const std::size_t end = text_.find("*/", at_ + 2);
        if (end == std::string_view::npos) {
          source_.fail_at(at_, "This comment never ends. Close it with \"*/\".");
        }
        at_ = end + 2;
      } else {
        return;
      }
    }
  }

  TokenKind scan() {
    if (at_ == text_.size()) return TokenKind::kEnd;
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return scan_number();
    if (peek() == '"') return scan_string();
    if (!is_letter(peek())) return scan_symbol();
    while (continues_name(peek())) ++at_;
    if (peek() == '.' && is_digit(peek(1))) source_.fail_at(at_, "Tuples are not supported.");
    return TokenKind::kName;
  }

  void skip_digits() {
    if (!is_digit(peek())) return;
    while (is_digit(peek()) || (peek() == '_' && is_digit(peek(1)))) ++at_;
  }

  TokenKind scan_number() {
    TokenKind kind = TokenKind::kIntNumber;
    skip_digits();
    if (peek() == '.') {
      kind = TokenKind::kRealNumber;
      ++at_;
      skip_digits();
    }
    const Location marker = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(marker))) {
      kind = TokenKind::kRealNumber;
      at_ += marker;
      skip_digits();
    }
    if (peek() == 'i' && !continues_name(peek(1))) {
      source_.fail_at(at_, "Complex numbers are not supported.");
    }
    if (peek() == '_') source_.fail_at(at_, "An underscore in a number goes between two digits.");
    if (is_letter(peek())) {
      source_.fail_at(at_, "A letter cannot follow a number. To multiply, write \"*\".");
    }
    return kind;
  }

  TokenKind scan_string() {
    const std::size_t end = text_.find_first_of("\"\r\n", at_ + 1);
    if (end == std::string_view::npos || text_[end] != '"') {
      source_.fail_at(at_, "This string never ends. Close it with \" on the same line.");
    }
    at_ = end + 1;
    return TokenKind::kString;
  }

  TokenKind scan_symbol() {
    const std::string_view rest = text_.substr(at_);
    const auto* symbol = std::find_if(kLongSymbols.begin(), kLongSymbols.end(), [&](auto text) {
      return text.front() == rest.front() && rest.starts_with(text);
    });
    if (symbol != kLongSymbols.end()) {
      at_ += symbol->size();
    } else if (kShortSymbols.find(peek()) != std::string_view::npos) {
      ++at_;
    } else {
      source_.fail_at(at_, complaint_about(rest));
    }
    return TokenKind::kSymbol;
  }

  const Source& source_;
  std::string_view text_;
  Location at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(const Source& source) {
  Lexer lexer(source);
  std::vector<Token> tokens;
  do {
    tokens.push_back(lexer.next());
  } while (tokens.back().kind != TokenKind::kEnd);
  return tokens;
}

}  // namespace mixwell::syntax
