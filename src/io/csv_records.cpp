#include "io/csv_records.h"

#include "io/characters.h"

namespace mixwell::io {

std::size_t Record::width() const {
  std::size_t count = cells.size();
  while (count > 0 && cells[count - 1].empty()) --count;
  return count;
}

bool Records::next(Record& record) {
  if (rest_.empty()) return false;
  record.cells.clear();
  record.row = ++row_;
  record.starts_quoted = rest_.starts_with('"');
  record.unclosed = false;
  record.cells.push_back(take_cell(record));
  while (rest_.starts_with(separator_)) {
    rest_.remove_prefix(1);
    record.cells.push_back(take_cell(record));
  }
  // Writing CRLF to a file in Windows' text mode doubles the CR.
  for (const std::string_view ending : {"\n", "\r\n", "\r\r\n", "\r"}) {
    if (rest_.starts_with(ending)) {
      rest_.remove_prefix(ending.size());
      break;
    }
  }
  return true;
}

std::size_t Records::end_of_cell(std::size_t from) const {
  const auto ends = [&](char next) { return next == separator_ || next == '\n' || next == '\r'; };
  while (from < rest_.size() && !ends(rest_[from])) ++from;
  return from;
}

std::string_view Records::take_cell(Record& record) {
  std::size_t end = end_of_cell(0);
  std::string_view cell = trimmed(rest_.substr(0, end));
  if (cell.starts_with('"')) {
    const std::size_t open = rest_.find('"');
    std::size_t close = rest_.find('"', open + 1);
    while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) {
      close = rest_.find('"', close + 2);
    }
    // A stray quote would pair with one in a later row, and swallow the rows between.
    const std::size_t quoted_end = close == std::string_view::npos ? 0 : end_of_cell(close);
    if (quoted_end > 0 && trimmed(rest_.substr(close, quoted_end - close)) == "\"") {
      cell = trimmed(rest_.substr(open + 1, close - open - 1));
      end = quoted_end;
    } else {
      record.unclosed = true;
    }
  }
  rest_.remove_prefix(end);
  return cell;
}

}  // namespace mixwell::io
