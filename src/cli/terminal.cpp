#include "cli/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>

namespace mixwell::cli {
namespace {

// What erases the current line of stderr, or "" if that is no terminal.
const char* eraser() {
  static const bool is_terminal = isatty(STDERR_FILENO) != 0;
  return is_terminal ? "\r\033[K" : "";
}

}  // namespace

void print(std::string_view result) { std::fwrite(result.data(), 1, result.size(), stdout); }

void tell(const std::string& message) {
  std::fprintf(stderr, "%smixwell: %s\n", eraser(), message.c_str());
}

void echo(const char* line) { std::fprintf(stderr, "%s%s\n", eraser(), line); }

void show_status(std::string_view status) {
  if (*eraser() == '\0') return;
  std::fprintf(stderr, "%s%.*s", eraser(), static_cast<int>(status.size()), status.data());
}

std::string wrapped(std::string_view text, std::string_view indent, std::string_view start) {
  constexpr std::size_t kWidth = 80;
  std::string lines;
  for (std::string_view margin = start.empty() ? indent : start; !text.empty(); margin = indent) {
    const std::size_t room = kWidth - margin.size();
    std::size_t end = text.size() <= room ? text.size() : text.rfind(' ', room);
    if (end == std::string_view::npos) end = std::min(text.find(' '), text.size());
    lines.append(margin).append(text.substr(0, end)).append("\n");
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string aligned(const Rows& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    text.append(row[0]).append(widths[0] - row[0].size(), ' ');
    for (std::size_t i = 1; i < row.size(); ++i) {
      text.append(2 + widths[i] - row[i].size(), ' ').append(row[i]);
    }
    text += '\n';
  }
  return text;
}

std::string rounded(double value, int digits) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*g", digits, value);
  return text.data();
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace mixwell::cli
