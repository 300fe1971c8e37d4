#include "approximations/modes.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "support/error.h"

namespace mixwell {
namespace {

constexpr double kSmallestGain = 1e-12;

template <class Size>
std::size_t index_of_largest(std::size_t count, Size size) {
  std::size_t largest = 0;
  for (std::size_t i = 1; i < count; ++i) largest = size(i) > size(largest) ? i : largest;
  return largest;
}

// Differences of height up to this mean nothing.
double tie(double lp) { return 1e-6 + 10 * lp_noise(lp); }

// Given values may be symmetric, and so lead to a saddle. A nudge sets the search going again.
Task<Summit> nudged(Surface& surface, Summit summit, ModeSearch::Limits limits, Random& random) {
  constexpr double kNudge = 0.01;
  const std::unique_ptr<ModeSearch> search =
      co_await ModeSearch::from_near(surface, summit, kNudge, limits, random);
  if (!search) co_return summit;
  Summit other = co_await search->finish();
  co_return other.point.lp > summit.point.lp + tie(summit.point.lp) ? other : summit;
}

Task<> climb(Run& run, Lane& lane, std::size_t path, Summit& summit) {
  const std::unique_ptr<Surface> surface = run.surface(lane);
  const ModeSearch::Limits limits{run.most_steps(), kSmallestGain};
  Point start = co_await run.start(lane, path);
  ModeSearch search(*surface, std::move(start), limits, lane.random());
  summit = co_await search.finish();
  if (summit.ending == Ending::kLevel && run.start_is_given(path)) {
    summit = co_await nudged(*surface, summit, limits, lane.random());
  }
}

Vector declared_values(const ParameterSpace& space, const Summit& summit) {
  Vector values(space.size());
  Vector scratch(space.scratch_size());
  space.constrain(summit.point.position, values, scratch);
  return values;
}

// Says where two summits differ, if they do by a fair part of a scale and in their declared values.
// Coordinates alone may differ at one point: near a bound, or along a unit vector's radius.
std::optional<Warning> difference(const ParameterSpace& space, const Summit& a, const Summit& b) {
  const auto distance = [&](std::size_t i) {
    return std::abs(a.point.position[i] - b.point.position[i]) / std::max(a.scales[i], b.scales[i]);
  };
  if (distance(index_of_largest(space.dimension(), distance)) < 0.3) return std::nullopt;
  const Vector here = declared_values(space, a);
  const Vector there = declared_values(space, b);
  const auto change = [&](std::size_t i) {
    return std::abs(here[i] - there[i]) / (1 + std::abs(here[i]) + std::abs(there[i]));
  };
  const std::size_t i = index_of_largest(here.size(), change);
  const bool unbounded = space.is_unbounded(index_of_largest(space.dimension(), distance));
  if (change(i) < 1e-4 && !(unbounded && space.first_tied_variable().empty())) return std::nullopt;
  const std::string& name = space.element_names()[i];
  return Warning{MW_WARNING_MODE, name,
                 concat(name, " = ", Rounded{there[i], 6}, " rather than ", Rounded{here[i], 6})};
}

void warn_of_rivals(Run& run, std::span<const Summit> summits, const Summit& best) {
  constexpr double kComparable = 10;
  for (const Summit& other : summits) {
    const double gap = best.point.lp - other.point.lp;
    if (other.ending != Ending::kLevel && gap < -std::max(0.1, tie(best.point.lp))) {
      const Warning why = unfinished_search(run, other);
      return run.warn(MW_WARNING_MODE, why.variable,
                      "This mode is only a local one: another path rose ", Rounded{-gap},
                      " higher in log density without finding a mode. ", why.message);
    }
  }
  for (const Summit& other : summits) {
    const double gap = best.point.lp - other.point.lp;
    if (other.ending != Ending::kLevel || gap > kComparable) continue;
    const std::optional<Warning> where = difference(run.space(), best, other);
    if (!where) continue;
    return run.warn(
        MW_WARNING_MODE, where->variable,
        "The posterior has several modes, or a ridge: another path ended at ", where->message,
        ", where the log density is ",
        gap < tie(best.point.lp) ? "the same" : concat(Rounded{gap}, " lower"),
        ". The result describes the highest that was found. Identify the model with constraints or "
        "priors, choose a mode with \"init\", or raise \"paths\" to look for more.");
  }
}

// The coordinates with the largest scales, among the bounded and among the rest.
std::vector<std::size_t> widest_coordinates(const ParameterSpace& space, const Vector& scales) {
  constexpr std::size_t kOfEachKind = 10;
  std::vector<std::size_t> order(scales.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return scales[i]; });
  std::vector<std::size_t> widest;
  for (const bool unbounded : {true, false}) {
    const std::size_t end = widest.size() + kOfEachKind;
    for (const std::size_t i : order) {
      if (widest.size() < end && space.is_unbounded(i) == unbounded) widest.push_back(i);
    }
  }
  return widest;
}

}  // namespace

Summit find_mode(Run& run) {
  std::vector<Summit> summits(run.paths());
  run.driver().run(summits.size(), [&](Lane& lane, std::size_t path) {
    return climb(run, lane, path, summits[path]);
  });
  const Summit& best = summits[index_of_largest(summits.size(), [&](std::size_t k) {
    return std::pair(summits[k].ending == Ending::kLevel, summits[k].point.lp);
  })];
  if (best.ending == Ending::kLevel && run.space().dimension() > 0)
    warn_of_rivals(run, summits, best);
  return best;
}

