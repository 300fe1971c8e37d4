// The order of a column's draws, and the normal scores of their ranks.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace mixwell {

struct Ranked {
  double value;
  std::size_t position;
};

// The values in ascending order, each with the position that it had. None may be NaN.
std::vector<Ranked> sort_with_positions(std::span<const double> values);

// The distances from `middle` in ascending order, which takes a merge and no second sort.
std::vector<Ranked> fold(std::span<const Ranked> sorted, double middle);

// R's default, type 7. `sorted` is not empty.
double quantile_of(std::span<const Ranked> sorted, double probability);

// Replaces draws by the normal quantiles of their ranks. These depend only on the number of draws,
// so one table, filled as needed, serves every column.
class NormalScores {
 public:
  explicit NormalScores(std::size_t size) : size_(size) {}

  // The scores by position; ties share their mean rank. Positions from `size` on take no part.
  std::vector<double> of(std::span<const Ranked> sorted);

 private:
  double score(std::size_t twice_rank);

  std::size_t size_;
  std::vector<double> lower_half_;  // by twice the rank from 0, since ties give half ranks
};

}  // namespace mixwell
