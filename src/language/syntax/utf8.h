#pragma once

#include <bit>
#include <cstddef>
#include <string_view>

namespace mixwell::syntax {

struct Character {
  static constexpr char32_t kInvalid = 0xfffd;

  char32_t code = kInvalid;
  std::size_t bytes = 1;
};

// Of a text that is not empty. A byte that is not UTF-8 counts as one invalid character.
inline Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (lead < 0xc2 || lead > 0xf4 || bytes > text.size()) return {};
  char32_t code = lead & (0x7fU >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    if ((next & 0xc0) != 0x80) return {};
    code = code << 6 | (next & 0x3f);
  }
  return {code, bytes};
}

}  // namespace mixwell::syntax
