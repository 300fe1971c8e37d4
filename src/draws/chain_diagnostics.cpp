#include "draws/chain_diagnostics.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "draws/moments.h"
#include "support/error.h"

namespace mixwell {
namespace {

double sum(std::span<const double> values) { return std::reduce(values.begin(), values.end()); }

double mean(std::span<const double> values) {
  return sum(values) / static_cast<double>(values.size());
}

// A chain without a figure does not hide the others'.
double lowest(std::span<const double> values) {
  return std::reduce(values.begin(), values.end(), kUndefined,
                     [](double a, double b) { return std::fmin(a, b); });
}

double highest(std::span<const double> values) {
  return std::reduce(values.begin(), values.end(), kUndefined,
                     [](double a, double b) { return std::fmax(a, b); });
}

template <double Approximation::*figure>
double of_approximation(const Draws& draws, std::size_t chain) {
  return draws.approximations.empty() ? kUndefined : draws.approximations[chain].*figure;
}

struct Diagnostic {
  std::string_view name;
  double (*of_chain)(const Draws&, std::size_t);
  double (*combine)(std::span<const double>);
};

constexpr Diagnostic kDiagnostics[] = {
    {"acceptance_rate", acceptance_rate, mean},
    {"divergences", divergences, sum},
    {"ebfmi", ebfmi, lowest},
    {"pareto_k", of_approximation<&Approximation::pareto_k>, highest},
    {"log_evidence", of_approximation<&Approximation::log_evidence>, mean},
    {"evaluations", of_approximation<&Approximation::evaluations>, sum},
};

const Diagnostic& diagnostic_named(std::string_view name) {
  std::vector<std::string_view> candidates;
  for (const Diagnostic& diagnostic : kDiagnostics) {
    if (diagnostic.name == name) return diagnostic;
    candidates.push_back(diagnostic.name);
  }
  fail(MW_ERROR_ARGUMENT, "There is no diagnostic named \"", name, "\".",
       suggestion(name, candidates));
}

}  // namespace

double acceptance_rate(const Draws& draws, std::size_t chain) {
  for (const std::string_view name : {"accepted__", "accept_stat__"}) {
    if (const auto column = draws.columns->find(name)) return mean(draws.series(*column, chain));
  }
  return kUndefined;
}

double divergences(const Draws& draws, std::size_t chain) {
  const auto column = draws.columns->find("divergent__");
  if (!column) return kUndefined;
  return static_cast<double>(
      std::ranges::count_if(draws.series(*column, chain), [](double flag) { return flag > 0; }));
}

double ebfmi(const Draws& draws, std::size_t chain) {
  const auto column = draws.columns->find("energy__");
  if (!column || draws.count < 2) return kUndefined;
  const std::vector<double> energy = Deviations(draws.series(*column, chain)).values;
  std::vector<double> changes(energy.size());
  std::adjacent_difference(energy.begin(), energy.end(), changes.begin());
  return sum_of_squares(std::span(changes).subspan(1)) / sum_of_squares(energy);
}

double chain_diagnostic(const Draws& draws, std::size_t chain, std::string_view name) {
  const Diagnostic& diagnostic = diagnostic_named(name);
  if (chain != MW_ALL_CHAINS) {
    draws.require_chain(chain);
    return diagnostic.of_chain(draws, chain);
  }
  std::vector<double> by_chain(draws.chains);
  for (std::size_t i = 0; i < draws.chains; ++i) by_chain[i] = diagnostic.of_chain(draws, i);
  return diagnostic.combine(by_chain);
}

}  // namespace mixwell
