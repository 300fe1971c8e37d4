#include "samplers/fitting/line_search.h"

#include <utility>

namespace mixwell {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kLeastRise = 1e-4;  // as shares of what the first slope promises
constexpr double kEasedSlope = 0.9;

// A longer stride could throw a bounded value so near its bound that no slope leads back.
double longest_length(const Surface& surface, const Vector& direction) {
  constexpr double kBoundedStride = 3;
  double longest = kInfinity;
  for (std::size_t i = 0; i < direction.size(); ++i) {
    const double stride = surface.is_bounded(i) ? kBoundedStride : 2 * kFarthestCoordinate;
    longest = std::min(longest, stride / std::abs(direction[i]));
  }
  return longest;
}

// The lengths known to be too short and too long.
class Bracket {
 public:
  explicit Bracket(double slope) : slope_(slope) {}

  bool closed() const { return beyond_ < kInfinity; }

  // Each returns the next length to try.
  double fell_short(double length, double slope) {
    const double level = length + (length - short_) * slope / std::max(slope_ - slope, 0.0);
    short_ = length;
    slope_ = slope;
    if (closed()) return middle();
    return std::clamp(level, 2 * length, length * next_factor());
  }

  // `rise` is from the length that is too short.
  double overshot(double length, double rise) {
    const double width = length - short_;
    beyond_ = length;
    if (short_ > 0 && beyond_ > 100 * short_) return middle();
    const double parabola = slope_ * width / (2 * (slope_ * width - rise));
    const double least = short_ > 0 ? 0.1 : 1 / next_factor();
    return short_ + width * (parabola > least ? std::min(parabola, 0.5) : least);
  }

 private:
  double middle() const { return std::sqrt(short_) * std::sqrt(beyond_); }
  // It grows, so that a length that is wrong by many powers of ten is soon mended.
  double next_factor() { return factor_ *= 5; }

  double short_ = 0;
  double slope_;  // there
  double beyond_ = kInfinity;
  double factor_ = 1;
};

}  // namespace

Task<LineResult> search_line(Surface& surface, const Point& from, const Vector& direction,
                             double length) {
  constexpr int kMostTries = 40;
  constexpr int kMostRefinements = 6;
  const double first_slope = dot(from.gradient, direction);
  const double noise = lp_noise(from.lp);
  const double longest = longest_length(surface, direction);
  Bracket bracket(first_slope);
  LineResult result;
  Point trial = from;
  double height = from.lp;  // at the length that is too short
  int refinements = 0;
  for (int tries = 0; tries < kMostTries && refinements < kMostRefinements; ++tries) {
    length = std::min(length, longest);
    simd::linear_kernels().add_scaled(trial.position.data(), from.position.data(), length,
                                      direction.data(), direction.size());
    if (trial.position == from.position) {
      if (bracket.closed() || length == longest) break;
      length = bracket.fell_short(length, first_slope);
      continue;
    }
    if (result.point && bracket.closed()) ++refinements;

    co_await surface.find_height(trial);
    result.met_zero = result.met_zero || trial.lp == -kInfinity;
    bool usable = trial.lp >= std::max(height, from.lp + kLeastRise * length * first_slope) - noise;
    if (usable) usable = co_await surface.find_slope(trial);
    const double slope = usable ? dot(trial.gradient, direction) : 0;
    const bool rose = trial.lp > from.lp + noise;
    if (!usable || (!rose && slope < -kEasedSlope * first_slope)) {
      length = bracket.overshot(length, trial.lp - height);
      continue;
    }
    const bool eased = slope <= kEasedSlope * first_slope;
    if (rose || eased || length == longest) result.point = trial;
    if (eased || length == longest) break;
    height = trial.lp;
    length = bracket.fell_short(length, slope);
  }
  co_return result;
}

}  // namespace mixwell
