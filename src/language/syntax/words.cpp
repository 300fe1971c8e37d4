#include "language/syntax/words.h"

#include <algorithm>
#include <array>
#include <span>

#include "model/type.h"

namespace mixwell::syntax {
namespace {

constexpr auto kKeywords = std::to_array<std::string_view>(
    {"array",  "auto",     "break",       "continue",    "data",       "else",      "export",
     "extern", "false",    "fatal_error", "for",         "functions",  "generated", "if",
     "in",     "jacobian", "lower",       "model",       "multiplier", "offset",    "parameters",
     "print",  "profile",  "quantities",  "reject",      "repeat",     "return",    "static",
     "struct", "target",   "then",        "transformed", "true",       "typedef",   "until",
     "upper",  "var",      "void",        "while"});

constexpr auto kUnsupportedTypes = std::to_array<std::string_view>(
    {"tuple", "complex", "complex_vector", "complex_row_vector", "complex_matrix",
     "row_stochastic_matrix", "column_stochastic_matrix", "sum_to_zero_matrix"});

struct Missing {
  std::string_view name, reason;
};

// Each stands for its variants too, whose names go on after an underscore.
constexpr auto kUnsupportedFunctions = std::to_array<Missing>({
    {"ode", "ODE solvers"},
    {"integrate_ode", "ODE solvers"},
    {"dae", "DAE solvers"},
    {"algebra_solver", "algebraic solvers"},
    {"solve_newton", "algebraic solvers"},
    {"solve_powell", "algebraic solvers"},
    {"integrate_1d", "numerical integration"},
    {"laplace_marginal", "embedded Laplace approximations"},
    {"laplace_latent", "embedded Laplace approximations"},
    {"reduce_sum", "functions as arguments. Write a plain loop"},
    {"map_rect", "functions as arguments. Write a plain loop"},
    {"to_complex", "complex numbers"},
    {"get_real", "complex numbers"},
    {"get_imag", "complex numbers"},
    {"fft", "complex numbers"},
    {"inv_fft", "complex numbers"},
});

constexpr auto kRemovedFunctions = std::to_array<Missing>({
    {"increment_log_prob", "target += ..."},
    {"get_lp", "target()"},
    {"if_else", "condition ? a : b"},
    {"multiply_log", "lmultiply"},
    {"binomial_coefficient_log", "lchoose"},
    {"cov_exp_quad", "gp_exp_quad_cov"},
});

bool contains(std::span<const std::string_view> words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

}  // namespace

std::string in_quotes(std::string_view name) {
  constexpr std::size_t kLongest = 100;
  if (name.starts_with('"')) return "a string";
  return concat("\"", name.substr(0, kLongest), name.size() > kLongest ? "...\"" : "\"");
}

const mixwell::Type* find_type_keyword(std::string_view word) {
  for (const mixwell::Type& type : all_types()) {
    if (type.name == word) return &type;
  }
  return nullptr;
}

bool is_unsupported_type(std::string_view word) { return contains(kUnsupportedTypes, word); }

bool is_reserved(std::string_view word) {
  return contains(kKeywords, word) || is_unsupported_type(word) ||
         find_type_keyword(word) != nullptr;
}

std::string_view block_name(BlockKind kind) {
  constexpr std::array<std::string_view, kBlockCount> kNames = {
      "data",  "transformed data",    "parameters", "transformed parameters",
      "model", "generated quantities"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::string_view without_suffix(std::string_view name) { return name.substr(0, name.rfind('_')); }

bool is_density(std::string_view name) {
  return name.ends_with("_lpdf") || name.ends_with("_lpmf");
}

bool is_unnormalized(std::string_view name) {
  return name.ends_with("_lupdf") || name.ends_with("_lupmf");
}

std::string normalized(std::string_view name) {
  std::string result(name);
  if (is_unnormalized(name)) result.erase(name.rfind('u'), 1);
  return result;
}

bool is_probability(std::string_view name) {
  return is_density(name) || name.ends_with("_cdf") || name.ends_with("_lcdf") ||
         name.ends_with("_lccdf");
}

std::string why_missing(std::string_view function) {
  for (const auto& [name, feature] : kUnsupportedFunctions) {
    if (function != name && !function.starts_with(concat(name, "_"))) continue;
    return concat(in_quotes(function), " is not supported: Mixwell has no ", feature, ".");
  }
  if (function.ends_with("_jacobian")) {
    return concat(in_quotes(function), " is not supported: add Jacobians to the target instead.");
  }
  for (const auto& [name, successor] : kRemovedFunctions) {
    if (function == name)
      return concat(in_quotes(name), " is old syntax. Write ", in_quotes(successor), ".");
  }
  return "";
}

}  // namespace mixwell::syntax
