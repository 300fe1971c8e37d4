// Finds the function that a call means, among the program's own and the built-ins.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "language/syntax/ast.h"
#include "language/syntax/builtins.h"
#include "language/syntax/signature.h"

namespace mixwell::syntax {

struct Resolved {
  Callee callee;
  Type result;
};

class Overloads {
 public:
  Overloads(const Source& source, std::span<const Function> functions, const Builtins& builtins);

  const Function& user_function(Callee callee) const { return functions_[callee.index]; }

  bool exists(std::string_view name) { return !candidates(name).empty(); }
  // These fail with the nearest name or, for old and unsupported ones, with the reason.
  [[noreturn]] void fail_unknown_function(std::string_view name, Location location);
  [[noreturn]] void fail_unknown_distribution(std::string_view name, Location location);

  Resolved resolve(std::string_view name, std::span<const Type> arguments, Location location);
  Resolved resolve(Operator op, std::span<const Type> operands, Location location);

 private:
  struct Candidate {
    Callee callee;
    Signature signature;
  };

  // The program's own first, so that they win ties.
  const std::vector<Candidate>& candidates(std::string_view name);
  std::optional<Resolved> best_match(std::string_view name, std::span<const Type> arguments,
                                     bool with_user, Location location);
  std::string list_candidates(std::string_view name);
  std::vector<std::string> all_names() const;

  const Source& source_;
  std::span<const Function> functions_;
  const Builtins& builtins_;
  std::multimap<std::string_view, std::uint32_t> user_;
  std::map<std::string, std::vector<Candidate>, std::less<>> used_;
};

std::vector<Type> argument_types(const Function& function);

}  // namespace mixwell::syntax
