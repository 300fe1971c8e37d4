// Where in a program the checker is, and what is allowed there.
#pragma once

#include <string_view>

#include "language/syntax/ast.h"
#include "language/syntax/overloads.h"
#include "language/syntax/scope.h"
#include "language/syntax/words.h"

namespace mixwell::syntax {

// There is one for each frame.
struct Context {
  const Source& source;
  Overloads& overloads;
  NodeId& next_id;
  const Function* function = nullptr;  // null in the program's blocks
  BlockKind block = BlockKind::kData;
  Scope scope{source};

  bool in(BlockKind kind) const { return function == nullptr && block == kind; }
  bool in_function_ending(std::string_view suffix) const {
    return function != nullptr && function->name.ends_with(suffix);
  }

  bool may_draw() const {
    return in(BlockKind::kTransformedData) || in(BlockKind::kGeneratedQuantities) ||
           in_function_ending("_rng");
  }
  bool may_increment() const { return in(BlockKind::kModel) || in_function_ending("_lp"); }
  bool may_use_target() const { return may_increment() || in(BlockKind::kTransformedParameters); }
  bool may_drop_constants() const {
    return may_increment() || (function != nullptr && is_density(function->name));
  }
};

}  // namespace mixwell::syntax
