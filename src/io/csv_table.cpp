#include "io/csv_table.h"

#include <algorithm>
#include <optional>

#include "io/characters.h"
#include "io/number.h"
#include "support/error.h"

namespace mixwell::io {
namespace {

// The decimal mark that alone makes a number of this cell, or 0.
char mark_shown_by(std::string_view cell) {
  if (cell.find_first_of(".,") == std::string_view::npos) return 0;
  const bool point = parse_cell(cell, '.').has_value();
  const bool comma = parse_cell(cell, ',').has_value();
  return point == comma ? 0 : point ? '.' : ',';
}

// Whether a row that was cut at commas could be one number, such as 12,5.
bool could_be_one_number(const Record& record) {
  if (record.cells.size() > 2 || record.starts_quoted) return false;
  const std::string_view first = record.cells.front();
  const std::string_view last = record.cells.back();
  return !last.empty() && parse_cell({first.data(), last.data() + last.size()}, ',');
}

bool is_total(std::string_view cell) {
  if (cell.ends_with(':')) cell.remove_suffix(1);
  return is_any_of(cell, {"total", "totals", "grand total", "sum", "mean", "average"});
}

}  // namespace

template <class Visit>
void CsvTable::for_each_row(Visit visit) const {
  Records records(text_, layout_.separator);
  for (Record record; records.next(record);) {
    const bool quoted_empty = record.starts_quoted && record.cells.size() == 1;
    if (record.row >= layout_.first_row && (record.width() > 0 || quoted_empty)) visit(record);
  }
}

CsvTable::CsvTable(std::string_view text, std::string_view origin)
    : text_(text),
      origin_(origin),
      layout_(find_layout(text)),
      columns_(layout_.most_cells),
      rows_(std::make_shared<std::vector<std::size_t>>()) {
  if (columns_.empty()) fail(MW_ERROR_DATA, "There is no table in ", origin, ".");
  refuse_decimal_commas_as_columns();
  std::vector<std::size_t> totals;
  for_each_row([&](const Record& record) {
    check_shape(record);
    note_cells(record);
    rows_->push_back(record.row);
    if (is_total(record.cells[0])) totals.push_back(record.row);
  });
  if (totals.size() == 1 && totals[0] == rows_->back() && rows_->size() > 1) {
    fail(MW_ERROR_DATA, "Row ", totals[0], " of ", origin,
         " looks like a total of the rows above. Remove it, or change its label.");
  }
  refuse_gaps_in_one_column();
  settle_marks();
}

void CsvTable::refuse_decimal_commas_as_columns() const {
  if (layout_.separator != ',' || layout_.separator_declared || layout_.header.width() > 1) return;
  bool one_number_each = true;
  bool any_cut = false;
  for_each_row([&](const Record& record) {
    one_number_each = one_number_each && could_be_one_number(record);
    any_cut = any_cut || record.width() > 1;
  });
  if (one_number_each && any_cut) {
    fail(MW_ERROR_DATA, "The rows of ", origin_,
         " could be one column with decimal commas, or two columns. Add a first line that says "
         "\"sep=;\" for one column, or \"sep=,\" for two.");
  }
}

void CsvTable::refuse_gaps_in_one_column() const {
  if (std::ranges::count_if(columns_, &Column::filled) > 1 || layout_.header.width() > 1) return;
  for (std::size_t i = 0; i < rows_->size(); ++i) {
    if ((*rows_)[i] == layout_.first_row + i) continue;
    fail(MW_ERROR_DATA, "Row ", layout_.first_row + i, " of ", origin_,
         " is blank, which in a single column may be a missing value. Fill it in or remove it.");
  }
}

void CsvTable::check_shape(const Record& record) const {
  if (record.unclosed) {
    fail(MW_ERROR_DATA, "Row ", record.row, " of ", origin_,
         " opens a quote that does not close at the end of its cell.");
  }
  const bool too_long = record.width() > layout_.most_cells;
  if (too_long || record.cells.size() < layout_.fewest_cells) {
    fail(MW_ERROR_DATA, "Row ", record.row, " of ", origin_, " has ",
         counted(record.cells.size(), "cell"), ", but the table has ",
         counted(layout_.most_cells, "column"), ". ",
         too_long ? "Put quotes around a cell that holds the separator, such as a decimal comma."
                  : "Complete the row, or remove it if it is a note.");
  }
}

void CsvTable::note_cells(const Record& record) {
  for (std::size_t i = 0; i < std::min(record.cells.size(), columns_.size()); ++i) {
    Column& column = columns_[i];
    column.filled = column.filled || !record.cells[i].empty();
    if (column.mark == 0) column.mark = mark_shown_by(record.cells[i]);
  }
}

// A column of numbers such as 1,234 follows the others, if they agree.
void CsvTable::settle_marks() {
  const auto shown = [&](char mark) {
    return std::ranges::count(columns_, mark, &Column::mark) > 0;
  };
  if (shown('.') == shown(',')) return;
  const char mark = shown('.') ? '.' : ',';
  for (Column& column : columns_) {
    if (column.mark == 0) column.mark = mark;
  }
}

std::string CsvTable::convert(std::string_view cell, std::size_t column, double& value) const {
  const char mark = columns_[column].mark;
  const std::optional<double> number = parse_cell(cell, mark == 0 ? '.' : mark);
  if (!number) {
    if (mark_shown_by(cell) == 0) return not_a_number(cell);
    return concat("is ", cell, ", but others in its column have a decimal ",
                  mark == '.' ? "point" : "comma", ". Use one decimal mark throughout.");
  }
  // Semicolons come from places where 1.234 is often a whole number.
  const std::string_view unclear = layout_.separator == ';' ? ",." : ",";
  if (mark == 0 && cell.find_first_of(unclear) != std::string_view::npos) {
    return concat("is ", cell, ", where the mark could be decimal or separate thousands. Save the ",
                  "file without thousands separators, or with other than three decimals.");
  }
  value = *number;
  return {};
}

std::vector<Array> CsvTable::read(std::span<const Request> requests) const {
  const std::size_t count = rows_->size();
  std::vector<Array> arrays;
  std::vector<std::vector<double>> values;
  for (const Request& request : requests) {
    arrays.push_back({.name = std::string(request.name),
                      .sizes = {count},
                      .origin = std::string(origin_),
                      .rows = rows_});
    if (request.columns.size() != 1) arrays.back().sizes.push_back(request.columns.size());
    values.emplace_back();
  }
  std::size_t index = 0;
  for_each_row([&](const Record& record) {
    for (std::size_t i = 0; i < requests.size(); ++i) {
      const std::vector<std::size_t>& columns = requests[i].columns;
      for (std::size_t j = 0; j < columns.size() && arrays[i].fault.empty(); ++j) {
        double value = 0;
        const std::size_t offset = j * count + index;
        const std::string fault = convert(record.cell(columns[j]), columns[j], value);
        if (fault.empty()) {
          values[i].resize(count * columns.size());  // only now, since text needs no room
          values[i][offset] = value;
        } else {
          arrays[i].fault = concat(locate(arrays[i], offset), " ", fault);
        }
      }
    }
    ++index;
  });
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    arrays[i].values = std::make_shared<const std::vector<double>>(std::move(values[i]));
  }
  return arrays;
}

}  // namespace mixwell::io
