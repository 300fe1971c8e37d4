#include "language/library/ordinal.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "language/library/argument_checks.h"
#include "language/library/families.h"
#include "language/library/family_terms.h"
#include "language/library/positions.h"

namespace mixwell::language {
namespace {

void require_valid(const Value& eta, const Value& cutpoints, std::string_view function) {
  require_in(distributions::kReal, eta, {function, "eta"});
  if (cutpoints.size() == 0) return;
  const std::size_t last = cutpoints.size() - 1;
  for (std::size_t k = 0; k < last; ++k) {
    if (graph::holds(cutpoints[k] < cutpoints[k + 1])) continue;
    graph::reject("the cutpoints of ", function, " must increase, but ", cutpoints[k + 1].stored(),
                  " follows ", cutpoints[k].stored());
  }
  require_in(distributions::kReal, cutpoints[0], {function, "c"});
  require_in(distributions::kReal, cutpoints[last], {function, "c"});
}

// The sum of term(k, eta) over the observations. Category k, from 0, lies above cutpoint k - 1.
template <class Term>
Real over_observations(const Value& y, const Value& eta, const Value& cutpoints,
                       std::string_view function, Term term) {
  require_valid(eta, cutpoints, function);
  // Taken category by category, long stretches of terms read the same cutpoint.
  std::vector<std::pair<std::size_t, std::size_t>> order(term_count(std::array{y, eta}, function));
  for (std::size_t i = 0; i < order.size(); ++i)
    order[i] = {category(y[i], cutpoints.size() + 1, function), i};
  std::sort(order.begin(), order.end());
  const Value terms = generate(
      {order.size()}, [&](std::size_t i) { return term(order[i].first, eta[order[i].second]); });
  return graph::sum(terms.strided());
}

Real ordered_probit(const Value& y, const Value& eta, const Value& cutpoints,
                    std::string_view function) {
  require_elements(cutpoints, function);
  return over_observations(y, eta, cutpoints, function, [&](std::size_t k, Real location) {
    if (k == 0) return log_normal_cdf(cutpoints[0] - location);
    if (k == cutpoints.size()) return log_normal_cdf(location - cutpoints[k - 1]);
    const Real lower = cutpoints[k - 1] - location;
    const Real upper = cutpoints[k] - location;
    // An interval above 0 is mirrored, since there the CDFs round to 1.
    const Real near = log_normal_cdf(graph::apply("fmin", {upper, -lower}));
    const Real far = log_normal_cdf(graph::apply("fmin", {lower, -upper}));
    return graph::apply("log_diff_exp", {near, far});
  });
}

// Each observation may have cutpoints of its own.
template <auto kDensity>
Value vectorised(const Arguments& arguments) {
  const Value& cutpoints = arguments[2];
  if (cutpoints.rank() == 1) return kDensity(arguments[0], arguments[1], cutpoints, arguments.name);
  const Sizes count = {cutpoints.sizes()[0]};
  require_same_sizes(common_sizes(arguments.values.first(2), arguments.name), count,
                     arguments.name);
  const Value terms = generate(count, [&](std::size_t i) {
    return kDensity(arguments[0][i], arguments[1][i], cutpoints.item(i), arguments.name);
  });
  return graph::sum(terms.strided());
}

Value draw_category(std::string_view noise, const Arguments& arguments) {
  const Value& cutpoints = arguments[1];
  require_elements(cutpoints, arguments.name);
  require_valid(arguments[0], cutpoints, arguments.name);
  const Real latent = draw(noise, {arguments[0][0], 1});
  const Value passed =
      generate_by_position(cutpoints.size(), [&](std::size_t k) { return cutpoints[k] < latent; });
  return 1 + graph::sum(passed.strided());
}

constexpr std::string_view kDensity =
    "real(int y | real eta, vector c); real(array[] int y | real or vector eta, vectors c)";

constexpr auto kFunctions = std::to_array<Function>({
    {"ordered_logistic_lpmf", kDensity, vectorised<ordered_logistic>},
    {"ordered_probit_lpmf", kDensity, vectorised<ordered_probit>},
    {"ordered_logistic_rng", "int(real eta, vector c)",
     [](const Arguments& x) { return draw_category("logistic", x); }},
    {"ordered_probit_rng", "int(real eta, vector c)",
     [](const Arguments& x) { return draw_category("normal", x); }},
});

}  // namespace

// Between the cutpoints a and b, the probability is the product of inv_logit(eta - a),
// 1 - inv_logit(eta - b) and 1 - exp(a - b). Nothing cancels, and a category shares the last.
Real ordered_logistic(const Value& y, const Value& eta, const Value& cutpoints,
                      std::string_view function) {
  const distributions::Family& logit = distributions::family_named("bernoulli_logit");
  std::vector<double> counts(cutpoints.size() + 1);
  Real total = over_observations(y, eta, cutpoints, function, [&](std::size_t k, Real location) {
    const auto side = [&](int above, std::size_t cut) {
      const graph::Subsite subsite(above);
      return apply(graph::OpKind::kDensity, logit, {{Real(above), location - cutpoints[cut]}});
    };
    ++counts[k];
    return (k > 0 ? side(1, k - 1) : 0) + (k < cutpoints.size() ? side(0, k) : 0);
  });
  for (std::size_t k = 1; k < cutpoints.size(); ++k) {
    if (counts[k] == 0) continue;
    const Real gap = graph::apply("log1m_exp", {cutpoints[k - 1] - cutpoints[k]});
    total = total + counts[k] * gap;
  }
  return total;
}

std::span<const Function> ordinal_functions() { return kFunctions; }

}  // namespace mixwell::language
