#include "language/syntax/scope.h"

#include "language/syntax/words.h"

namespace mixwell::syntax {

Slot Scope::declare(Binding binding) {
  const Variable& variable = *binding.variable;
  if (const auto [earlier, is_new] = bindings_.emplace(variable.name, binding); !is_new) {
    source_.fail_at(variable.location, in_quotes(variable.name), " is already declared at ",
                    source_.place(earlier->second.variable->location), ". Choose another name.");
  }
  names_.push_back(variable.name);
  return next_slot_++;
}

const Binding& Scope::find(std::string_view name, Location location) const {
  if (const auto found = bindings_.find(name); found != bindings_.end()) return found->second;
  if (name == "lp__")
    source_.fail_at(location, "\"lp__\" is old syntax. Write \"target +=\" or \"target()\".");
  source_.fail_at(location, "The variable ", in_quotes(name), " is not declared here.",
                  suggestion(name, names_));
}

void Scope::close(std::size_t mark) {
  for (; names_.size() > mark; names_.pop_back()) bindings_.erase(names_.back());
}

}  // namespace mixwell::syntax
