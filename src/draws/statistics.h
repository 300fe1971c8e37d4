// The statistics of a column, as R's posterior package defines them. An undefined one is NaN.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "draws/draws.h"
#include "draws/mixing.h"
#include "draws/moments.h"
#include "draws/ranks.h"

namespace mixwell {

// Works on one column at a time. What several statistics need (the sort, the ranks, the deviations)
// is worked out on first use and kept until the next column.
class Statistics {
 public:
  // Chains are split in two, and each half needs enough draws for an ESS.
  static constexpr std::size_t kFewestDraws = 2 * Mixing::kShortestForEss;

  // Keeps a reference to `draws`.
  explicit Statistics(const Draws& draws);
  void turn_to(std::size_t column);

  double mean();
  double median() { return quantile(0.5); }
  double sd();
  double mad();
  double quantile(double probability);

  double rhat_bulk();
  double rhat_folded();
  double rhat();  // the larger of the two

  double ess_bulk();
  double ess_tail();  // the smaller ESS of the two quantiles that mark the tails
  double ess_mean();
  double ess_sd();
  double ess_quantile(double probability);

  double mcse_mean();
  double mcse_sd();
  double mcse_quantile(double probability);

  // Why R-hat, bulk ESS or tail ESS is undefined, or null.
  const char* undefined_reason();

  static constexpr double kLowerTail = 0.05;
  static constexpr double kUpperTail = 0.95;

 private:
  struct Cache {
    std::optional<Deviations> deviations;
    std::optional<std::vector<Ranked>> sorted;
    std::optional<Mixing> ranks;
    std::optional<double> ess_mean;
  };

  const Deviations& deviations();
  const std::vector<Ranked>& sorted();
  const Mixing& ranks();
  template <class Transform>
  double ess_of(std::span<const double> values, Transform transform) const;

  const Draws& draws_;
  std::size_t half_;        // the length of half a chain
  std::size_t split_size_;  // the draws in all the halves
  NormalScores scores_;

  std::vector<double> values_;  // the halves, then the middle draws of chains of odd length
  bool finite_ = false;
  bool sortable_ = false;  // there are draws, and none is NaN
  Cache cache_;
};

}  // namespace mixwell
