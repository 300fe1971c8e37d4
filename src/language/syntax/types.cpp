#include "language/syntax/types.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace mixwell::syntax {
namespace {

constexpr auto kElementNames =
    std::to_array<std::string_view>({"void", "int", "real", "vector", "row_vector", "matrix"});

}  // namespace

std::optional<Element> element_named(std::string_view name) {
  const auto* found = std::find(kElementNames.begin(), kElementNames.end(), name);
  if (found == kElementNames.end()) return std::nullopt;
  return static_cast<Element>(found - kElementNames.begin());
}

std::string to_string(Type type) {
  const std::string_view element = kElementNames[static_cast<std::size_t>(type.element)];
  if (!type.is_array()) return std::string(element);
  return concat("array[", std::string(type.array_rank - 1, ','), "] ", element);
}

std::string to_string(std::span<const Type> types) {
  std::string text;
  for (const Type type : types) text += concat(text.empty() ? "" : ", ", to_string(type));
  return text;
}

std::string too_many_array_indices() {
  return concat("An array cannot have more than ", kMaxArrayRank, " indices.");
}

Type promoted(Type type) {
  if (type.element == Element::kInt) type.element = Element::kReal;
  return type;
}

bool converts(Type from, Type to) { return from == to || promoted(from) == to; }

std::optional<Type> common_type(Type a, Type b) {
  if (converts(a, b)) return b;
  if (converts(b, a)) return a;
  return std::nullopt;
}

}  // namespace mixwell::syntax
