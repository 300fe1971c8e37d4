// Results that are costly to work out, such as a matrix's factors, for a loop that asks again.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/real.h"

namespace mixwell::graph {

class Memo {
 public:
  struct Question {
    std::string_view job;
    Strided inputs;
    Real guard;
  };

  // What was worked out inside a branch is neither checked nor valid outside it, so an answer has
  // either the same guard or none. It is valid until the next call of keep.
  const std::vector<Real>* find(const Question& question) const;
  void keep(const Question& question, std::vector<Real> answer);
  // How often this has been counted, this time included.
  std::size_t count(const Question& question);

 private:
  std::unordered_map<std::string, std::vector<Real>> answers_;
  std::unordered_map<std::string, std::size_t> counts_;
  std::size_t reals_held_ = 0;
};

}  // namespace mixwell::graph
