#include "io/array.h"

#include "io/characters.h"
#include "support/error.h"

namespace mixwell::io {

std::string element_name(std::string_view name, std::span<const std::size_t> indices) {
  std::string text(name);
  for (std::size_t i = 0; i < indices.size(); ++i)
    text += concat(i == 0 ? "[" : ",", indices[i] + 1);
  return indices.empty() ? text : text + "]";
}

std::string locate(const Array& array, std::size_t offset) {
  std::vector<std::size_t> indices;
  for (const std::size_t size : array.sizes) {
    indices.push_back(offset % size);
    offset /= size;
  }
  const std::string row = array.rows ? concat("row ", (*array.rows)[indices[0]], " of ") : "in ";
  return concat(element_name(array.name, indices), " (", row, array.origin, ")");
}

std::vector<const Array*> named(std::span<const Array> arrays, std::string_view name) {
  std::vector<const Array*> exact;
  std::vector<const Array*> loose;
  for (const Array& array : arrays) {
    if (array.name == name) {
      exact.push_back(&array);
    } else if (array.is_header && same_ignoring_case(array.name, trimmed(name))) {
      loose.push_back(&array);
    }
  }
  return exact.empty() ? loose : exact;
}

const Array& only_named(std::span<const Array> arrays, std::string_view name) {
  const std::vector<const Array*> found = named(arrays, name);
  if (found.empty()) {
    std::vector<std::string_view> names;
    for (const Array& array : arrays) names.emplace_back(array.name);
    fail(MW_ERROR_DATA, "The data has no \"", name, "\".", suggestion(name, names));
  }
  if (found.size() > 1) {
    fail(MW_ERROR_DATA, "The data gives \"", name, "\" twice: as \"", found[0]->name, "\" in ",
         found[0]->origin, " and as \"", found[1]->name, "\" in ", found[1]->origin,
         ". Remove or rename one.");
  }
  return *found[0];
}

}  // namespace mixwell::io
