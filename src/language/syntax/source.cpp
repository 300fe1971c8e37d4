#include "language/syntax/source.h"

#include <algorithm>
#include <limits>

#include "language/syntax/utf8.h"

namespace mixwell::syntax {
namespace {

constexpr std::string_view kLineEnds = "\r\n";

// The part of its line that comes before a place.
std::string_view line_before(std::string_view text, Location location) {
  const std::string_view before = text.substr(0, location);
  const std::size_t end = before.find_last_of(kLineEnds);
  return end == std::string_view::npos ? before : before.substr(end + 1);
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(first_character(text).bytes);
  return count;
}

}  // namespace

Source::Source(std::string_view text, std::string_view file_name) : file_name_(file_name) {
  if (text.size() > std::numeric_limits<Location>::max()) {
    fail(MW_ERROR_PROGRAM, file_name, ": A program's text must be shorter than 4 GiB.");
  }
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  text_ = text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::string Source::place(Location location) const {
  std::size_t line = 1;
  for (std::size_t i = 0; i < location; ++i) {
    if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) ++line;
  }
  return concat(file_name_, ":", line, ":", count_characters(line_before(text_, location)) + 1);
}

std::string Source::annotate(Location location, std::string_view message) const {
  constexpr std::size_t kContext = 80;  // characters shown on each side of the caret
  const std::string_view before = line_before(text_, location);
  const std::size_t column = count_characters(before);
  std::string_view rest = text().substr(location - before.size());
  rest = rest.substr(0, rest.find_first_of(kLineEnds));

  std::string line = column > kContext ? "  ..." : "  ";
  std::string caret(line.size(), ' ');
  for (std::size_t i = 0; !rest.empty() && i < column + kContext; ++i) {
    const auto [code, bytes] = first_character(rest);
    if (i + kContext >= column) {
      const bool prints = code == '\t' || (code >= ' ' && code != Character::kInvalid);
      line += prints ? rest.substr(0, bytes) : "?";
      // Repeating the tabs keeps the caret in place however wide they are shown.
      if (i < column) caret += code == '\t' ? '\t' : ' ';
    }
    rest.remove_prefix(bytes);
  }
  return concat(place(location), ": ", message, "\n", line, rest.empty() ? "" : "...", "\n", caret,
                "^");
}

}  // namespace mixwell::syntax
