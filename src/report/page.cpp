#include "report/page.h"

#include <cmath>

#include "language/syntax/utf8.h"
#include "support/text.h"

namespace mixwell::report {
namespace {

// Neither a control, a surrogate, a noncharacter nor a longer spelling of a short character.
bool is_printable(syntax::Character character) {
  const char32_t code = character.code;
  if (character.bytes == 1) return code >= ' ' && code < 0x7f;
  if (character.bytes == 2) return code >= 0xa0;
  if (character.bytes == 3) return code >= 0x800 && code < 0xfffe && (code >> 11) != 0x1b;
  return code >= 0x10000 && code < 0x10fffe;
}

}  // namespace

std::string shortened(std::string_view text, std::size_t longest) {
  if (text.size() <= longest) return std::string(text);
  const auto start_of_character = [&](std::size_t at) {
    for (int step = 0; step < 3 && (text[at] & 0xc0) == 0x80; ++step) --at;
    return at;
  };
  return concat(text.substr(0, start_of_character(longest / 2)), "…",
                text.substr(start_of_character(text.size() - longest / 2)));
}

Piece::Piece(std::string_view words) {
  while (!words.empty()) {
    const syntax::Character character = syntax::first_character(words);
    if (std::string_view("<>&'\"").find(words[0]) != std::string_view::npos) {
      text += concat("&#", int{words[0]}, ";");
    } else if (is_printable(character)) {
      text += words.substr(0, character.bytes);
    } else {
      text += words[0] == '\n' || words[0] == '\t' ? " " : "\ufffd";
    }
    words.remove_prefix(character.bytes);
  }
}

Piece::Piece(double number) : text(concat(std::llround(number))) {}

void Page::add(std::string_view pattern, std::initializer_list<Piece> pieces) {
  for (const Piece& piece : pieces) {
    const std::size_t place = pattern.find('$');
    html.append(pattern.substr(0, place)).append(piece.text);
    pattern.remove_prefix(place + 1);
  }
  html += pattern;
}

}  // namespace mixwell::report
