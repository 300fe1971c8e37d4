#include "samplers/chains/runaway.h"

#include <cmath>

#include "support/error.h"

namespace mixwell {
namespace {

constexpr double kStride = 1e6;
constexpr double kFarthest =
    1e150;                     // beyond this a square overflows, and any density may seem to fall
constexpr double kEdge = 345;  // the log of that

}  // namespace

void RunawayWatch::look(const ParameterSpace& space, const Vector& position, bool sampling) {
  cleared_.resize(position.size(), kStride);
  for (std::size_t i = 0; i < position.size(); ++i) {
    const double distance = std::abs(position[i]);
    if (distance <= kEdge) continue;
    if (!space.is_unbounded(i)) {
      if (sampling && !at_the_edge_) at_the_edge_ = i;
    } else if (distance > cleared_[i]) {
      suspect_ = i;
    }
  }
}

Task<> RunawayWatch::probe(const ParameterSpace& space, const Point& current, Port& port) {
  constexpr double kClearFall = 5;
  const std::size_t i = suspect_.value_or(0);
  const double origin = current.position[i];
  Point far = current;
  bool falls = false;
  for (double factor = kStride; !falls && std::abs(origin * factor) < kFarthest;
       factor *= kStride) {
    far.position[i] = origin * factor;
    co_await port.evaluate(far);
    // A proper density falls faster than 1 / distance.
    falls = far.lp + std::log(factor) < current.lp - kClearFall;
  }
  if (!falls) {
    fail(MW_ERROR_IMPROPER, "The posterior is improper: its density does not fall off as ",
         space.coordinate_name(i), " goes to ", origin < 0 ? "-inf" : "+inf",
         ". Give it a proper prior, or bounds.");
  }
  cleared_.resize(far.position.size(), kStride);
  cleared_[i] = std::abs(origin) * kStride;
  suspect_.reset();
}

}  // namespace mixwell
