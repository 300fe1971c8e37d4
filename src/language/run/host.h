// A checked program, with the callbacks that its user has supplied.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "language/syntax/ast.h"
#include "language/value.h"
#include "model/callback.h"
#include "model/model.h"

namespace mixwell::language {

struct External {
  Callback<mw_function_fn> callback;
  std::shared_ptr<const std::vector<syntax::Expression>> result_sizes;
};

struct HostedProgram {
  HostedProgram(std::string_view text, std::string_view file_name);

  void set_function(std::string_view name, const char* result_sizes,
                    Callback<mw_function_fn> callback);
  // Fails if a function without a body has no callback.
  void require_complete() const;
  bool thread_safe() const;

  std::shared_ptr<const syntax::Program> tree;
  std::vector<External> externals;  // by the function's index
  Callback<mw_message_fn> messages;
  std::shared_ptr<Releases> releases = std::make_shared<Releases>();
};

Value call_external(const syntax::Function& function, Callback<mw_function_fn> callback,
                    std::span<const Value> arguments, Sizes result_sizes);

}  // namespace mixwell::language
