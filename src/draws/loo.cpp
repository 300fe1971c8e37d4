#include "draws/loo.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "draws/mixing.h"
#include "draws/moments.h"
#include "draws/psis.h"
#include "draws/ranks.h"
#include "draws/weights.h"
#include "support/error.h"

namespace mixwell {
namespace {

constexpr std::array<std::string_view, 6> kPointwiseNames = {"elpd_loo",      "p_loo",    "looic",
                                                             "mcse_elpd_loo", "pareto_k", "n_eff"};
constexpr std::array<std::string_view, 7> kEstimateNames = {
    "elpd_loo", "p_loo", "looic", "mcse_elpd_loo", "se_elpd_loo", "se_p_loo", "se_looic"};

std::size_t index_among(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  std::string list;
  for (const std::string_view known : names) list += concat(list.empty() ? "" : ", ", known);
  fail(MW_ERROR_ARGUMENT, "There is no figure named \"", name, "\". Choose from ", list, ".");
}

double sum_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

// NaN for one value.
double sd_of(std::span<const double> values) {
  const Deviations deviations(values);
  return deviations.unit *
         std::sqrt(sum_of_squares(deviations.values) / static_cast<double>(values.size() - 1));
}

double error_of_sum(std::span<const double> values) {
  return std::sqrt(static_cast<double>(values.size())) * sd_of(values);
}

// A sample that stands for the standard normal, in ascending order.
std::vector<double> normal_scores() {
  std::vector<double> ranks(1000);
  std::iota(ranks.begin(), ranks.end(), 0.0);
  return NormalScores(ranks.size()).of(sort_with_positions(ranks));
}

// The sd of the logarithm of a normal estimate with this relative sd, where that is positive.
double sd_of_log(double relative_sd, std::span<const double> scores) {
  const std::span<const double> possible(
      std::ranges::partition_point(scores, [&](double z) { return relative_sd * z <= -1; }),
      scores.end());
  std::vector<double> logs(possible.size());
  weight_kernels().log1p_scaled(logs.data(), possible.data(), relative_sd, logs.size());
  return sd_of(logs);
}

std::vector<std::size_t> observations_in(const Draws& draws, std::string_view variable) {
  constexpr std::string_view kCure =
      " Leave-one-out needs each observation's log-likelihood as a generated or derived quantity.";
  std::vector<std::size_t> columns;
  try {
    columns = match_names(draws.columns->names(), variable, MW_ERROR_ARGUMENT);
  } catch (const Error& error) {
    fail(error.code(), error.what(), kCure);
  }
  if (columns.empty()) fail(MW_ERROR_ARGUMENT, "The variable's name is empty.", kCure);
  return columns;
}

void require_finite(const Draws& draws, std::size_t column) {
  const std::span<const double> values = draws.column(column);
  if (all_finite(values)) return;
  const auto found = std::ranges::find_if(values, [](double x) { return !std::isfinite(x); });
  const auto index = static_cast<std::size_t>(found - values.begin());
  fail(MW_ERROR_DATA, draws.columns->name(column), " is ", std::isnan(*found) ? kUndefined : *found,
       " in draw ", index % draws.count + 1, " of chain ", draws.chain_numbers[index / draws.count],
       ". An observation that the model was fitted to has a finite log-likelihood in every draw. "
       "Compute it as the model does, and on the log scale throughout.");
}

// "[2,1]", or "" for a scalar.
std::string_view indices_of(std::string_view element) {
  return element.substr(std::min(element.find('['), element.size()));
}

}  // namespace

Loo::Loo(const Draws& draws, std::string_view variable) {
  const std::vector<std::size_t> columns = observations_in(draws, variable);
  const std::size_t total = draws.count * draws.chains;
  if (total < 2) {
    fail(MW_ERROR_ARGUMENT, "Leave-one-out needs many draws from the posterior, and got ", total,
         ". Sample first.");
  }
  const std::vector<double> scores = normal_scores();
  for (const std::size_t column : columns) {
    require_finite(draws, column);
    elements_.push_back(draws.columns->name(column));
    leave_out(draws.column(column), draws.chains, scores);
  }
  warning_ = check(total);
}

void Loo::leave_out(std::span<const double> log_likelihood, std::size_t chains,
                    std::span<const double> scores) {
  const std::size_t total = log_likelihood.size();
  std::vector<double> likelihood(total);
  const double fitted =
      normalise_exp(log_likelihood, likelihood) - std::log(static_cast<double>(total));
  const double ess = Mixing(std::move(likelihood), total / chains).ess();
  const double r_eff = std::isnan(ess) ? 1 : ess / static_cast<double>(total);

  std::vector<double> terms(total);
  std::ranges::transform(log_likelihood, terms.begin(), std::negate());
  auto [weights, pareto_k] = smooth_log_ratios(terms, r_eff);
  std::ranges::transform(log_likelihood, weights, terms.begin(), std::plus());
  const double elpd = normalise_exp(terms, terms);

  // A draw's share of the estimate, less its weight, is its part in the estimate's relative error.
  weight_kernels().exp_shifted(weights.data(), weights.data(), 0, total);
  std::ranges::transform(terms, weights, terms.begin(), std::minus());
  const double relative_sd = std::sqrt(sum_of_squares(terms));

  figures_[kElpd].push_back(elpd);
  figures_[kParameters].push_back(fitted - elpd);
  figures_[kLooic].push_back(-2 * elpd);
  figures_[kMcse].push_back(sd_of_log(relative_sd, scores) / std::sqrt(r_eff));
  figures_[kParetoK].push_back(pareto_k);
  figures_[kEffective].push_back(r_eff / sum_of_squares(weights));
}

std::string Loo::check(std::size_t draws) const {
  constexpr std::size_t kMostNamed = 5;
  const std::vector<double>& k = figures_[kParetoK];
  const double limit = pareto_k_limit(draws);
  std::vector<std::size_t> high;
  for (std::size_t i = 0; i < size(); ++i) {
    if (k[i] > limit) high.push_back(i);
  }
  if (high.empty()) return "";
  if (draws < kFewestDrawsToSmooth) {
    return concat("Leave-one-out cannot be trusted or checked with only ", draws,
                  " draws. Take some thousands.");
  }

  std::ranges::stable_sort(high, std::greater(), [&](std::size_t i) { return k[i]; });
  std::string text = concat("Pareto k is above ", Rounded{limit, 2}, " for ", high.size(), " of ",
                            counted(size(), "observation"));
  const char* separator = ": ";
  for (const std::size_t i : std::span(high).first(std::min(high.size(), kMostNamed))) {
    text += concat(std::exchange(separator, ", "), elements_[i], " (", Rounded{k[i]}, ")");
  }
  if (high.size() > kMostNamed) text += concat(" and ", high.size() - kMostNamed, " more");
  const bool more_draws_help = k[high.front()] <= pareto_k_limit(SIZE_MAX);
  return concat(text, ". Their elpd_loo cannot be trusted, and is likely too high. ",
                more_draws_help ? "Take more draws."
                                : "Refit without each of them, use K-fold cross-validation, or try "
                                  "a model that they sway less.");
}

double Loo::estimate(std::string_view name) const {
  const std::size_t index = index_among(kEstimateNames, name);
  if (name.starts_with("se_")) return error_of_sum(pointwise(name.substr(3)));
  if (index != kMcse) return sum_of(figures_[index]);
  return warning_.empty() ? std::sqrt(sum_of_squares(figures_[kMcse])) : kUndefined;
}

std::span<const double> Loo::pointwise(std::string_view name) const {
  return figures_[index_among(kPointwiseNames, name)];
}

// A vector may stand for a matrix, but arrays of one rank have to agree in their indices.
void Loo::require_same_observations(const Loo& first, std::size_t number) const {
  constexpr std::string_view kCure =
      ". Only models of the same observations, in the same order, can be compared.";
  if (size() != first.size()) {
    fail(MW_ERROR_ARGUMENT, "Model ", number, " has ", counted(size(), "observation"),
         " and model 1 has ", first.size(), kCure);
  }
  for (std::size_t i = 0; i < size(); ++i) {
    const std::string_view own = indices_of(elements_[i]);
    const std::string_view other = indices_of(first.elements_[i]);
    if (own != other && !own.empty() && !other.empty() &&
        std::ranges::count(own, ',') == std::ranges::count(other, ',')) {
      fail(MW_ERROR_ARGUMENT, "Model ", number, " has ", elements_[i], " where model 1 has ",
           first.elements_[i], kCure);
    }
  }
}

void Loo::compare(std::span<const Loo* const> models, std::span<double> differences,
                  std::span<double> errors) {
  if (models.empty()) fail(MW_ERROR_ARGUMENT, "There are no models to compare.");
  for (std::size_t i = 1; i < models.size(); ++i) {
    models[i]->require_same_observations(*models.front(), i + 1);
  }
  const Loo& best =
      *std::ranges::max(models, {}, [](const Loo* loo) { return sum_of(loo->figures_[kElpd]); });
  std::vector<double> paired(best.size());
  for (std::size_t i = 0; i < models.size(); ++i) {
    std::ranges::transform(models[i]->figures_[kElpd], best.figures_[kElpd], paired.begin(),
                           std::minus());
    differences[i] = sum_of(paired);
    errors[i] = models[i] == &best ? 0 : error_of_sum(paired);
  }
}

}  // namespace mixwell
