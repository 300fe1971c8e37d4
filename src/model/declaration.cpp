#include "model/declaration.h"

#include <functional>
#include <numeric>

#include "support/text.h"

namespace mixwell {
namespace {

// "[2,3]", or nothing for no numbers.
std::string bracketed(std::span<const std::size_t> numbers) {
  std::string text;
  for (const std::size_t number : numbers) text += concat(text.empty() ? "[" : ",", number);
  return text.empty() ? text : text + "]";
}

std::vector<std::size_t> item_sizes(const Declaration& declaration) {
  switch (declaration.type->form) {
    case Form::kScalar: return {};
    case Form::kVector: return {declaration.shape.rows};
    default: return {declaration.shape.rows, declaration.shape.columns};
  }
}

}  // namespace

std::vector<std::size_t> Declaration::sizes() const {
  std::vector<std::size_t> all = array_sizes;
  for (const std::size_t item_size : item_sizes(*this)) all.push_back(item_size);
  return all;
}

std::size_t Declaration::items() const {
  return std::accumulate(array_sizes.begin(), array_sizes.end(), std::size_t{1}, std::multiplies());
}

std::unique_ptr<Transform> Declaration::structure() const {
  return type->is_structured() && size() > 0 ? type->make_transform(shape) : nullptr;
}

std::vector<std::string> element_names(const std::vector<Declaration>& declarations) {
  std::vector<std::string> names;
  for (const Declaration& declaration : declarations) {
    const std::vector<std::size_t> sizes = declaration.sizes();
    for (std::size_t i = 0, count = declaration.size(); i < count; ++i) {
      names.push_back(indexed_name(declaration.name, sizes, i));
    }
  }
  return names;
}

std::string indexed_name(std::string_view name, std::span<const std::size_t> sizes,
                         std::size_t position) {
  std::vector<std::size_t> indices(sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    indices[i] = position % sizes[i] + 1;
    position /= sizes[i];
  }
  return concat(name, bracketed(indices));
}

std::string range_text(const Range& range) {
  std::string text;
  for (const RangeField& field : kRangeFields) {
    const double value = range.*field.member;
    if (value != Range{}.*field.member)
      text += concat(text.empty() ? "<" : ", ", field.name, "=", value);
  }
  return text.empty() ? text : text + ">";
}

std::string item_type_text(const Declaration& declaration) {
  std::vector<std::size_t> sizes = item_sizes(declaration);
  if (declaration.type->form == Form::kSquare) sizes.pop_back();
  const auto& varying = declaration.varying;
  return concat(declaration.type->name, varying ? varying->text() : range_text(declaration.range),
                bracketed(sizes));
}

std::string declaration_text(const Declaration& declaration) {
  const std::string array = declaration.array_sizes.empty()
                                ? ""
                                : concat("array", bracketed(declaration.array_sizes), " ");
  return concat(array, item_type_text(declaration), " ", declaration.name);
}

}  // namespace mixwell
