#include "samplers/blocks/part.h"

#include <algorithm>
#include <limits>

#include "model/transforms/array.h"
#include "samplers/blocks/discrete_method.h"
#include "samplers/climb.h"

namespace mixwell {

Part::Part(const Block& planned, const Settings& whole)
    : block(planned), settings(whole), whole_(whole) {
  settings.algorithm = block.algorithm;
  settings.dimension = block.coordinates.size();
  settings.user_block = block.user_block;
  settings.given_metric = whole.given_metric.restricted(block.coordinates);
  if (settings.uses_gradient()) point.gradient.resize(settings.dimension);
  renew_method();
}

void Part::renew_method() {
  if (whole_.warmup) {
    const std::uint64_t most = std::numeric_limits<std::uint64_t>::max() / turns();
    settings.warmup = std::min(*whole_.warmup - began_after_, most) * turns();
  }
  method = block.algorithm == Algorithm::kDiscrete ? make_discrete_method(settings, block.ranges)
                                                   : make_method(settings);
}

void Part::begin(const Point& start, Tuning known) {
  take_position(start);
  if (settings.uses_gradient()) {
    gather(block.coordinates, start.gradient.data(), point.gradient.data());
  }
  known.metric = known.metric.restricted(block.coordinates);
  if (block.algorithm != Algorithm::kDiscrete) known.forget_if_partial();
  method->begin(point, known);
  level_ = start.lp;
}

void Part::take_position(const Point& whole) {
  point.position.resize(settings.dimension);
  gather(block.coordinates, whole.position.data(), point.position.data());
  point.lp = whole.lp;
}

// A random walk needs about as many proposals as it has coordinates to keep up with the others.
std::uint64_t Part::turns() const {
  return block.algorithm == Algorithm::kAdaptiveMetropolis ? block.coordinates.size() : 1;
}

std::uint64_t Part::planned_sweeps() const {
  const std::uint64_t planned = method->planned_warmup();
  return began_after_ + (planned == 0 ? 0 : (planned - 1) / turns() + 1);
}

void Part::keep_up(std::uint64_t sweeps) {
  constexpr std::uint64_t kLatestRestart = 10000;  // the density may rise for ever
  if (!settings.uses_gradient() && block.algorithm != Algorithm::kAdaptiveMetropolis) return;
  if (method->climbing()) level_ = point.lp;
  const bool outgrown = point.lp > level_ + 8 + 5 * lp_spread(whole_.dimension);
  if (!outgrown || hurried_ || sweeps > (whole_.warmup ? *whole_.warmup / 2 : kLatestRestart))
    return;
  const Tuning known = method->tuning();
  level_ = point.lp;
  began_after_ = sweeps;
  renew_method();
  method->begin(point, {known.metric, known.step});
}

void Part::hurry(Haste haste) {
  hurried_ = hurried_ || haste >= Haste::kNoMoreLearning;
  method->hurry(haste);
}

void Part::load(Reader& reader) {
  reader(level_, began_after_, hurried_);
  require_consistent(began_after_ <= whole_.warmup.value_or(began_after_));
  renew_method();
  reader(*method);
}

}  // namespace mixwell
