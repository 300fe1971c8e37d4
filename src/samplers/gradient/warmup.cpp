#include "samplers/gradient/warmup.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "samplers/gradient/hamiltonian.h"
#include "samplers/gradient/metric_fit.h"

namespace mixwell {
namespace {

// Lengths, in iterations.
constexpr std::uint64_t kClimbPatience = 6;
constexpr std::uint64_t kClimbWindow = 6;
constexpr std::uint64_t kLongestClimb = 100;
constexpr std::uint64_t kFirstWindow = 8;
constexpr std::uint64_t kShortestLearning = 60;
constexpr std::uint64_t kLongestLearning = 1500;
constexpr std::uint64_t kFinishLength = 40;
constexpr std::uint64_t kCarefulFinishLength = 100;
constexpr std::uint64_t kLongestFinish = 300;
constexpr std::uint64_t kWarmTrial = 15;
constexpr std::uint64_t kShortestWarmup = 50;

std::size_t history_capacity(const Settings& settings) {
  constexpr std::size_t kPoints = 200;
  constexpr std::size_t kValues = std::size_t{1} << 22;
  if (settings.metric_kind == MetricKind::kDense) return std::max(kPoints, 4 * settings.dimension);
  return std::clamp<std::size_t>(kValues / settings.dimension, 32, kPoints);
}

double largest_change_of_scale(const Metric& a, const Metric& b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.dimension(); ++i) {
    largest = std::max({largest, a.scales()[i] / b.scales()[i], b.scales()[i] / a.scales()[i]});
  }
  return largest;
}

}  // namespace

GradientWarmup::GradientWarmup(const Settings& settings)
    : settings_(settings),
      history_(settings.dimension, history_capacity(settings)),
      target_(settings.target_accept) {}

void GradientWarmup::begin(const Point& start, const Tuning& known) {
  const bool given = settings_.metric_kind == MetricKind::kGiven;
  metric_ = given ? settings_.given_metric : known.metric.with_missing_scales(guess_scales(start));
  if (settings_.metric_kind == MetricKind::kDiagonal) metric_ = Metric(metric_.scales());
  trusted_ = given || known.complete;
  last_cost_ = known.leapfrogs;
  if (!given) target_ = std::max(target_, known.target_accept);
  const bool step_known = known.step > 0 && !given;
  tuner_.set_step(settings_.step_size.value_or(step_known ? known.step : 1));
  wants_step_search_ = !settings_.step_size && !step_known;
  history_.add(start);
  climb_.observe(start.lp, settings_.dimension);
  if (settings_.warmup == 0) {
    stage_ = Stage::kDone;
    settled_ = trusted_ && !wants_step_search_;
  }
}

void GradientWarmup::found_step(double step) {
  tuner_.set_step(step);
  tuner_.forget(0);
  wants_step_search_ = false;
}

double GradientWarmup::limited(double step) const {
  return circular() ? std::min(step, kQuarterTurn) : step;
}

// A trajectory of a step or two has no other points to fall back on, so rejections hold the chain
// wherever the posterior is steeper than usual. Such steps must be the more accurate.
double GradientWarmup::acceptance_target() const {
  const double share = circular() && stage_ == Stage::kFinish ? step() / kQuarterTurn : 0;
  return target_ + 0.5 * share * share * (1 - target_);
}

// On a standard normal, trajectories turn back between half a turn and a whole one. Longer ones are
// following wide directions, which short ones would cross only by diffusion.
double GradientWarmup::full_share() const {
  constexpr double kLeastShare = 0.125;
  if (!circular() || stage_ == Stage::kLearn || !settled_) return 1;
  // With halved steps it must still be short of the depth limit.
  const double longest_short = 2 * kLongestShortPath * kQuarterTurn / step() + 1;
  if (longest_short >= 1U << (settings_.max_depth - 1)) return 1;
  return std::clamp(2 * (turns_ - 1), kLeastShare, 1.0);
}

std::uint32_t GradientWarmup::depth_limit() const {
  std::uint32_t limit = settings_.max_depth;
  if (trusted_) return limit;
  if (stage_ == Stage::kClimb) limit = 4;
  if (stage_ == Stage::kLearn) limit = 5 + (iteration_ - stage_start_) / 30;
  return std::min(limit, settings_.max_depth);
}

std::uint64_t GradientWarmup::planned_length() const {
  if (done()) return iteration_;
  if (settings_.warmup) return *settings_.warmup;
  if (stage_ == Stage::kFinish) return next_event_;
  const std::uint64_t learning_start = climbing() ? iteration_ + kClimbPatience : stage_start_;
  return std::max(next_event_, learning_start + kShortestLearning) + kFinishLength;
}

