// Text for messages, independent of the host's locale.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace mixwell {

// A real number shown to a few significant digits, where concat would show it exactly.
struct Rounded {
  double value;
  int digits = 3;
};

void append(std::string& text, Rounded number);

inline void append(std::string& text, std::string_view part) { text += part; }

template <class Number>
  requires std::is_arithmetic_v<Number>
void append(std::string& text, Number number) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

// "1 chain", "4 chains"
std::string counted(std::size_t count, std::string_view noun);

// ` Did you mean "seed"?`, or "" when no candidate is close.
std::string suggestion(std::string_view given, std::span<const std::string_view> candidates);

}  // namespace mixwell
