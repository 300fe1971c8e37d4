// Chooses where a chain starts. A chain that falls into a negligible mode stays there, so several
// scouts climb from random points and the chain follows the first that is not far below the best.
// Taking the first rather than the best lets modes of comparable mass keep attracting chains, which
// is how R-hat comes to see them. Scouts sample rather than optimise, and so stop at the typical
// set instead of running down a funnel. The option "start" has them fit an approximation instead.
#pragma once

#include <memory>
#include <vector>

#include "samplers/chains/first_point.h"
#include "samplers/chains/starting_values.h"
#include "samplers/method.h"

namespace mixwell {

struct Start {
  Point point;
  Tuning tuning;

  bool fits(const Settings& settings) const {
    const std::size_t measured = tuning.metric.dimension();
    return settings.fits(point) && (measured == 0 || measured == settings.dimension);
  }
  template <class Archive>
  void serialize(Archive& archive) {
    archive(point, tuning);
  }
};

class StartSearch {
 public:
  StartSearch(const ParameterSpace& space, const Settings& settings, const StartingValues& known);

  // One piece of the search. Returns the start when that was the last.
  Task<std::optional<Start>> step(Port& port, Random& random);

  // Calls the search off. Returns the best start so far, or else the next step will find a point.
  std::optional<Start> settle();

  void save(Writer& writer) const;
  void load(Reader& reader);

 private:
  Task<FirstPoint> first_point(Port& port, Random& random) const;
  Task<std::optional<Start>> step_by_fit(Port& port, Random& random);
  // The scout to follow, once enough have come back.
  std::optional<std::size_t> choose() const;
  // In order. The highest is always among them.
  std::vector<std::size_t> unbeaten() const;

  const ParameterSpace& space_;
  const Settings& settings_;
  const StartingValues& known_;
  Settings scouting_;
  bool fitting_;  // until that fails, and scouts sample after all
  std::uint64_t failed_fits_ = 0;
  std::unique_ptr<Method> scout_;
  Point current_;
  std::vector<Start> found_;
};

}  // namespace mixwell
