#include "samplers/chains/chain.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "support/error.h"

namespace mixwell {

Chain::Chain(const Model& model, const Settings& settings, const Layout& layout,
             StartingValues known, std::size_t index)
    : space_(*model.space),
      settings_(settings),
      index_(index),
      known_(std::move(known)),
      search_(std::make_unique<StartSearch>(space_, settings, known_)),
      method_(make_method(settings)),
      recorder_(layout, settings),
      density_(model, settings.prior_only, index),
      port_(density_) {}

void Chain::aim(const Goal& goal) {
  recorder_.reserve(goal.draws);
  goal_ = goal;
  if (goal.warmup) {
    const std::uint64_t room = std::numeric_limits<std::uint64_t>::max() - warmup_iterations_;
    goal_.warmup = warmup_iterations_ + std::min(*goal.warmup, room);
  }
}

bool Chain::reached_goal() const {
  if (!goal_.warmup) return recorder_.ready() >= goal_.draws;
  return started() && !recorder_.row_open() && (warmed_up() || warmup_iterations_ >= *goal_.warmup);
}

Pause Chain::advance(std::uint64_t evaluations, const std::atomic<bool>& halt) {
  if (reached_goal()) return Pause::kGoal;
  while (evaluations > 0 && !halt.load(std::memory_order_relaxed)) {
    if (wait_ == Wait::kNothing) {
      points_in_step_ = 0;
      density_.name_stream(stream(Purpose::kCallback));
      recorder_.complete(density_);
      if (reached_goal()) return Pause::kGoal;
      if (method_->waiting_to_pool()) return Pause::kPooling;
      begin_step();
      if (wait_ == Wait::kNothing) --evaluations;  // a step that needed none must count too
    } else if (wait_ == Wait::kPoint) {
      density_.name_stream(stream(Purpose::kCallback));
      if (port_.open()) {
        wait_ = Wait::kLogDensity;
      } else {
        deliver();
        --evaluations;
      }
    } else {
      if (goal_.by_asking) return Pause::kAsking;
      density_.call();
      deliver();
      --evaluations;
    }
  }
  return Pause::kInterrupted;
}

void Chain::hurry(Haste haste) {
  if (warmed_up() || (stage_ != Stage::kSearch && haste == Haste::kNoMoreScouts)) return;
  haste_ = std::max(haste_, haste);
  if (stage_ == Stage::kPrepare) return;
  // A step can be dropped at any moment, and this one may be long. A search keeps its only hope.
  if (stage_ == Stage::kSearch && haste != Haste::kNoMoreScouts) return;
  step_ = Task<>();
  wait_ = Wait::kNothing;
  if (started()) method_->hurry(haste);
}

void Chain::tell(double lp, const double* gradient) {
  density_.tell(lp, gradient);
  deliver();
}

StreamName Chain::stream(Purpose purpose) const {
  return {settings_.seed, number(), purpose, steps_, points_in_step_};
}

void Chain::begin_step() {
  random_ = Random(stream(Purpose::kSampler));
  if (stage_ == Stage::kIterate) {
    step_ = runaway_.wants_probe() ? runaway_.probe(space_, current_, port_) : iterate();
  } else {
    step_ = stage_ == Stage::kSearch ? search() : prepare();
  }
  step_.start();
  follow_step();
}

void Chain::deliver() {
  const Outcome outcome = density_.outcome();
  const bool sampling = warmed_up();
  // Wild points in warm-up give NaN in sound models too.
  if (sampling && (outcome == Outcome::kNan || outcome == Outcome::kNanGradient)) {
    if (first_nan_.empty()) first_nan_ = density_.describe_outcome();
    ++tally_.nan_draws;
  }
  if (outcome != Outcome::kOutside) {
    ++tally_.evaluations;
    if (!sampling) ++tally_.warmup_evaluations;
  }
  ++points_in_step_;
  port_.resume();
  follow_step();
}

void Chain::follow_step() {
  wait_ = step_.done() ? Wait::kNothing : Wait::kPoint;
  if (wait_ == Wait::kPoint) return;
  Task<> finished = std::move(step_);
  finished.result();  // a step that threw is taken again
  ++steps_;
  finished_tally_ = tally_;
}

Task<> Chain::search() {
  std::optional<Start> start = was_hurried() ? search_->settle() : std::nullopt;
  if (!start) start = co_await search_->step(port_, random_);
  if (!start) co_return;
  start_ = std::move(*start);
  search_.reset();
  stage_ = Stage::kPrepare;
}

Task<> Chain::prepare() {
  Point point = start_.point;
  if (settings_.coordinates() == Coordinates::kDeclared) {
    point.position = known_.declared_at(start_.point.position, density_);
    const Outcome outcome = co_await port_.evaluate(point, Coordinates::kDeclared);
    if (outcome != Outcome::kFinite) {
      fail(MW_ERROR_START, "The chain cannot start: ", density_.describe_outcome(), ".");
    }
  }
  // A scout's sweep has not kept the whole gradient up to date.
  if (settings_.sweeps() && settings_.uses_gradient()) {
    const Outcome outcome = co_await port_.evaluate(point);
    if (outcome != Outcome::kFinite) point = start_.point;
  }
  std::unique_ptr<Method> method = make_method(settings_);
  method->begin(point, start_.tuning);
  if (settings_.check_gradient) {
    const Vector used = settings_.where_gradient_is_used(method->tuning().metric.scales());
    const Vector scales = checkable_scales(space_, point, used);
    gradient_mismatch_ = co_await check_gradient(point, scales, port_, random_);
  }
  method->hurry(haste_);
  current_ = std::move(point);
  method_ = std::move(method);
  start_ = Start();
  stage_ = Stage::kIterate;
}

Task<> Chain::iterate() {
  constexpr std::uint64_t kStepsBetweenLooks = 8;
  const bool warmup = method_->warming_up();
  const Transition transition = co_await method_->iterate(current_, port_, random_);
  if (transition.unfinished) co_return;
  if (warmup) ++warmup_iterations_;
  recorder_.observe(current_, transition, method_->proposal(), warmup, density_);
  const bool look = steps_ % kStepsBetweenLooks == 0 || settings_.sweeps();
  if (look && settings_.coordinates() == Coordinates::kUnconstrained) {
    runaway_.look(space_, current_.position, !warmup);
  }
}

WarmChain Chain::warm_start() const {
  WarmChain warm{current_.position, method_->tuning()};
  if (settings_.coordinates() == Coordinates::kUnconstrained) {
    Vector scratch(space_.scratch_size());
    warm.values.resize(space_.size());
    space_.constrain(current_.position, warm.values, scratch);
  }
  warm.tuning.complete = warm.tuning.complete && method_->settled();
  return warm;
}

void Chain::save(Writer& writer) const {
  writer(stage_, haste_, steps_, warmup_iterations_, recorder_, runaway_, gradient_mismatch_,
         finished_tally_, first_nan_);
  if (stage_ == Stage::kSearch) writer(*search_);
  if (stage_ == Stage::kPrepare) writer(start_);
  if (stage_ == Stage::kIterate) writer(current_, *method_);
}

void Chain::load(Reader& reader) {
  reader(stage_, haste_, steps_, warmup_iterations_, recorder_, runaway_, gradient_mismatch_,
         finished_tally_, first_nan_);
  tally_ = finished_tally_;
  require_consistent(stage_ <= Stage::kIterate && haste_ <= Haste::kNoMoreWarmup &&
                     runaway_.fits(space_.dimension()) &&
                     (!gradient_mismatch_ || gradient_mismatch_->coordinate < space_.dimension()));
  if (stage_ == Stage::kSearch) {
    reader(*search_);
    return;
  }
  search_.reset();
  if (stage_ == Stage::kPrepare) {
    reader(start_);
    require_consistent(start_.fits(settings_));
    return;
  }
  reader(current_, *method_);
  const bool declared = settings_.coordinates() == Coordinates::kDeclared;
  require_consistent(declared ? current_.position.size() == space_.size()
                              : settings_.fits(current_));
}

}  // namespace mixwell
