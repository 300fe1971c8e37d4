#include "draws/psis.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "draws/weights.h"

namespace mixwell {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr std::size_t kShortestTail = 5;
// Log ratios this close weigh the same. The fit has no scale, and would find a tail in their noise.
constexpr double kNegligible = 1e-8;

using Ratio = std::pair<double, std::size_t>;  // its logarithm less the largest, and its draw

std::size_t first_quartile(std::size_t size) { return (size + 2) / 4 - 1; }

struct Pareto {
  double k = kInfinity;
  double scale = 0;

  double quantile(double probability) const {
    const double exponential = -std::log1p(-probability);
    return scale * (k == 0 ? exponential : std::expm1(k * exponential) / k);
  }
};

// Zhang and Stephens (2009): the posterior mean of k / scale over a grid, for ascending `excesses`.
Pareto fit_pareto(std::span<const double> excesses) {
  const double quartile = excesses[first_quartile(excesses.size())];
  if (quartile < 1e-300) return {};
  const auto count = static_cast<double>(excesses.size());
  const WeightKernels& kernels = weight_kernels();
  std::vector<double> logs(excesses.size());
  const auto likeliest = [&](double slope) -> Pareto {
    if (slope == 0) return {0, std::accumulate(excesses.begin(), excesses.end(), 0.0) / count};
    const double k = kernels.log1p_scaled(logs.data(), excesses.data(), slope, logs.size()) / count;
    return {k, k / slope};
  };

  const std::size_t points = 30 + static_cast<std::size_t>(std::sqrt(count));
  std::vector<double> slopes(points);
  std::vector<double> weights(points);
  for (std::size_t i = 0; i < points; ++i) {
    const double spread = std::sqrt(static_cast<double>(points) / (static_cast<double>(i) + 0.5));
    slopes[i] = (spread - 1) / (3 * quartile) - 1 / excesses.back();
    const Pareto pareto = likeliest(slopes[i]);
    weights[i] = -count * (std::log(pareto.scale) + pareto.k + 1);
  }
  normalise_exp(weights, weights);
  Pareto pareto = likeliest(std::inner_product(slopes.begin(), slopes.end(), weights.begin(), 0.0));

  // A weak prior, worth ten draws at k = 0.5.
  pareto.k = (pareto.k * count + 5) / (count + 10);
  return pareto;
}

// Replaces the tail's weights by the quantiles of a fit to them, and returns its k.
double smooth(std::span<const Ratio> tail, double log_cutoff, std::span<double> log_weights) {
  const double cutoff = std::exp(log_cutoff);
  std::vector<double> excesses;
  excesses.reserve(tail.size());
  for (const Ratio& ratio : tail) excesses.push_back(std::exp(ratio.first) - cutoff);
  const Pareto pareto = fit_pareto(excesses);
  if (!std::isfinite(pareto.k)) return kInfinity;
  for (std::size_t i = 0; i < tail.size(); ++i) {
    const double probability = (static_cast<double>(i) + 0.5) / static_cast<double>(tail.size());
    log_weights[tail[i].second] = std::min(std::log(cutoff + pareto.quantile(probability)), 0.0);
  }
  return pareto.k;
}

// The cutoff, then the tail above it, in ascending order. Draws of no weight are in neither.
std::vector<Ratio> largest_ratios(std::span<const double> log_weights, double r_eff) {
  std::vector<Ratio> ratios(log_weights.size());
  for (std::size_t i = 0; i < ratios.size(); ++i) ratios[i] = {log_weights[i], i};
  std::erase_if(ratios, [](const Ratio& ratio) { return ratio.first == -kInfinity; });
  const double length = std::min(0.2 * static_cast<double>(ratios.size()),
                                 3 * std::sqrt(static_cast<double>(log_weights.size()) / r_eff));
  const auto kept =
      std::min(static_cast<std::ptrdiff_t>(std::ceil(length)) + 1, std::ssize(ratios));
  const auto cutoff = ratios.end() - kept;
  std::ranges::nth_element(ratios, cutoff);
  std::sort(cutoff, ratios.end());
  return {cutoff, ratios.end()};
}

// Whether the largest weight, which is 1, is within the sqrt(draws) times their mean at which
// Ionides (2008) would truncate it.
bool none_dominates(std::span<const double> log_weights) {
  std::vector<double> shares(log_weights.size());
  return 2 * normalise_exp(log_weights, shares) > std::log(static_cast<double>(shares.size()));
}

// The largest of the log weights is 0, and differences up to `rounding` mean nothing. Returns k.
double smooth_tail(std::span<double> log_weights, double r_eff, double rounding) {
  const auto is_top = [&](double log_weight) { return log_weight >= -kNegligible - rounding; };
  const auto k_without_tail = [&] { return none_dominates(log_weights) ? 0 : kInfinity; };
  const std::vector<Ratio> ratios = largest_ratios(log_weights, r_eff);
  const double cutoff = ratios.front().first;
  std::span<const Ratio> tail = std::span(ratios).subspan(1);
  if (tail.size() < kShortestTail) {
    return std::ranges::all_of(log_weights, is_top) ? k_without_tail() : kInfinity;
  }

  // The fit takes its scale from the first quartile. If ties with the cutoff reach that far, as
  // under a discrete parameter, the tail starts after them.
  const auto is_tied = [&](const Ratio& ratio) { return ratio.first - cutoff <= rounding; };
  if (is_tied(tail[first_quartile(tail.size())])) {
    tail = {std::ranges::partition_point(tail, is_tied), tail.end()};
  }
  if (tail.size() < kShortestTail || is_top(tail.front().first)) return k_without_tail();
  return smooth(tail, cutoff, log_weights);
}

}  // namespace

Smoothed smooth_log_ratios(std::span<const double> log_ratios, double r_eff) {
  Smoothed result{{log_ratios.begin(), log_ratios.end()}, kInfinity};
  std::vector<double>& log_weights = result.log_weights;
  if (log_weights.empty()) return result;
  std::ranges::replace_if(
      log_weights, [](double ratio) { return std::isnan(ratio); }, -kInfinity);

  const double largest = std::ranges::max(log_weights);
  if (std::isfinite(largest)) {
    for (double& log_weight : log_weights) log_weight -= largest;
    const double rounding = 16 * std::numeric_limits<double>::epsilon() * (1 + std::abs(largest));
    result.pareto_k = smooth_tail(log_weights, r_eff, rounding);
  } else {
    for (double& log_weight : log_weights) log_weight = log_weight == largest ? 0 : -kInfinity;
  }

  std::vector<double> shares(log_weights.size());
  const double log_sum = normalise_exp(log_weights, shares);
  for (double& log_weight : log_weights) log_weight -= log_sum;
  return result;
}

double pareto_k_limit(std::size_t draws) {
  return std::clamp(1 - 1 / std::log10(static_cast<double>(draws)), 0.0, 0.7);
}

}  // namespace mixwell
