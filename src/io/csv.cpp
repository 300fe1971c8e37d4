#include "io/csv.h"

#include <algorithm>
#include <cmath>

#include "io/characters.h"
#include "io/csv_table.h"
#include "io/number.h"
#include "support/error.h"

namespace mixwell::io {
namespace {

Array header_named(std::string_view name, std::string_view origin) {
  return {.name = std::string(name), .origin = std::string(origin), .is_header = true};
}

// A header above a row of units, or above a first row with no numbers, looks like a title.
void explain_titles(const CsvLayout& layout, std::string_view origin, std::vector<Array>& arrays) {
  if (layout.titles.empty()) return;
  const Record& title = layout.titles.back();
  for (std::size_t column = 0; column < title.width(); ++column) {
    const std::string_view name = title.cells[column];
    if (name.empty() || !named(arrays, name).empty()) continue;
    arrays.push_back(header_named(name, origin));
    arrays.back().fault = concat(name, "[1] (row ", layout.header.row, " of ", origin, ") ",
                                 not_a_number(layout.header.cell(column)));
  }
}

void require_certain_header(const CsvLayout& layout, std::string_view origin) {
  if (layout.doubtful_row == 0) return;
  fail(MW_ERROR_DATA, "Row ", layout.doubtful_row, " of ", origin,
       " could be the header, or data with a bad cell. Mend it, or choose columns by header.");
}

std::size_t find_column(const CsvLayout& layout, std::string_view choice, std::string_view origin) {
  const double number = parse_number(choice).value_or(0);
  if (number >= 1 && number <= layout.most_cells && number == std::floor(number)) {
    require_certain_header(layout, origin);
    return static_cast<std::size_t>(number) - 1;
  }
  std::vector<Array> headers;
  headers.reserve(layout.header.cells.size());
  for (const std::string_view name : layout.header.cells) {
    headers.push_back(header_named(name, origin));
  }
  if (choice.empty() || named(headers, choice).empty()) {
    fail(MW_ERROR_DATA, "There is no column ", excerpt(choice), " in ", origin, ", which has ",
         counted(layout.most_cells, "column"), headers.empty() ? " and no header." : ".",
         suggestion(choice, layout.header.cells));
  }
  return &only_named(headers, choice) - headers.data();
}

std::vector<std::size_t> all_columns(const CsvTable& table, std::string_view origin) {
  const CsvLayout& layout = table.layout();
  require_certain_header(layout, origin);
  const bool has_row_names = layout.header.width() > 1 && layout.header.cells[0].empty();
  std::vector<std::size_t> columns;
  for (std::size_t column = has_row_names ? 1 : 0; column < layout.most_cells; ++column) {
    if (table.is_filled(column) || !layout.header.cell(column).empty()) columns.push_back(column);
  }
  return columns;
}

}  // namespace

std::vector<Array> read_csv(std::string_view text, std::string_view origin) {
  const CsvTable table(text, origin);
  const Record& header = table.layout().header;
  if (header.cells.empty()) {
    fail(MW_ERROR_DATA, "There is no header in ", origin,
         " to name its columns. Add one, or choose a column by its number, as in y=FILE:1.");
  }
  std::vector<CsvTable::Request> requests;
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    if (!header.cells[column].empty()) requests.push_back({header.cells[column], {column}});
  }
  std::vector<Array> arrays = table.read(requests);
  for (Array& array : arrays) array.is_header = true;
  explain_titles(table.layout(), origin, arrays);
  return arrays;
}

Array read_columns(std::string_view name, std::string_view columns, std::string_view text,
                   std::string_view origin) {
  const CsvTable table(text, origin);
  CsvTable::Request request{name, {}};
  if (Record choices; Records(columns, ',').next(choices)) {
    for (const std::string_view choice : choices.cells) {
      request.columns.push_back(find_column(table.layout(), choice, origin));
    }
  } else {
    request.columns = all_columns(table, origin);
  }
  return table.read({&request, 1}).front();
}

}  // namespace mixwell::io
