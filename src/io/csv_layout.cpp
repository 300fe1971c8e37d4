#include "io/csv_layout.h"

#include <algorithm>
#include <map>
#include <span>

#include "io/characters.h"
#include "io/number.h"

namespace mixwell::io {
namespace {

using Rows = std::span<const Record>;

// The first rows that are not blank.
std::vector<Record> head_of(std::string_view text, char separator) {
  constexpr std::size_t kRows = 200;
  std::vector<Record> head;
  Records records(text, separator);
  for (Record record; head.size() < kRows && records.next(record);) {
    if (record.width() > 0) head.push_back(record);
  }
  return head;
}

struct Vote {
  std::size_t value = 0;
  std::size_t rows = 0;
};

// The commonest measure of the rows, and the largest such.
template <class Measure>
Vote commonest(Rows rows, Measure measure) {
  std::map<std::size_t, std::size_t> tally;
  for (const Record& record : rows) ++tally[measure(record)];
  Vote best;
  for (const auto& [value, count] : tally) {
    if (count >= best.rows) best = {value, count};
  }
  return best;
}

Vote commonest_length(Rows rows) {
  return commonest(rows, [](const Record& record) { return record.cells.size(); });
}

// The one that cuts the most rows alike. Commas lose ties, since they may be decimal marks.
char likeliest_separator(std::string_view text) {
  char best = ',';
  std::size_t most_rows = 0;
  for (const char separator : {'\t', ';', '|', ','}) {
    const Vote length = commonest_length(head_of(text, separator));
    if (length.value > 1 && length.rows > most_rows) {
      best = separator;
      most_rows = length.rows;
    }
  }
  return best;
}

bool is_number(std::string_view cell) { return parse_cell(cell, '.') || parse_cell(cell, ','); }
bool is_value(std::string_view cell) {
  return !cell.empty() && (is_number(cell) || means_missing(cell));
}
bool has_value(const Record& record) { return std::ranges::any_of(record.cells, is_value); }

// Such as "id,2019,2020": it has numbers, but none over some column that holds only numbers.
bool heads_numbers(const Record& record, Rows below) {
  for (std::size_t column = 0; column < record.cells.size() && !below.empty(); ++column) {
    const auto numeric = [&](const Record& row) { return is_number(row.cell(column)); };
    if (!is_value(record.cells[column]) && std::ranges::all_of(below, numeric)) return true;
  }
  return false;
}

// Such as 1O.5, or a spreadsheet's #DIV/0!.
bool is_mistyped_number(std::string_view cell) {
  if (cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?'))) return true;
  const std::size_t first = cell.find_first_not_of("+-.(<>~");
  return first != std::string_view::npos && cell[first] >= '0' && cell[first] <= '9';
}

// Sets the titles and the header, and returns the rows below them.
Rows split_off_header(Rows head, CsvLayout& layout) {
  const std::size_t width = commonest(head, [](const Record& row) { return row.width(); }).value;
  const auto is_note = [&](const Record& row) {  // such as "Exported,2024" above a wider table
    return row.width() < width && !row.cells[0].empty() && !is_value(row.cells[0]);
  };
  const auto is_data = [&](const Record& row) { return has_value(row) && !is_note(row); };
  std::size_t data = std::ranges::find_if(head, is_data) - head.begin();
  if (data == head.size()) data = std::min<std::size_t>(1, head.size());
  while (data > 0 && has_value(head[data - 1])) --data;

  const bool titled = data > 0 && head[data - 1].width() == 1 && width > 2;
  if ((data == 0 || titled) && data < head.size() &&
      heads_numbers(head[data], head.subspan(data + 1))) {
    layout.doubtful_row = head[data++].row;
  } else if (titled && head[data - 1].cells.size() == 1) {
    layout.first_row = head[data - 1].row + 1;
    return head.subspan(data);
  }
  if (data == 0) return head;

  layout.titles.assign(head.begin(), head.begin() + data - 1);
  layout.header = head[data - 1];
  layout.first_row = layout.header.row + 1;
  const bool under_its_like = data > 1 && head[data - 2].row + 1 == layout.header.row &&
                              head[data - 2].width() >= layout.header.width();
  if (under_its_like || std::ranges::all_of(layout.header.cells, is_mistyped_number)) {
    layout.doubtful_row = layout.header.row;
  }
  return head.subspan(data);
}

void measure_rows(Rows rows, CsvLayout& layout) {
  std::vector<std::string_view>& names = layout.header.cells;
  const std::size_t length = commonest_length(rows).value;
  const auto has_row_name = [&](const Record& row) {
    return row.starts_quoted && row.cells.size() == names.size() + 1 && !row.cells.back().empty();
  };
  // R's write.table gives its row names no header.
  if (!names.empty() && !rows.empty() && std::ranges::all_of(rows, has_row_name)) {
    names.insert(names.begin(), "");
  }
  layout.most_cells = names.empty() ? length : names.size();
  for (const Record& row : rows) {
    for (std::size_t column = layout.fewest_cells; column < layout.most_cells; ++column) {
      if (is_number(row.cell(column))) layout.fewest_cells = column + 1;
    }
  }
}

}  // namespace

CsvLayout find_layout(std::string_view text) {
  CsvLayout layout;
  const std::string_view start = text.substr(text.starts_with('"') ? 1 : 0);
  layout.separator_declared = start.size() > 4 && same_ignoring_case(start.substr(0, 4), "sep=");
  layout.separator = layout.separator_declared ? start[4] : likeliest_separator(text);
  const std::vector<Record> head = head_of(text, layout.separator);
  const std::size_t skipped = layout.separator_declared ? 1 : 0;
  layout.first_row += skipped;
  measure_rows(split_off_header(Rows(head).subspan(skipped), layout), layout);
  return layout;
}

}  // namespace mixwell::io
