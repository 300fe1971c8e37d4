// From Stan text to a checked tree. Every failure is an MW_ERROR_PROGRAM that points into the text.
#pragma once

#include <string_view>
#include <vector>

#include "language/syntax/ast.h"
#include "language/syntax/builtins.h"

namespace mixwell::syntax {

Program read_program(std::string_view text, std::string_view file_name, const Builtins& builtins);

// Reads the sizes of an external function's result, such as "size(t), 2": one int expression for
// each index of the result, to be run in that function's frame. Their ids count up from `next_id`,
// which should start at the program's id_count, and their locations are the function's.
std::vector<Expression> read_result_sizes(std::string_view text, const Program& program,
                                          const Function& function, const Builtins& builtins,
                                          NodeId& next_id);

}  // namespace mixwell::syntax
