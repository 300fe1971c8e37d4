// Cuts a declaration string into tokens, dropping spaces and comments.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/error.h"

namespace mixwell {

class DeclarationScanner {
 public:
  enum class Kind { kName, kNumber, kSymbol, kEnd };

  struct Token {
    Kind kind = Kind::kEnd;
    std::string_view text;  // a view of the scanned string, which gives its place

    // The text in quotes, or "the end of the text".
    std::string described() const;
  };

  explicit DeclarationScanner(std::string_view text);

  const Token& peek() const { return next_; }
  Token take();
  bool take_if(std::string_view text);

  template <class... Parts>
  [[noreturn]] void fail_at(const Token& token, const Parts&... message) const {
    fail(MW_ERROR_DECLARATION, place_of(token), ": ", message...);
  }

 private:
  void skip_spaces_and_comments();
  Token scan();
  std::string place_of(const Token& token) const;

  std::string_view text_;
  std::string_view rest_;
  Token next_;
};

}  // namespace mixwell
