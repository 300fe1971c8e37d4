// Watches for the mark of an improper posterior: a chain that keeps moving outwards.
#pragma once

#include <cstddef>
#include <optional>

#include "model/parameter_space.h"
#include "samplers/port.h"
#include "support/task.h"

namespace mixwell {

class RunawayWatch {
 public:
  void look(const ParameterSpace& space, const Vector& position, bool sampling);

  // An unbounded coordinate has grown far beyond anything cleared so far. That proves nothing,
  // since the posterior may be that wide, so probe looks farther out. It fails with
  // MW_ERROR_IMPROPER if the density never falls off.
  bool wants_probe() const { return suspect_.has_value(); }
  Task<> probe(const ParameterSpace& space, const Point& current, Port& port);

  // A bounded coordinate whose draws came close to overflow or to its bound: no probe can follow.
  std::optional<std::uint64_t> at_the_edge() const { return at_the_edge_; }

  bool fits(std::size_t dimension) const {
    return suspect_ < dimension && at_the_edge_ < dimension;
  }
  template <class Archive>
  void serialize(Archive& archive) {
    archive(cleared_, suspect_, at_the_edge_);
  }

 private:
  Vector cleared_;  // for each coordinate, how far out it may go unprobed
  std::optional<std::uint64_t> suspect_;
  std::optional<std::uint64_t> at_the_edge_;
};

}  // namespace mixwell
