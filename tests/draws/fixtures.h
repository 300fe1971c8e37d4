// Inputs that R can regenerate, and short ways to ask the C functions about them.
#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "api/draws.h"

namespace mixwell::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsNan;

using Values = std::vector<double>;
using Handle = std::unique_ptr<mw_draws>;

inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// s = (75 s + 74) mod 65537 from the seed, mapped to [-0.5, 0.5].
inline Values uniform(std::size_t size, std::uint32_t seed = 1) {
  Values values(size);
  for (double& value : values) {
    seed = (75 * seed + 74) % 65537;
    value = seed / 65536.0 - 0.5;
  }
  return values;
}

// x[i] = correlation * x[i - 1] + uniform[i], running on from one chain to the next.
inline Values autoregressive(std::size_t size, double correlation) {
  Values values = uniform(size);
  for (std::size_t i = 1; i < size; ++i) values[i] += correlation * values[i - 1];
  return values;
}

// Replaces each value by change(value, index).
template <class Change>
Values changed(Values values, Change change) {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = change(values[i], i);
  return values;
}

inline Draws table(std::size_t chains, const std::vector<std::pair<std::string, Values>>& columns) {
  std::vector<std::string> names;
  Values all;
  for (const auto& [name, values] : columns) {
    names.push_back(name);
    all.insert(all.end(), values.begin(), values.end());
  }
  return draws_from_array(all, all.size() / chains / names.size(), chains, names);
}

inline void mark(Draws& draws, const std::vector<std::uint8_t>& constant,
                 const std::vector<std::uint8_t>& parameter) {
  std::vector<ColumnTraits> traits(draws.columns->size());
  for (std::size_t i = 0; i < constant.size(); ++i) traits[i].constant = constant[i] != 0;
  for (std::size_t i = 0; i < parameter.size(); ++i)
    traits[i].role = static_cast<ColumnTraits::Role>(parameter[i]);
  draws.columns = std::make_shared<const Columns>(draws.columns->names(), traits);
}

inline std::vector<std::int32_t> warning_codes(const mw_draws& draws) {
  std::vector<std::int32_t> codes(mw_draws_warning_count(&draws));
  for (std::size_t i = 0; i < codes.size(); ++i) codes[i] = mw_draws_warning_code(&draws, i);
  return codes;
}

// The message of the error that call(&err) reports, which must have this code.
template <class Call>
std::string error_of(Call call, std::int32_t code = MW_ERROR_ARGUMENT) {
  mw_error* err = nullptr;
  call(&err);
  EXPECT_EQ(mw_error_code(err), code);
  std::string message = err ? mw_error_message(err) : "";
  mw_error_free(err);
  return message;
}

// The same for a C function and its arguments before `err`.
template <class Result, class... Parameters, class... Arguments>
std::string refusal(Result (*function)(Parameters...), Arguments... arguments) {
  return error_of([&](mw_error** err) { function(arguments..., err); });
}

}  // namespace mixwell::test
