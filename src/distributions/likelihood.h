// Observations made ready for many evaluations. Nothing but construction and errors allocates.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "distributions/arguments.h"
#include "support/random.h"

namespace mixwell::distributions {

class Likelihood {
 public:
  Likelihood(const Likelihood&) = delete;
  Likelihood& operator=(const Likelihood&) = delete;
  virtual ~Likelihood() = default;

  std::size_t size() const { return size_; }
  // Those of the free arguments, for messages.
  std::span<const std::string> argument_names() const { return argument_names_; }

  double evaluate(const Arguments& arguments) const {
    return settled_sum(size_, arguments, argument_names_.size(), [&] { return sum(arguments); });
  }

  void pointwise(const Arguments& arguments, double* out) const {
    if (size_ == 0) return;
    store_each(arguments, out);
    std::transform(out, out + size_, out, zero_if_invalid);
  }

  // A predictive draw for observation i. Fails if an argument is invalid.
  virtual double simulate(Random& random, const Arguments& arguments, std::size_t i) const = 0;

 protected:
  explicit Likelihood(std::size_t size) : size_(size) {}

  void add_argument(std::string name) { argument_names_.push_back(std::move(name)); }

 private:
  // These two have at least one observation, and give NaN for invalid arguments.
  virtual double sum(const Arguments& arguments) const = 0;
  virtual void store_each(const Arguments& arguments, double* out) const = 0;

  std::size_t size_;
  std::vector<std::string> argument_names_;
};

}  // namespace mixwell::distributions
