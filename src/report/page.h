// HTML in the making. Markup comes only from patterns, and whatever fills them stays text.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

namespace mixwell::report {

// At most about `longest` bytes. The middle goes, since indices and cures come at the end.
std::string shortened(std::string_view text, std::size_t longest);

// Escaped text, or a number rounded to a whole one.
struct Piece {
  Piece(std::string_view words);
  Piece(const std::string& words) : Piece(std::string_view(words)) {}
  Piece(const char* words) : Piece(std::string_view(words)) {}
  Piece(double number);
  Piece(std::size_t number) : Piece(static_cast<double>(number)) {}

  std::string text;
};

struct Page {
  // Appends the pattern, with a piece in the place of each $.
  void add(std::string_view pattern, std::initializer_list<Piece> pieces = {});

  std::string html;
};

}  // namespace mixwell::report
