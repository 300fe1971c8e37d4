// Cuts a program into tokens, dropping spaces and comments.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "language/syntax/source.h"

namespace mixwell::syntax {

enum class TokenKind : std::uint8_t { kName, kIntNumber, kRealNumber, kString, kSymbol, kEnd };

struct Token {
  TokenKind kind = TokenKind::kEnd;
  Location location = 0;
  std::string_view text;  // a string keeps its quotes, so the text alone identifies a word
};

// The last token is a kEnd.
std::vector<Token> tokenize(const Source& source);

}  // namespace mixwell::syntax
