// Reads the notation that builtins.h describes, and matches calls against it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "language/syntax/types.h"

namespace mixwell::syntax {

struct Pattern {
  enum class Kind : std::uint8_t { kExact, kPlural, kAny, kAnyInt, kVariable, kElementwise };

  Kind kind = Kind::kExact;
  Type type;  // the word's element if it has one, and the rank of the `array[]` before it
};

struct Signature {
  Pattern result;
  std::vector<std::vector<Pattern>> arguments;  // each has its alternatives
  std::string text;                             // as written
};

struct Match {
  Type result;
  int promotions = 0;
};

// Fails if the text is malformed, naming the function.
std::vector<Signature> parse_signatures(std::string_view function, std::string_view text);

std::optional<Match> match(const Signature& signature, std::span<const Type> arguments);

}  // namespace mixwell::syntax
