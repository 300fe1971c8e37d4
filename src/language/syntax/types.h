// The static types of expressions: no sizes and no constraints.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace mixwell::syntax {

enum class Element : std::uint8_t { kVoid, kInt, kReal, kVector, kRowVector, kMatrix };

constexpr int kMaxArrayRank = 32;

struct Type {
  Element element = Element::kVoid;
  int array_rank = 0;

  bool operator==(const Type&) const = default;

  constexpr bool is_array() const { return array_rank > 0; }
  constexpr bool is_scalar() const { return element != Element::kVoid && rank() == 0; }
  constexpr int element_rank() const {
    if (element == Element::kMatrix) return 2;
    return element == Element::kVector || element == Element::kRowVector ? 1 : 0;
  }
  // How many indices reach a scalar.
  constexpr int rank() const { return array_rank + element_rank(); }
};

constexpr Type kVoid{Element::kVoid};
constexpr Type kInt{Element::kInt};
constexpr Type kReal{Element::kReal};
constexpr Type kVector{Element::kVector};
constexpr Type kRowVector{Element::kRowVector};
constexpr Type kMatrix{Element::kMatrix};

// For "void", "int", "real", "vector", "row_vector" and "matrix".
std::optional<Element> element_named(std::string_view name);

// As a function's argument is declared: "array[,] real".
std::string to_string(Type type);

// "int, array[] real"
std::string to_string(std::span<const Type> types);

// The message for a type beyond kMaxArrayRank.
std::string too_many_array_indices();

// The same type with reals in place of ints.
Type promoted(Type type);

// Whether a `from` may stand where a `to` is wanted.
bool converts(Type from, Type to);

// The type that both convert to, if there is one.
std::optional<Type> common_type(Type a, Type b);

}  // namespace mixwell::syntax
