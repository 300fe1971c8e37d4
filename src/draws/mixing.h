// R-hat and effective sample size of chains that are already split and transformed, after Vehtari,
// Gelman, Simpson, Carpenter and Bürkner (2021).
#pragma once

#include <cstddef>
#include <vector>

#include "draws/moments.h"

namespace mixwell {

class Mixing {
 public:
  static constexpr std::size_t kShortestForEss = 3;

  // `values` holds one or more chains of `length` end to end, at a scale that is safe to square.
  Mixing(std::vector<double> values, std::size_t length);

  // Both are NaN for chains that are too short, all one value, or not finite.
  double rhat() const;
  double ess() const;

 private:
  std::vector<double> centred_;
  std::size_t length_;
  double within_ = kUndefined;  // the mean of the chains' variances
  double pooled_ = kUndefined;  // the variance, counting the spread between chains
};

}  // namespace mixwell
