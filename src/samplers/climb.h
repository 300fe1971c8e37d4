// Tells when a chain's log density has stopped rising.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace mixwell {

// The standard deviation of a normal posterior's log density.
inline double lp_spread(std::size_t dimension) {
  return std::sqrt(static_cast<double>(dimension) / 2);
}

class Climb {
 public:
  void observe(double lp, std::size_t dimension) {
    if (lp > level_ + 1 + lp_spread(dimension)) {
      level_ = lp;
      calm_ = 0;
    } else {
      ++calm_;
    }
  }

  // Observations since the last rise that chance does not explain.
  std::uint64_t calm() const { return calm_; }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(level_, calm_);
  }

 private:
  double level_ = -std::numeric_limits<double>::infinity();
  std::uint64_t calm_ = 0;
};

}  // namespace mixwell
