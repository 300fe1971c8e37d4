// Cuts CSV text into rows of cells.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace mixwell::io {

struct Record {
  std::vector<std::string_view> cells;  // without their quotes and padding
  std::size_t row = 0;                  // from 1, as a spreadsheet counts
  bool starts_quoted = false;
  bool unclosed = false;  // a quote opens in it and never closes

  // The number of cells up to the last that is not empty.
  std::size_t width() const;
  std::string_view cell(std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }
};

// A copy reads on from the same place.
class Records {
 public:
  Records(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  // Returns false after the last.
  bool next(Record& record);

 private:
  std::string_view take_cell(Record& record);
  std::size_t end_of_cell(std::size_t from) const;

  std::string_view rest_;
  char separator_;
  std::size_t row_ = 0;
};

}  // namespace mixwell::io
