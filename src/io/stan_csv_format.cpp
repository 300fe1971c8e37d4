#include "io/stan_csv_format.h"

#include <algorithm>

#include "support/error.h"

namespace mixwell::io {

std::string csv_name(std::string_view element) {
  std::string name;
  bool in_brackets = false;
  for (const char letter : element) {
    if (letter == '[' || letter == ']') in_brackets = letter == '[';
    if (letter == '[' || (letter == ',' && in_brackets)) {
      name += '.';
    } else if (letter != ']') {
      name += letter;
    }
  }
  if (name.empty() || name.find_first_of(",\"#\r\n") != std::string::npos) {
    fail(MW_ERROR_ARGUMENT, "Stan CSV cannot hold a column named \"", element, "\". Rename it.");
  }
  return name;
}

std::string element_from_csv(std::string_view name) {
  std::string element;
  bool in_brackets = false;
  for (std::size_t start = 0; start <= name.size();) {
    const std::size_t end = std::min(name.find('.', start), name.size());
    const std::string_view part = name.substr(start, end - start);
    const bool is_index = start > 0 && !part.empty() &&
                          part.find_first_not_of("0123456789") == std::string_view::npos;
    if (start > 0) element += is_index ? (in_brackets ? "," : "[") : (in_brackets ? "]." : ".");
    element += part;
    in_brackets = is_index;
    start = end + 1;
  }
  return in_brackets ? element + "]" : element;
}

}  // namespace mixwell::io