void require_finite_summit(const ParameterSpace& space, const Summit& summit) {
  if (summit.ending != Ending::kRanAway) return;
  const Vector& position = summit.point.position;
  const std::size_t i =
      index_of_largest(position.size(), [&](std::size_t k) { return std::abs(position[k]); });
  fail(MW_ERROR_IMPROPER,
       "The posterior is improper: ", OpenSide{i, position[i] > 0}.describe(space),
       ". Give it a proper prior, or bounds.");
}

Warning unfinished_search(const Run& run, const Summit& summit) {
  constexpr double kFarOut = 15;  // for the logarithm of a scale
  const ParameterSpace& space = run.space();
  const Point& point = summit.point;
  const bool collapsed = summit.ending == Ending::kCollapsed;
  const auto outwards = [&](std::size_t i) {
    const bool pulled_out = std::copysign(1.0, point.position[i]) * point.gradient[i] > 0.1;
    return !space.is_unbounded(i) && (pulled_out || collapsed) ? std::abs(point.position[i]) : 0;
  };
  if (const std::size_t i = index_of_largest(space.dimension(), outwards); outwards(i) > kFarOut) {
    const std::string name = space.coordinate_name(i);
    return {MW_WARNING_MODE, name,
            concat("The density seems to have no mode: it keeps rising as ", name,
                   " nears the end of its range. A hierarchical model does that in its centred "
                   "form, and a mixture when one component shrinks onto a point. Use the "
                   "non-centred form, a prior that keeps it away from there, or a sampler.")};
  }
  if (collapsed) {
    const std::string name = space.coordinate_name(
        index_of_largest(space.dimension(), [&](std::size_t i) { return -summit.scales[i]; }));
    return {
        MW_WARNING_MODE, name,
        concat("The density seems to have no mode: it rises into a spike that is narrower in ",
               name,
               " than doubles can resolve. Centre and rescale the parameters, or use a sampler.")};
  }
  const std::string name =
      space.coordinate_name(index_of_largest(space.dimension(), [&](std::size_t i) {
        return std::abs(point.gradient[i] * summit.scales[i]);
      }));
  std::string why = concat("in ", counted(run.most_steps(), "step"),
                           ". Raise \"max_iterations\", or reparameterise.");
  if (summit.ending == Ending::kBlocked) {
    why =
        "because it met points where the density is zero or NaN. Declare bounds that exclude them.";
  } else if (summit.ending != Ending::kOutOfSteps) {
    why =
        "because no step along the slope rises. The log density may have a kink or noise there, "
        "or the gradient may be wrong.";
  }
  return {MW_WARNING_MODE, name,
          concat("The density still slopes, most along ", name,
                 ": the search did not reach a mode ", why)};
}

std::string OpenSide::describe(const ParameterSpace& space) const {
  const std::string name = space.coordinate_name(coordinate);
  if (both_ways) return concat("the density does not fall off as ", name, " moves either way");
  const char* end = upwards ? "+inf" : "-inf";
  return concat("the density does not fall off as ", name, " goes to ",
                space.is_unbounded(coordinate) ? end : "the end of its range");
}

// Where the density levels off, the curvature is slight and so the scale is large. Only the widest
// coordinates are tried, each alone, and then all the unbounded ones together, away from zero.
std::optional<OpenSide> find_open_side(Run& run, const Summit& summit) {
  constexpr double kScales = 1000;
  constexpr double kBoundedStride = 3;
  constexpr double kNearBound = 7;
  const ParameterSpace& space = run.space();
  const Vector& centre = summit.point.position;
  const std::vector<std::size_t> widest = widest_coordinates(space, summit.scales);
  std::vector<Point> points;
  for (const std::size_t i : widest) {
    Vector offset(centre.size());
    offset[i] = space.is_unbounded(i) ? std::max(kScales * summit.scales[i], std::abs(centre[i]))
                                      : kBoundedStride;
    add_opposites(points, centre, offset, false);
  }
  const auto distance = [&](std::size_t i) {
    return space.is_unbounded(i) ? std::abs(centre[i]) / summit.scales[i] : 0;
  };
  const std::size_t farthest = index_of_largest(centre.size(), distance);
  const bool has_ray = !centre.empty() && std::isnormal(distance(farthest));
  if (has_ray) {
    Vector& ray = points.emplace_back(Point{centre, {}}).position;
    const double factor = 2 + kScales / distance(farthest);
    for (std::size_t i = 0; i < ray.size(); ++i) ray[i] *= space.is_unbounded(i) ? factor : 1;
  }
  run.driver().run(1, [&](Lane& lane, std::size_t /*index*/) { return lane.evaluate(points); });

  const double level = summit.point.lp - tie(summit.point.lp);
  for (std::size_t k = 0; k < widest.size(); ++k) {
    const std::size_t i = widest[k];
    const bool up = points[2 * k].lp > level;
    const bool down = points[2 * k + 1].lp > level;
    if (!up && !down) continue;
    const bool near_bound = !space.is_unbounded(i) && std::abs(centre[i]) > kNearBound;
    return OpenSide{i, up, up && down && !near_bound};
  }
  if (has_ray && points.back().lp > level) return OpenSide{farthest, centre[farthest] > 0};
  return std::nullopt;
}

void require_proper(Run& run, const Summit& summit) {
  require_finite_summit(run.space(), summit);
  if (summit.ending != Ending::kLevel) return;
  if (const std::optional<OpenSide> side = find_open_side(run, summit)) {
    fail(MW_ERROR_IMPROPER, "The posterior is improper: ", side->describe(run.space()),
         ". Give it a proper prior, or bounds.");
  }
}

}  // namespace mixwell
