#include "samplers/fitting/mode_search.h"

#include <utility>

#include "samplers/fitting/line_search.h"

namespace mixwell {
namespace {

constexpr double kFarthestLogarithm = 322;  // of kFarthestCoordinate

double largest_size(const Vector& values) {
  double largest = 0;
  for (const double value : values) largest = std::max(largest, std::abs(value));
  return largest;
}

bool below_rounding(const Vector& position, const Vector& scales) {
  for (std::size_t i = 0; i < scales.size(); ++i) {
    if (scales[i] < std::max(1e-14 * std::abs(position[i]), 1e10 / kFarthestCoordinate))
      return true;
  }
  return false;
}

}  // namespace

ModeSearch::ModeSearch(Surface& surface, Point start, Limits limits, Random& random)
    : surface_(surface),
      random_(random),
      limits_(limits),
      point_(std::move(start)),
      secants_(surface.dimension()) {}

Task<std::unique_ptr<ModeSearch>> ModeSearch::from_near(Surface& surface, const Summit& summit,
                                                        double distance, Limits limits,
                                                        Random& random) {
  Point start = summit.point;
  for (std::size_t i = 0; i < surface.dimension(); ++i) {
    const double offset = distance * summit.scales[i];
    start.position[i] += (surface.is_bounded(i) ? std::min(offset, 1.0) : offset) * random.normal();
  }
  co_await surface.find_height(start);
  if (!std::isfinite(start.lp)) co_return nullptr;
  auto search = std::make_unique<ModeSearch>(surface, std::move(start), limits, random);
  search->secants_.restart(summit.scales);
  search->knows_scales_ = true;
  co_return search;
}

Task<Summit> ModeSearch::finish() {
  while (!ended()) co_await step();
  co_return summit();
}

Task<> ModeSearch::step() {
  if (steps_ == 0) {
    const bool has_slope = co_await surface_.find_slope(point_);
    if (!has_slope) ending_ = Ending::kBlocked;
  }
  if (levelled_) co_await check_level();
  if (ended()) co_return;
  if (steps_ == limits_.steps) {
    ending_ = Ending::kOutOfSteps;
    co_return;
  }
  co_await climb();
  ++steps_;
  for (std::size_t i = 0; i < surface_.dimension(); ++i) {
    const double distance = std::abs(point_.position[i]);
    if (distance > kFarthestCoordinate) ending_ = Ending::kRanAway;
    // Any farther, and the model's own arithmetic would overflow.
    const bool at_edge = surface_.is_bounded(i) && distance > kFarthestLogarithm;
    if (at_edge && !ended()) ending_ = Ending::kCollapsed;
  }
}

Task<> ModeSearch::climb() {
  Vector direction = secants_.newton_step(point_.gradient);
  if (const double size = largest_size(direction);
      !std::exchange(knows_scales_, true) && size > 1) {
    for (double& component : direction) component /= size;
  }
  const double gain = dot(point_.gradient, direction);
  levelled_ = true;
  if (!(gain > 0 && std::isfinite(gain))) co_return;
  LineResult found = co_await search_line(surface_, point_, direction, 1);
  met_zero_ = found.met_zero;
  if (!found.point) co_return;
  secants_.add(point_, *found.point);
  point_ = std::move(*found.point);
  levelled_ = gain < limits_.gain || !makes_headway(gain);
}

// Near the top, rounding hides the rise before it hides the slope.
bool ModeSearch::makes_headway(double gain) {
  constexpr int kPatience = 8;
  if (point_.lp > highest_lp_ + lp_noise(point_.lp) || gain < lowest_gain_ / 2) {
    highest_lp_ = point_.lp;
    lowest_gain_ = gain;
    idle_steps_ = 0;
  }
  return ++idle_steps_ <= kPatience;
}

// The secants know only the directions that the search has taken, and a coordinate far wider than
// the rest is not among them. So the search goes on from measured scales for as long as that pays.
Task<> ModeSearch::check_level() {
  constexpr double kLevelEnough = 1e-4;  // the square of a distance in standard deviations
  Vector scales = secants_.scales();
  const bool smooth = co_await surface_.measure_scales(point_, scales, random_);
  secants_.restart(scales);
  idle_steps_ = 0;
  const double rise = point_.lp - std::exchange(checked_lp_, point_.lp);
  const bool rising = rise > 100 * std::max(limits_.gain, lp_noise(point_.lp));
  const bool was_unresolved = std::exchange(unresolved_, below_rounding(point_.position, scales));
  if (unresolved_ && (was_unresolved || !rising)) ending_ = Ending::kCollapsed;
  if (rising || ended()) co_return;

  const double gain = dot(point_.gradient, secants_.newton_step(point_.gradient));
  const bool level = smooth && gain < std::max(kLevelEnough, 100 * limits_.gain);
  if (!level && surface_.coarsen()) {
    ++coarsenings_;
    const bool has_slope = co_await surface_.find_slope(point_);
    if (!has_slope) ending_ = Ending::kBlocked;
  } else if (level) {
    ending_ = Ending::kLevel;
  } else {
    ending_ = met_zero_ ? Ending::kBlocked : Ending::kStuck;
  }
}

}  // namespace mixwell
