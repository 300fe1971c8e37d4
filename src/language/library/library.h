// Every built-in function: the tables, then the graph's elementwise functions, then the families'.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "distributions/family.h"
#include "language/library/function.h"
#include "language/syntax/builtins.h"

namespace mixwell::language {

class Library : public syntax::Builtins {
 public:
  std::optional<syntax::Builtin> find(std::string_view name) const override;
  // In alphabetical order.
  std::vector<std::string> names() const override;
};

// `arguments.name` is filled in.
Value call_builtin(std::uint32_t index, Arguments arguments);

// Null unless the built-in is the log density of one of the core's families.
const distributions::Family* family_of_density(std::uint32_t index);

}  // namespace mixwell::language
