// The parser's place among a text's tokens.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "language/syntax/lexer.h"
#include "language/syntax/source.h"

namespace mixwell::syntax {

class Tokens {
 public:
  // Counts one level towards kMaxNesting while it lives.
  class Nested {
   public:
    explicit Nested(Tokens& tokens);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --tokens_.nesting_; }

   private:
    Tokens& tokens_;
  };

  explicit Tokens(const Source& source) : source_(source), tokens_(tokenize(source)) {}

  const Source& source() const { return source_; }

  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
  }
  bool at(std::string_view text) const { return peek().text == text; }
  bool at_end() const { return peek().kind == TokenKind::kEnd; }

  const Token& take();
  bool take_if(std::string_view text);
  void expect(std::string_view text);
  // A name that a variable or function may be given.
  const Token& take_new_name();

  std::size_t position() const { return position_; }
  // Returns what `parse` makes of the tokens from an earlier position, then comes back.
  template <class Parse>
  auto reread(std::size_t start, Parse parse) {
    const std::size_t resume = position_;
    position_ = start;
    auto result = parse(*this);
    count_reread(position_ - start);
    position_ = resume;
    return result;
  }

  [[noreturn]] void fail_here(std::string_view message) const;
  [[noreturn]] void fail_expecting(std::string_view what, std::string_view advice = {}) const;

 private:
  void count_reread(std::size_t count);

  const Source& source_;
  std::vector<Token> tokens_;
  std::size_t position_ = 0;
  std::size_t reread_ = 0;
  int nesting_ = 0;
};

}  // namespace mixwell::syntax
