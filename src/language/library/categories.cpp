// Distributions over unordered categories, their counts and their probabilities.
#include <array>
#include <vector>

#include "language/library/argument_checks.h"
#include "language/library/family_terms.h"
#include "language/library/function.h"
#include "language/library/positions.h"
#include "language/library/reductions.h"

namespace mixwell::language {
namespace {

using distributions::kCount;
using distributions::kPositive;

const Value& probabilities(const Arguments& arguments, std::size_t index) {
  require_simplex(arguments[index], {arguments.name, "theta"});
  return arguments[index];
}

const Value& log_odds(const Arguments& arguments, std::size_t index) {
  require_elements(arguments[index], arguments.name);
  require_in(distributions::kReal, arguments[index], {arguments.name, "beta"});
  return arguments[index];
}

// The sum of term(k) over `count` categories.
template <class Term>
Real summed(std::size_t count, Term term, graph::Line line = graph::Line::here()) {
  return graph::sum(generate_by_position(count, term).strided(), line);
}

// weight * log(x), which is 0 where both are. A constant weight dissolves into the log density.
Real weighted_log(Real weight, Real x) {
  if (weight.is(0)) return 0;
  const bool plain = weight.is_constant() || (x.is_constant() && !x.is(0));
  return plain ? weight * graph::log(x) : graph::apply("lmultiply", {weight, x});
}

Real log_gamma(Real x, graph::Line line = graph::Line::here()) {
  return graph::apply("lgamma", {x}, line);
}

// Densities

// The sum of term(k) over the outcomes, with a term for each category at most.
template <class Term>
Real over_outcomes(const Arguments& arguments, Term term) {
  const Value& outcomes = arguments[0];
  const std::size_t categories = arguments[1].size();
  if (outcomes.rank() == 0) return term(category(outcomes[0], categories, arguments.name));
  std::vector<double> counts(categories);
  for (std::size_t i = 0; i < outcomes.size(); ++i)
    ++counts[category(outcomes[i], categories, arguments.name)];
  return summed(categories,
                [&](std::size_t k) { return counts[k] == 0 ? 0 : counts[k] * term(k); });
}

Value categorical(const Arguments& arguments) {
  const Value& theta = probabilities(arguments, 1);
  return over_outcomes(arguments, [&](std::size_t k) { return graph::log(theta[k]); });
}

Value categorical_logit(const Arguments& arguments) {
  const Value& beta = log_odds(arguments, 1);
  const Real total = log_sum_exp(beta);
  return over_outcomes(arguments, [&](std::size_t k) { return beta[k] - total; });
}

// The logarithm of the number of orders that the counts could have come in, plus term(count, k)
// for each category.
template <class Term>
Real over_counts(const Arguments& arguments, Term term) {
  const Value& counts = arguments[0];
  require_same_sizes(counts.sizes(), arguments[1].sizes(), arguments.name);
  require_in(kCount, counts, {arguments.name, "y"});
  const Real orders = log_gamma(graph::sum(counts.strided()) + 1);
  const Real rest = summed(counts.size(), [&](std::size_t k) {
    const Real repeats = log_gamma(counts[k] + 1);
    return term(counts[k], k) - repeats;
  });
  return orders + rest;
}

Value multinomial(const Arguments& arguments) {
  const Value& theta = probabilities(arguments, 1);
  return over_counts(arguments, [&](Real n, std::size_t k) { return weighted_log(n, theta[k]); });
}

Value multinomial_logit(const Arguments& arguments) {
  const Value& beta = log_odds(arguments, 1);
  const Real total = log_sum_exp(beta);
  return over_counts(arguments, [&](Real n, std::size_t k) { return n * (beta[k] - total); });
}

Value dirichlet_multinomial(const Arguments& arguments) {
  const Value& alpha = arguments[1];
  require_in(kPositive, alpha, {arguments.name, "alpha"});
  const Real numerator = over_counts(arguments, [&](Real n, std::size_t k) {
    return n.is(0) ? 0 : graph::apply("log_rising_factorial", {alpha[k], n});
  });
  const Real trials = graph::sum(arguments[0].strided());
  if (trials.is(0)) return Real(0);
  return numerator - graph::apply("log_rising_factorial", {graph::sum(alpha.strided()), trials});
}

Real dirichlet_normaliser(const Value& alpha, std::string_view function) {
  require_in(kPositive, alpha, {function, "alpha"});
  const Real apart = summed(alpha.size(), [&](std::size_t k) { return log_gamma(alpha[k]); });
  return log_gamma(graph::sum(alpha.strided())) - apart;
}

// Either argument may be an array of vectors.
Value dirichlet(const Arguments& arguments) {
  const Value& thetas = arguments[0];
  const Value& alphas = arguments[1];
  const bool many_thetas = thetas.rank() == 2;
  const bool many_alphas = alphas.rank() == 2;
  if (many_thetas && many_alphas)
    require_same_sizes(thetas.sizes(), alphas.sizes(), arguments.name);
  const std::size_t count = many_thetas ? thetas.sizes()[0] : many_alphas ? alphas.sizes()[0] : 1;
  const Real shared = many_alphas ? 0 : dirichlet_normaliser(alphas, arguments.name);
  const Value terms = generate({count}, [&](std::size_t i) {
    const Value theta = many_thetas ? thetas.item(i) : thetas;
    const Value alpha = many_alphas ? alphas.item(i) : alphas;
    require_same_sizes(theta.sizes(), alpha.sizes(), arguments.name);
    if (many_thetas || i == 0) require_simplex(theta, {arguments.name, "theta"});
    const Real kernel =
        summed(theta.size(), [&](std::size_t k) { return weighted_log(alpha[k] - 1, theta[k]); });
    return kernel + (many_alphas ? dirichlet_normaliser(alpha, arguments.name) : shared);
  });
  return graph::sum(terms.strided());
}

// Draws

// The point is drawn below the rounded total, so that a last category of no weight is never met.
Value draw_category(const Value& theta) {
  const Value edges = cumulative_sum(theta);
  const std::size_t last = theta.size() - 1;
  const Real point = draw("uniform", {0, 1}) * edges[last];
  return 1 + summed(last, [&](std::size_t k) { return edges[k] <= point; });
}

// From the last category down, each takes its binomial share of the trials that are left.
Value draw_counts(const Value& theta, const Arguments& arguments) {
  require_in(kCount, arguments[1], {arguments.name, "N"});
  const Value edges = cumulative_sum(theta);
  Value counts(theta.sizes());
  Real left = arguments[1][0];
  for (std::size_t k = theta.size() - 1; k > 0; --k) {
    const graph::Subsite subsite = position(k, theta.size());
    const Real share = graph::apply("fmin", {theta[k] / edges[k], 1});  // 1 for 0 / 0
    counts.set(k, draw("binomial", {left, share}));
    left = left - counts[k];
  }
  counts.set(0, left);
  return counts;
}

// Gamma draws of small shapes underflow, so their logarithms are drawn, from a shape greater by 1.
Value draw_simplex(const Arguments& arguments) {
  const Value& alpha = arguments[0];
  require_elements(alpha, arguments.name);
  require_in(kPositive, alpha, {arguments.name, "alpha"});
  return softmax(generate(alpha.sizes(), [&](std::size_t k) {
    const Real raised = graph::log(draw("gamma", {alpha[k] + 1, 1}));
    return raised - draw("exponential", {1}) / alpha[k];
  }));
}

constexpr auto kFunctions = std::to_array<Function>({
    {"categorical_lpmf", "real(ints y | vector theta)", categorical},
    {"categorical_logit_lpmf", "real(ints y | vector beta)", categorical_logit},
    {"multinomial_lpmf", "real(array[] int y | vector theta)", multinomial},
    {"multinomial_logit_lpmf", "real(array[] int y | vector beta)", multinomial_logit},
    {"dirichlet_multinomial_lpmf", "real(array[] int y | vector alpha)", dirichlet_multinomial},
    {"dirichlet_lpdf", "real(vectors or row_vectors theta | vectors or row_vectors alpha)",
     dirichlet},
    {"categorical_rng", "int(vector theta)",
     [](const Arguments& x) { return draw_category(probabilities(x, 0)); }},
    {"categorical_logit_rng", "int(vector beta)",
     [](const Arguments& x) { return draw_category(softmax(log_odds(x, 0))); }},
    {"multinomial_rng", "array[] int(vector theta, int N)",
     [](const Arguments& x) { return draw_counts(probabilities(x, 0), x); }},
    {"multinomial_logit_rng", "array[] int(vector beta, int N)",
     [](const Arguments& x) { return draw_counts(softmax(log_odds(x, 0)), x); }},
    {"dirichlet_multinomial_rng", "array[] int(vector alpha, int N)",
     [](const Arguments& x) { return draw_counts(draw_simplex(x), x); }},
    {"dirichlet_rng", "vector(vector alpha)", draw_simplex},
});

}  // namespace

std::span<const Function> category_functions() { return kFunctions; }

}  // namespace mixwell::language
