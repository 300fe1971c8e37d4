// The curve of --envelope: a continuous family with its arguments, times a factor.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/library.h"

namespace mixwell::cli {

class Envelope {
 public:
  // `text` is such as "cauchy(0, 2)".
  Envelope(const std::string& text, double log_scale);

  void log_densities(const double* x, std::size_t count, double* out) const;
  void draw(mw_random* random, std::size_t count, double* out) const;

 private:
  // A place for the variate, then the arguments.
  std::vector<const double*> operands() const;
  void check() const;

  std::string family_;
  std::vector<double> arguments_;
  double log_scale_;
};

}  // namespace mixwell::cli
