// Draws from an even mixture of normals, with their log densities. A draw's position is not kept,
// since its index names the stream that makes it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "approximations/run.h"
#include "draws/psis.h"
#include "samplers/fitting/normal.h"

namespace mixwell {

// Fewer tell too little of the tail of the ratios.
inline constexpr std::size_t kSmallestPool = 1000;

class DrawPool {
 public:
  DrawPool(Run& run, std::vector<Normal> normals);

  // Adds draws until `count` have a density above zero. Fails if very few do.
  void fill(std::size_t count);
  std::size_t size() const { return kept_.size(); }
  Row row(std::size_t k) const;

  // The draws' importance weights. Notes their Pareto k in the run, with any warnings.
  Smoothed weigh();

 private:
  struct Kept {
    std::size_t index;
    double lp;
    double lp_approx;
  };

  Vector position(std::size_t index) const;
  double log_density(const Vector& position) const;
  Task<> add_draws(Lane& lane, std::size_t count);
  void warn_of_zeros();
  void warn_of_missed_mass(Vector ratios);

  Run& run_;
  std::vector<Normal> normals_;
  Vector log_normalisers_;
  std::size_t tried_ = 0;
  std::vector<Kept> kept_;
  Outcome first_zero_outcome_ = Outcome::kFinite;
  std::string first_zero_;
};

}  // namespace mixwell
