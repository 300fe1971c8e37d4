// The running mean and scatter of one window of a Metropolis chain.
#pragma once

#include <cstddef>

#include "support/archive.h"
#include "support/vector.h"

namespace mixwell {

class Moments {
 public:
  // Without `full`, only the diagonal of the scatter matrix is kept.
  Moments(std::size_t dimension, bool full);

  void add(const Vector& position, double weight);
  void add_jump(const Vector& from, const Vector& to);
  // As one longer window.
  void merge(const Moments& other);
  // As another chain: the distance between the two means does not count.
  void pool(const Moments& other);

  const Vector& mean() const { return mean_; }
  double variance(std::size_t i) const {
    return scatter_[full_ ? i * mean_.size() + i : i] / weight_;
  }
  // The matrix, or its diagonal.
  Vector covariance() const;
  // The fewest times that the chain crossed the range of any one coordinate: roughly, the effective
  // sample size of the slowest.
  double crossings() const;

  void save(Writer& writer) const;
  void load(Reader& reader);

 private:
  bool full_;
  double weight_ = 0;
  Vector mean_;
  Vector scatter_;
  Vector squared_jumps_;
  Vector offset_;  // scratch
};

}  // namespace mixwell
