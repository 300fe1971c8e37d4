// How a built-in function is written: a row of a table, and code on Values.
//
// The code runs both on numbers and, to trace it, on nodes. So it may not branch on a Real that it
// has not seen to be constant: it uses select, holds and known instead.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "language/syntax/types.h"
#include "language/value.h"

namespace mixwell::language {

struct Arguments {
  std::string_view name;  // of the function
  std::span<const Value> values;
  std::span<const syntax::Type> types;
  syntax::Type result;

  std::size_t size() const { return values.size(); }
  const Value& operator[](std::size_t i) const { return values[i]; }
};

struct Function {
  std::string_view name;
  std::string_view signatures;  // in the notation of syntax/builtins.h
  Value (*run)(const Arguments& arguments);
};

// The sizes that the containers among these values share; none if all are scalars.
const Sizes& common_sizes(std::span<const Value> values, std::string_view name);

// Applies a function to each element, repeating the scalars.
Value map_elements(graph::Math function, const Arguments& arguments);

// Each file's table.
std::span<const Function> operator_functions();
std::span<const Function> scalar_functions();
std::span<const Function> shape_functions();
std::span<const Function> pattern_functions();
std::span<const Function> slice_functions();
std::span<const Function> sorting_functions();
std::span<const Function> reduction_functions();
std::span<const Function> diagonal_functions();
std::span<const Function> sparse_functions();
std::span<const Function> category_functions();
std::span<const Function> ordinal_functions();
std::span<const Function> regression_functions();
std::span<const Function> derived_family_functions();
std::span<const Function> linear_algebra_functions();
std::span<const Function> covariance_functions();
std::span<const Function> multi_normal_functions();
std::span<const Function> random_matrix_functions();

}  // namespace mixwell::language
