// The rows of data in a CSV file, and the numbers in its columns.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/array.h"
#include "io/csv_layout.h"

namespace mixwell::io {

class CsvTable {
 public:
  // Fails if the rows do not line up. The text must outlive the table.
  CsvTable(std::string_view text, std::string_view origin);

  const CsvLayout& layout() const { return layout_; }
  bool is_filled(std::size_t column) const { return columns_[column].filled; }

  struct Request {
    std::string_view name;
    std::vector<std::size_t> columns;  // one makes a vector
  };
  std::vector<Array> read(std::span<const Request> requests) const;

 private:
  struct Column {
    bool filled = false;
    char mark = 0;  // the decimal mark, once a cell has shown it
  };

  template <class Visit>
  void for_each_row(Visit visit) const;
  void refuse_decimal_commas_as_columns() const;
  void refuse_gaps_in_one_column() const;
  void check_shape(const Record& record) const;
  void note_cells(const Record& record);
  void settle_marks();
  // Stores the cell's number, or returns the end of a sentence on why it has none.
  std::string convert(std::string_view cell, std::size_t column, double& value) const;

  std::string_view text_;
  std::string_view origin_;
  CsvLayout layout_;
  std::vector<Column> columns_;
  std::shared_ptr<std::vector<std::size_t>> rows_;
};

}  // namespace mixwell::io
