#include "samplers/gradient/mobility.h"

#include <algorithm>

namespace mixwell {

void Mobility::add(const Vector& position) {
  count_ += 1;
  if (last_.empty()) {
    last_ = means_ = position;
    squares_ = jumps_ = Vector(position.size());
    return;
  }
  jump_count_ += 1;
  const double share = 1 / count_;
  for (std::size_t i = 0; i < position.size(); ++i) {
    const double deviation = position[i] - means_[i];
    const double jump = position[i] - last_[i];
    means_[i] += share * deviation;
    squares_[i] += (1 - share) * deviation * deviation;
    jumps_[i] += jump * jump;
  }
  last_ = position;
}

void Mobility::forget_jumps() {
  std::ranges::fill(jumps_, 0);
  jump_count_ = 0;
}

double Mobility::slowest() const {
  if (jump_count_ == 0) return 0;
  double least = 2;
  for (std::size_t i = 0; i < jumps_.size(); ++i) {
    const double variance = squares_[i] / count_;
    least = std::min(least, variance > 0 ? jumps_[i] / jump_count_ / (2 * variance) : 0);
  }
  return least;
}

bool Mobility::fits(std::size_t dimension) const {
  const std::size_t size = last_.size();
  return (size == 0 || size == dimension) && means_.size() == size && squares_.size() == size &&
         jumps_.size() == size;
}

}  // namespace mixwell
