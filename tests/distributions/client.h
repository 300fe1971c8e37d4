// The C interface with vectors for arrays, and exceptions for errors.
#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "mixwell.h"

namespace client {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

using Values = std::vector<double>;
using Columns = std::vector<Values>;
using Likelihood = std::shared_ptr<mw_likelihood>;

struct Result {
  double value;
  Columns partials;
};

// An empty column travels as NULL.
struct Arrays {
  explicit Arrays(const Columns& columns);

  std::vector<const double*> values;
  std::vector<std::size_t> sizes;
  Columns outputs;  // NaN until they are written
  std::vector<double*> partials;
};

// Throws "<code>: <message>" if there is an error.
void check(mw_error* error);

template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}

inline auto IsError(int code, const std::string& part) {
  return testing::AllOf(testing::StartsWith(std::to_string(code) + ": "), testing::HasSubstr(part));
}

// Whether they are equal, as infinities are, or within the tolerance.
testing::AssertionResult close(double actual, double expected, double tolerance);
testing::AssertionResult close(const Values& actual, const Values& expected);
testing::AssertionResult close(const Result& actual, const Result& expected);

Likelihood prepare(const std::string& family, const Values& y, const Columns& fixed = {},
                   const char* name = "y");
Likelihood mix(const std::vector<Likelihood>& components);
Result evaluate(const Likelihood& likelihood, const Columns& args);
Values pointwise(const Likelihood& likelihood, const Columns& args);
Values membership(const Likelihood& likelihood, const Columns& args, std::size_t components);
Values simulate(const Likelihood& likelihood, const Columns& args);
Result log_density(const std::string& family, const Columns& operands);
Values draw(const std::string& family, const Columns& args, std::size_t n, int seed = 1);

std::vector<std::string> family_names();
bool has_trials(const std::string& family);

}  // namespace client