// Where a warm-up of a given length turns to the step size alone.
std::uint64_t GradientWarmup::finish_start() const {
  const std::uint64_t length = settings_.warmup.value_or(0);
  return length - std::min(length / 2, std::max(kFinishLength, length / 5));
}

void GradientWarmup::observe(const Point& point, const Transition& transition) {
  ++iteration_;
  window_leapfrogs_ += transition.leapfrogs;
  window_turns_ += (std::ldexp(1, static_cast<int>(transition.depth)) - 1) * transition.step_size /
                   (4 * kQuarterTurn);
  window_iterations_ += 1;
  if (!settings_.step_size) tuner_.observe(transition.accept_stat, acceptance_target());
  tuner_.set_step(step());
  switch (stage_) {
    case Stage::kClimb: climb(point); break;
    case Stage::kLearn: learn(point, transition); break;
    default: mobility_.add(point.position); finish(transition);
  }
  if (settings_.warmup == iteration_) {
    settled_ = settled_ && iteration_ >= (trusted_ ? kWarmTrial : kShortestWarmup);
    enter(Stage::kDone);
  }
}

void GradientWarmup::hurry(Haste haste) {
  if (haste < Haste::kNoMoreLearning || done()) return;
  if (stage_ == Stage::kLearn && !trusted_) refit(settings_.metric_kind);
  if (stage_ != Stage::kFinish) enter(Stage::kFinish);
  if (haste == Haste::kNoMoreWarmup) enter(Stage::kDone);
}

void GradientWarmup::climb(const Point& point) {
  const bool given = settings_.metric_kind == MetricKind::kGiven;
  climb_.observe(point.lp, settings_.dimension);
  tuner_.forget(1);
  history_.add(point);
  history_.keep_latest(kClimbWindow);
  if (!given && iteration_ > kWarmTrial) trusted_ = false;
  if (!trusted_ && iteration_ % 2 == 0) refit(MetricKind::kDiagonal);

  const std::uint64_t longest = settings_.warmup ? finish_start() / 2 : kLongestClimb;
  if (climb_.calm() < kClimbPatience && iteration_ < longest) return;
  settled_ = given && climb_.calm() >= kClimbPatience;
  enter(given ? Stage::kFinish : Stage::kLearn);
}

void GradientWarmup::learn(const Point& point, const Transition& transition) {
  constexpr double kRoughError = 30;
  constexpr double kCrossingsToMove = 3;  // fewer, and the chain has not been round the posterior
  const std::uint64_t length = iteration_ - stage_start_;
  history_.add(point);
  tuner_.forget(12);
  rough_ = rough_ || (length > 3 * kFirstWindow && transition.worst_energy_error > kRoughError);
  narrows_ = narrows_ || (length > kShortestLearning / 2 && transition.refined);
  const bool out_of_time =
      settings_.warmup ? iteration_ >= finish_start() : length >= kLongestLearning;
  if (iteration_ < next_event_ && !out_of_time) return;

  turns_ = window_turns_ / window_iterations_;
  const double cost = close_window();
  trusted_ = trusted_ && still_fits(cost);
  const double crossings = history_.crossings();
  settled_ = trusted_ || crossings >= kCrossingsToMove;
  if (trusted_) return enter(Stage::kFinish);

  const bool learned = !settings_.warmup && has_learned(length, cost, crossings);
  last_cost_ = cost;
  history_.keep_latest(history_.points().size() * 6 / 7);
  refit(settings_.metric_kind);
  tuner_.forget(2);
  next_event_ = iteration_ + std::max(kFirstWindow, length * 2 / 5);
  if (learned || out_of_time) enter(Stage::kFinish);
}

// Whether to keep a warm start's metric. With a long warm-up asked for, there is no need to.
bool GradientWarmup::still_fits(double cost) const {
  if (settings_.warmup > 2 * kShortestLearning || cost > 1.5 * last_cost_) return false;
  return largest_change_of_scale(fit_metric(history_.points(), metric_, MetricKind::kDiagonal),
                                 metric_) < 2.5;
}

bool GradientWarmup::has_learned(std::uint64_t length, double cost, double crossings) const {
  constexpr double kCostlyTrajectory = 20;
  constexpr double kCrossingsToLearn = 12;
  // Long trajectories mean that directions are still missing, and each takes a draw or two to find.
  const std::uint64_t for_directions =
      cost > kCostlyTrajectory ? std::min<std::uint64_t>(settings_.dimension * 3 / 2, 200) : 0;
  return length >= kShortestLearning + for_directions && cost > 0.75 * last_cost_ &&
         crossings >= kCrossingsToLearn;
}

