// Checks Stan expressions through the C interface. An expression may use these variables, which are
// constants in one run and parameters in another:
//
//   real a = 0.75, b = -1.5;
//   vector[3] v = [0.5, -1.25, 2]', w = [1.5, 0.25, 3]', c = [-1.5, 0.25, 2]';
//   vector[3] theta = [0.2, 0.3, 0.5]';
//   matrix[2, 3] m = [[1, 2, 3], [4, 5, 6]];
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <initializer_list>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "mixwell.h"

namespace library {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

template <class T>
using Handle = std::unique_ptr<T, void (*)(T*)>;

// Calls a function of the interface, whose last argument is for an error.
template <class Function, class... Arguments>
auto checked(Function function, Arguments... arguments) {
  struct Check {
    mw_error* error = nullptr;
    ~Check() noexcept(false) {
      const Handle<mw_error> owned(error, mw_error_free);
      if (owned) throw std::runtime_error(mw_error_message(error));
    }
  } check;
  return function(arguments..., &check.error);
}

inline Handle<mw_model> load(const std::string& program) {
  return {checked(mw_model_from_text, program.c_str(), nullptr), mw_model_free};
}

// `type` declares a variable for the result, as "array[2] vector[3]" does. Elements are listed as a
// literal lists them, with the last index fastest.
struct Case {
  const char* type;
  const char* expression;
  std::initializer_list<double> elements;
};

// On constants, and on parameters with the gradient against differences.
void expect_values(std::initializer_list<Case> cases);
// For functions that need to know their arguments.
void expect_constant_values(std::initializer_list<Case> cases);

struct DrawCase {
  const char* type;
  const char* expression;
  std::initializer_list<double> means;
  std::initializer_list<double> sds;
};

// Both traced and on numbers.
void expect_moments(std::initializer_list<DrawCase> cases);

struct ErrorCase {
  const char* expression;
  const char* message;  // a part of it
};

// The program does not load, on constants or on parameters.
void expect_faults(std::initializer_list<ErrorCase> cases);
// The message is given on constants, and on parameters the density is zero. The result is a real.
void expect_rejections(std::initializer_list<ErrorCase> cases);

struct Evaluation {
  double log_density = 0;
  std::vector<double> gradient;
};

// Of a whole program without data. Throws std::runtime_error with the library's message.
Evaluation evaluate(const std::string& program, const std::vector<double>& point);

}  // namespace library
