// How draws depend on those before them.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace mixwell {

// The autocovariance of centred chains that lie end to end, averaged over them. Early lags are
// summed directly as they are asked for, and most chains need few. Later ones come many at a time
// by FFT, so the cost is never quadratic.
class Autocovariance {
 public:
  // Keeps a view of `centred`.
  Autocovariance(std::span<const double> centred, std::size_t length)
      : centred_(centred), length_(length) {}

  // `lag` is less than the length.
  double at(std::size_t lag);

 private:
  void transform_lags(std::size_t block);

  std::span<const double> centred_;
  std::size_t length_;
  std::vector<double> sums_by_lag_;
};

// Stores the autocorrelation at lags 0, 1, ..., averaged over the chains of one column. It is NaN
// if a chain is constant or not finite.
void autocorrelation(std::span<const double> column, std::size_t length, std::span<double> out);

}  // namespace mixwell
