// Finds the table in a CSV file: its separator, its header and its first row of data.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/csv_records.h"

namespace mixwell::io {

struct CsvLayout {
  char separator = ',';
  bool separator_declared = false;  // by a line such as "sep=;"
  std::vector<Record> titles;       // the rows above the header
  Record header;                    // has no cells if there is none
  std::size_t first_row = 1;        // of data
  std::size_t fewest_cells = 0;     // in a row; only text may be left off its end
  std::size_t most_cells = 0;
  // A row taken as the header that could be data with a bad cell, or 0.
  std::size_t doubtful_row = 0;
};

CsvLayout find_layout(std::string_view text);

}  // namespace mixwell::io
