#include "approximations/approximations.h"
#include "approximations/modes.h"

namespace mixwell {
namespace {

void warn_of_open_side(Run& run, const OpenSide& side) {
  const std::string name = run.space().coordinate_name(side.coordinate);
  const std::string what = side.describe(run.space());
  if (run.space().is_unbounded(side.coordinate)) {
    run.warn(MW_WARNING_IMPROPER, name,
             "There is no one mode, and the posterior may be improper: ", what,
             ". Give it a proper prior, or bounds.");
  } else if (side.both_ways) {
    run.warn(MW_WARNING_MODE, name, "There is no one mode: ", what,
             ". Give it a prior with a peak.");
  } else {
    run.warn(MW_WARNING_MODE, name, "The mode lies on a boundary: ", what,
             ". The value given is as near as makes no difference to the density, but it may be "
             "far from typical of the posterior. Use a prior that is zero there, or a sampler.");
  }
}

}  // namespace

void optimize(Run& run) {
  const Summit summit = find_mode(run);
  require_finite_summit(run.space(), summit);
  if (summit.ending != Ending::kLevel) {
    const Warning why = unfinished_search(run, summit);
    run.warn(why.code, why.variable, why.message);
  } else if (const std::optional<OpenSide> side = find_open_side(run, summit)) {
    warn_of_open_side(run, *side);
  }
  run.record([&](std::size_t /*draw*/) { return Row{summit.point.position, summit.point.lp}; });
}

}  // namespace mixwell
