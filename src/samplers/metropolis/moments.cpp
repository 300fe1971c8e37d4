#include "samplers/metropolis/moments.h"

#include <algorithm>
#include <limits>

#include "simd/linear.h"

namespace mixwell {

Moments::Moments(std::size_t dimension, bool full)
    : full_(full),
      mean_(dimension),
      scatter_(full ? dimension * dimension : dimension),
      squared_jumps_(dimension),
      offset_(dimension) {}

void Moments::add(const Vector& position, double weight) {
  if (weight == 0) return;
  const simd::LinearKernels& linear = simd::linear_kernels();
  const std::size_t n = mean_.size();
  const double share = weight / (weight_ + weight);
  const double spread = share * weight_;
  weight_ += weight;
  linear.add_scaled(offset_.data(), position.data(), -1, mean_.data(), n);
  linear.add_scaled(mean_.data(), mean_.data(), share, offset_.data(), n);
  if (!full_) {
    linear.add_multiplied(scatter_.data(), scatter_.data(), spread, offset_.data(), offset_.data(),
                          n);
    return;
  }
  for (std::size_t j = 0; j < n; ++j) {
    double* column = &scatter_[j * n];
    linear.add_scaled(column, column, spread * offset_[j], offset_.data(), n);
  }
}

void Moments::add_jump(const Vector& from, const Vector& to) {
  for (std::size_t i = 0; i < from.size(); ++i) {
    squared_jumps_[i] += (to[i] - from[i]) * (to[i] - from[i]);
  }
}

void Moments::merge(const Moments& other) {
  add(other.mean_, other.weight_);
  weight_ -= other.weight_;  // pool counts it again
  pool(other);
}

void Moments::pool(const Moments& other) {
  weight_ += other.weight_;
  for (std::size_t i = 0; i < scatter_.size(); ++i) scatter_[i] += other.scatter_[i];
  for (std::size_t i = 0; i < mean_.size(); ++i) squared_jumps_[i] += other.squared_jumps_[i];
}

Vector Moments::covariance() const {
  Vector covariance = scatter_;
  for (double& value : covariance) value /= weight_;
  return covariance;
}

double Moments::crossings() const {
  double fewest = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < mean_.size(); ++i) {
    fewest = std::min(fewest, variance(i) > 0 ? squared_jumps_[i] / (4 * variance(i)) : 0);
  }
  return fewest;
}

void Moments::save(Writer& writer) const { writer(weight_, mean_, scatter_, squared_jumps_); }

void Moments::load(Reader& reader) {
  const std::size_t n = mean_.size();
  reader(weight_, mean_, scatter_, squared_jumps_);
  require_consistent(mean_.size() == n && squared_jumps_.size() == n &&
                     scatter_.size() == (full_ ? n * n : n));
}

}  // namespace mixwell