// Divergences are too rare to tune on, but large energy errors come from the same places.
void GradientWarmup::finish(const Transition& transition) {
  constexpr double kAlarmingError = 7;
  constexpr double kHighestTarget = 0.97;
  constexpr std::uint64_t kGrace = 5;  // for the step to fit the last metric
  narrows_ = narrows_ || transition.refined;
  if (transition.worst_energy_error > kAlarmingError && iteration_ > stage_start_ + kGrace &&
      target_ < kHighestTarget && !settings_.step_size) {
    target_ = std::min(kHighestTarget, 1 - 0.6 * (1 - target_));
    tuner_.forget(10);
    next_event_ = std::min(iteration_ + kCarefulFinishLength, stage_start_ + kLongestFinish);
  }
  if (!settings_.warmup && iteration_ >= next_event_) enter(Stage::kDone);
}

void GradientWarmup::settle_paths() {
  // A whole number of steps should make a quarter turn.
  constexpr double kLeeway = 0.1;
  const double quarter = std::ceil(kQuarterTurn / step() - kLeeway);
  if (full_share() < 1) tuner_.set_step(kQuarterTurn / quarter);
  // Only a nearly normal posterior allows a single step, which then gives independent draws.
  if (step() == kQuarterTurn) return;

  // Fewer effective draws than about a third of the draws make R-hat raise false alarms.
  constexpr double kWantedTime = 2.5;
  constexpr double kMostRepeats = 16;
  constexpr double kMostLeapfrogs = 128;
  const double autocorrelation_time = 2 / mobility_.slowest() - 1;
  const double cost = std::lerp(quarter, std::max(last_cost_, quarter), full_share());
  const double most = std::clamp(kMostLeapfrogs / cost, 1.0, kMostRepeats);
  repeats_ = static_cast<std::uint32_t>(
      std::clamp(std::round(autocorrelation_time / kWantedTime), 1.0, most));
}

// Returns its mean leapfrogs an iteration.
double GradientWarmup::close_window() {
  window_turns_ = 0;
  const double iterations = std::exchange(window_iterations_, 0);
  return iterations > 0 ? std::exchange(window_leapfrogs_, 0) / iterations : last_cost_;
}

void GradientWarmup::enter(Stage stage) {
  const double cost = close_window();
  if (stage == Stage::kDone && full_share() == 1) last_cost_ = cost;
  if (stage == Stage::kDone && stage_ == Stage::kFinish && circular() && settled_) settle_paths();
  mobility_ = stage == Stage::kFinish ? history_.mobility() : Mobility();
  mobility_.forget_jumps();
  stage_ = stage;
  stage_start_ = iteration_;
  if (stage == Stage::kLearn) {
    next_event_ = iteration_ + (trusted_ ? kWarmTrial : kFirstWindow);
    return;
  }
  history_.clear();
  const bool warm = trusted_ && settings_.metric_kind != MetricKind::kGiven;
  next_event_ = iteration_ + (warm     ? kFinishLength / 2
                              : rough_ ? kCarefulFinishLength
                                       : kFinishLength);
}

void GradientWarmup::refit(MetricKind kind) {
  Metric fitted = fit_metric(history_.points(), metric_, kind);
  if (!settings_.step_size && largest_change_of_scale(fitted, metric_) > 4)
    wants_step_search_ = true;
  metric_ = std::move(fitted);
}

template <class Self, class Archive>
void GradientWarmup::visit(Self& self, Archive& archive) {
  archive(self.stage_, self.iteration_, self.stage_start_, self.next_event_, self.metric_,
          self.history_, self.climb_, self.tuner_, self.target_, self.wants_step_search_,
          self.trusted_, self.settled_, self.rough_, self.narrows_, self.window_leapfrogs_,
          self.window_iterations_, self.last_cost_, self.window_turns_, self.turns_, self.mobility_,
          self.repeats_);
}

void GradientWarmup::save(Writer& writer) const { visit(*this, writer); }

void GradientWarmup::load(Reader& reader) {
  visit(*this, reader);
  require_consistent(stage_ <= Stage::kDone && metric_.dimension() == settings_.dimension &&
                     mobility_.fits(settings_.dimension) && repeats_ > 0);
}

}  // namespace mixwell
