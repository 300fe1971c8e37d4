// The types that a variable can be declared with.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "model/transforms/transform.h"

namespace mixwell {

// The sizes that follow a type's name.
enum class Form {
  kScalar,  // none
  kVector,  // [N]
  kMatrix,  // [M, N]
  kSquare,  // [N], for N by N
  kTall,    // [M, N] with M >= N, or [N] for N by N
};

struct Type {
  std::string_view name;
  Form form;
  std::unique_ptr<Transform> (*make_transform)(Shape) = nullptr;  // none for elementwise types
  std::size_t smallest_size = 0;

  bool is_structured() const { return make_transform != nullptr; }
  bool is_integer() const { return name == "int"; }
};

std::span<const Type> all_types();

}  // namespace mixwell
