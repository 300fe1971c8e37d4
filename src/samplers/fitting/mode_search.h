// L-BFGS. Its tests are all in units of the log density, so they hold at any scale.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>

#include "samplers/fitting/secants.h"
#include "samplers/fitting/surface.h"

namespace mixwell {

enum class Ending : std::uint8_t {
  kNotYet,
  kLevel,  // at a point with no slope to speak of
  kOutOfSteps,
  kStuck,      // on a slope that no step can climb
  kBlocked,    // the same, next to points of zero density
  kCollapsed,  // in a spike narrower than doubles can resolve
  kRanAway     // still rising at kFarthestCoordinate
};

// Where a search ended.
struct Summit {
  Point point;
  Vector scales;
  Ending ending = Ending::kNotYet;
  int coarsenings = 0;  // that the surface needed
};

class ModeSearch {
 public:
  struct Limits {
    std::uint64_t steps;
    double gain;  // it ends when a Newton step promises less than half of this
  };

  // The start has a finite log density, and its gradient if the model has one.
  ModeSearch(Surface& surface, Point start, Limits limits, Random& random);

  // A search from a random point about `distance` scales from a summit in each coordinate, unless
  // the density is zero there.
  static Task<std::unique_ptr<ModeSearch>> from_near(Surface& surface, const Summit& summit,
                                                     double distance, Limits limits,
                                                     Random& random);

  bool ended() const { return ending_ != Ending::kNotYet; }
  // Whether the next step will check the scales, and forget the secants.
  bool levelled() const { return levelled_; }
  const Point& point() const { return point_; }
  const Secants& secants() const { return secants_; }
  Summit summit() const { return {point_, secants_.scales(), ending_, coarsenings_}; }

  Task<> step();
  Task<Summit> finish();

 private:
  Task<> climb();
  Task<> check_level();
  bool makes_headway(double gain);

  Surface& surface_;
  Random& random_;
  Limits limits_;
  Point point_;
  Secants secants_;
  Ending ending_ = Ending::kNotYet;
  std::uint64_t steps_ = 0;
  int coarsenings_ = 0;
  bool knows_scales_ = false;
  bool levelled_ = false;
  bool met_zero_ = false;
  bool unresolved_ = false;  // whether the scales last measured were below rounding
  double checked_lp_ = -std::numeric_limits<double>::infinity();  // when scales were last measured
  // The last signs of headway, and the steps since.
  double highest_lp_ = -std::numeric_limits<double>::infinity();
  double lowest_gain_ = 0;
  int idle_steps_ = 0;
};

}  // namespace mixwell
