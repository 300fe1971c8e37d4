// Reads programs against a small library of the tests' own.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "language/syntax/read.h"

namespace mixwell::syntax {

class SmallLibrary : public Builtins {
 public:
  std::optional<Builtin> find(std::string_view name) const override;
  std::vector<std::string> names() const override;

  mutable std::vector<std::string> requests;
};

Program read(std::string_view text);

// The whole message, or "" if the program is accepted.
std::string error_of(std::string_view text);

std::string builtin_name(Callee callee);

// A program whose model block ends with the statements. They may use the ints i and j, the reals a,
// b and c, and v, r, m, is, as, vs and ms: a vector, a row vector, a matrix and arrays.
std::string in_model(std::string_view statements);

// Of an expression in those variables. The shape has every operation in parentheses.
std::string type_of(std::string_view expression);
std::string shape_of(std::string_view expression);

template <class Node>
const Node& last_in_model(const Program& program) {
  return std::get<Node>(program.block(BlockKind::kModel).statements.back().node);
}

struct Case {
  std::string_view input, expected;
};

void expect_each(std::string (*outcome)(std::string_view), std::initializer_list<Case> cases);
void expect_accepted(std::initializer_list<std::string_view> programs);
// Each input's error has to contain what is expected.
void expect_refused(std::initializer_list<Case> programs);
void expect_refused_in_model(std::initializer_list<Case> statements);

}  // namespace mixwell::syntax
