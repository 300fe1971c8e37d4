#include "samplers/chains/runaway.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "support/error.h"

namespace mixwell {
namespace {

constexpr double kStride = 1e6;
constexpr double kFarthest =
    1e150;                     // beyond this a square overflows, and any density may seem to fall
constexpr double kEdge = 345;  // the log of that

// A bounded coordinate that would round onto its bound a little farther out.
std::optional<std::size_t> about_to_round(const ParameterSpace& space, const Vector& position) {
  constexpr double kFar = 10;
  constexpr double kMargin = 4;
  std::vector<std::size_t> far;
  for (std::size_t i = 0; i < position.size(); ++i) {
    if (std::abs(position[i]) > kFar && !space.is_unbounded(i) && !space.integer_range(i))
      far.push_back(i);
  }
  if (far.empty()) return std::nullopt;
  Vector values(space.size());
  Vector scratch(space.scratch_size());
  // Moves the first `count` of them outwards.
  const auto rounds = [&](std::size_t count) {
    Vector moved = position;
    for (const std::size_t i : std::span(far).first(count))
      moved[i] += std::copysign(kMargin, moved[i]);
    return !std::isfinite(space.constrain(moved, values, scratch));
  };
  if (!rounds(far.size())) return std::nullopt;
  return *std::partition_point(far.begin(), far.end() - 1,
                               [&](const std::size_t& i) { return !rounds(&i - far.data() + 1); });
}

}  // namespace

void RunawayWatch::look(const ParameterSpace& space, const Vector& position, bool sampling) {
  if (sampling && !at_the_edge_) at_the_edge_ = about_to_round(space, position);
  cleared_.resize(position.size(), kStride);
  for (std::size_t i = 0; i < position.size(); ++i) {
    const double distance = std::abs(position[i]);
    if (distance <= kEdge || space.integer_range(i)) continue;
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
