// Writes random Stan programs that exercise the compiler: loops, element writes, slices, branches
// on data and on parameters, jumps, functions and rejections.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "support/random.h"

namespace mixwell::language {

// Its data are N, y[N], X[N, 4], g[N] (from 1 to 4) and k[N] (0 or 1), and it has 6 + N parameters.
class ProgramWriter {
 public:
  explicit ProgramWriter(Random& random) : random_(random) {}

  std::string program();

 private:
  // Picks one of the patterns, and fills in its holes:
  //   $r real   $c condition   $V vector[N]   $v vector[4]   $I index to N   $i index to 4
  //   $s statement   $N and $4 a loop's head, whose variable the rest of the pattern may use
  std::string one_of(std::initializer_list<const char*> patterns, int depth);
  std::string fill(char hole, int depth);
  std::string real(int depth);
  std::string statement(int depth);
  std::string statements(int count);

  Random& random_;
  std::vector<std::string> long_loops_;
  std::vector<std::string> short_loops_;
  bool has_target_ = false;
  int names_ = 0;
};

}  // namespace mixwell::language
