// The variables in sight at one point of one frame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "language/syntax/ast.h"

namespace mixwell::syntax {

enum class Role : std::uint8_t { kTopLevel, kLocal, kLoop, kArgument };

struct Binding {
  const Variable* variable;
  Role role;
  Dependence dependence;
  BlockKind block = BlockKind::kData;  // of a top-level variable
};

class Scope {
 public:
  explicit Scope(const Source& source) : source_(source) {}

  // Returns the variable's slot. Fails if its name is in sight, since Stan allows no shadowing.
  Slot declare(Binding binding);
  // Fails with the nearest name if there is no such variable.
  const Binding& find(std::string_view name, Location location) const;

  // close(mark()) forgets what was declared between the two.
  std::size_t mark() const { return names_.size(); }
  void close(std::size_t mark);

  std::size_t frame_size() const { return next_slot_; }

 private:
  const Source& source_;
  std::unordered_map<std::string_view, Binding> bindings_;
  std::vector<std::string_view> names_;  // in order of declaration
  Slot next_slot_ = 0;
};

}  // namespace mixwell::syntax
