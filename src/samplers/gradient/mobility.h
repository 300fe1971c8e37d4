// How quickly a chain moves through the range of its slowest coordinate.
#pragma once

#include <cstddef>

#include "support/vector.h"

namespace mixwell {

class Mobility {
 public:
  // Positions come in the chain's order.
  void add(const Vector& position);
  // Keeps what is known of the ranges.
  void forget_jumps();

  // The least, over the coordinates, of one minus the correlation of successive positions.
  double slowest() const;

  bool fits(std::size_t dimension) const;
  template <class Archive>
  void serialize(Archive& archive) {
    archive(last_, means_, squares_, jumps_, count_, jump_count_);
  }

 private:
  Vector last_;
  Vector means_;
  Vector squares_;  // of the deviations
  Vector jumps_;    // squared
  double count_ = 0;
  double jump_count_ = 0;
};

}  // namespace mixwell
