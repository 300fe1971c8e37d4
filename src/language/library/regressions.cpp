// Generalised linear models: a family at alpha + x * beta.
#include <array>
#include <vector>

#include "language/library/algebra/product.h"
#include "language/library/argument_checks.h"
#include "language/library/families.h"
#include "language/library/ordinal.h"
#include "language/library/positions.h"
#include "language/library/reductions.h"

namespace mixwell::language {
namespace {

// x * beta, where x is argument `first`. A row vector gives a scalar, which all observations share.
Value slopes(const Arguments& arguments, std::size_t first, const Value& beta) {
  const Value& x = arguments[first];
  const Value product =
      matrix_product(as_matrix(x, arguments.types[first]), as_matrix(beta, syntax::kVector));
  return product.reshaped(x.rank() == 1 ? Sizes() : Sizes{product.size()});
}

// From the arguments x, alpha and beta, which start at `first`.
Value predictor(const Arguments& arguments, std::size_t first) {
  const std::array parts = {slopes(arguments, first, arguments[first + 2]), arguments[first + 1]};
  return generate(common_sizes(parts, arguments.name),
                  [&](std::size_t i) { return parts[0][i] + parts[1][i]; });
}

// The predictor takes the place of the three arguments from `first` on.
Value regression(std::string_view family_name, std::size_t first, const Arguments& arguments) {
  const distributions::Family& family = distributions::family_named(family_name);
  std::vector<Value> values(arguments.values.begin(), arguments.values.begin() + first);
  values.push_back(predictor(arguments, first));
  values.insert(values.end(), arguments.values.begin() + first + 3, arguments.values.end());
  if (const auto impossible = find_impossible(family, {arguments.name, values, {}, {}})) {
    graph::reject("observation ", impossible->index + 1, " of ", arguments.name, " is ",
                  values[0][impossible->index].stored(), ", but ", impossible->reason);
  }
  return log_density(family, values);
}

Value draw_outcomes(const Arguments& arguments) {
  const std::array values = {predictor(arguments, 0)};
  const FamilyFunction draws = {distributions::family_named("bernoulli_logit"),
                                FamilyFunction::Kind::kDraw};
  return draws.run({arguments.name, values, {}, {}});
}

Value ordinal_regression(const Arguments& arguments) {
  return ordered_logistic(arguments[0], slopes(arguments, 1, arguments[2]), arguments[3],
                          arguments.name);
}

Value categorical_regression(const Arguments& arguments) {
  const Value& y = arguments[0];
  const Value& alpha = arguments[2];
  const Value product = matrix_product(as_matrix(arguments[1], arguments.types[1]), arguments[3]);
  require_same_sizes(alpha.sizes(), {product.sizes()[1]}, arguments.name);
  const bool one_row = arguments[1].rank() == 1;
  const Sizes count = {one_row ? y.size() : product.sizes()[0]};
  if (y.rank() > 0) require_same_sizes(y.sizes(), count, arguments.name);
  Value log_odds;
  Real total;
  const Value terms = generate(count, [&](std::size_t i) {
    if (i == 0 || !one_row) {
      log_odds = generate_by_position(alpha.size(),
                                      [&](std::size_t k) { return product(i, k) + alpha[k]; });
      total = log_sum_exp(log_odds);
    }
    return log_odds[category(y[i], alpha.size(), arguments.name)] - total;
  });
  return graph::sum(terms.strided());
}

#define MIXWELL_PREDICTOR "matrix or row_vector x, real or vector alpha, vector beta"

constexpr auto kFunctions = std::to_array<Function>({
    {"normal_id_glm_lpdf", "real(real or vector y | " MIXWELL_PREDICTOR ", real or vector sigma)",
     [](const Arguments& x) { return regression("normal", 1, x); }},
    {"bernoulli_logit_glm_lpmf", "real(ints y | " MIXWELL_PREDICTOR ")",
     [](const Arguments& x) { return regression("bernoulli_logit", 1, x); }},
    {"binomial_logit_glm_lpmf", "real(ints y | ints N, " MIXWELL_PREDICTOR ")",
     [](const Arguments& x) { return regression("binomial_logit", 2, x); }},
    {"poisson_log_glm_lpmf", "real(ints y | " MIXWELL_PREDICTOR ")",
     [](const Arguments& x) { return regression("poisson_log", 1, x); }},
    {"neg_binomial_2_log_glm_lpmf", "real(ints y | " MIXWELL_PREDICTOR ", real phi)",
     [](const Arguments& x) { return regression("neg_binomial_2_log", 1, x); }},
    {"ordered_logistic_glm_lpmf", "real(ints y | matrix or row_vector x, vector beta, vector c)",
     ordinal_regression},
    {"categorical_logit_glm_lpmf",
     "real(ints y | matrix or row_vector x, vector alpha, matrix beta)", categorical_regression},
    {"bernoulli_logit_glm_rng", "array[] int(matrix or row_vector x, vector alpha, vector beta)",
     draw_outcomes},
});

}  // namespace

std::span<const Function> regression_functions() { return kFunctions; }

}  // namespace mixwell::language
