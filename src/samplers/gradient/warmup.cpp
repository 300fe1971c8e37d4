#include "samplers/gradient/warmup.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "samplers/gradient/metric_fit.h"
#include "samplers/tune.h"

namespace mixwell {
namespace {

#define kClimbPatience std::uint64_t(TUNE("patience", 6))
#define kLongestClimb std::uint64_t(TUNE("longclimb", 100))
#define kClimbWindow std::size_t(TUNE("climbwin", 6))
#define kFirstWindow std::uint64_t(TUNE("firstwin", 8))
#define kShortestLearning std::uint64_t(TUNE("minlearn", 60))
#define kLongestLearning std::uint64_t(TUNE("maxlearn", 1500))
#define kFinishLength std::uint64_t(TUNE("finish", 40))
#define kLongestFinish std::uint64_t(TUNE("maxfinish", 300))
constexpr std::uint64_t kWarmTrial = 15;
constexpr std::uint64_t kShortestWarmup = 50;

std::size_t history_capacity(const Settings& settings) {
  if (settings.metric_kind == MetricKind::kDense) return std::max<std::size_t>(200, 6 * settings.dimension);
  constexpr std::size_t kValuesKept = std::size_t{1} << 22;
  return std::clamp<std::size_t>(kValuesKept / settings.dimension, 32, TUNE("cap", 200));
}

// How far apart two metrics are: the largest log ratio of their scales, and of their volumes.
double distance(const Metric& a, const Metric& b) {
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

std::uint32_t GradientWarmup::depth_limit() const {
  std::uint32_t limit = settings_.max_depth;
  if (trusted_) return limit;
  if (stage_ == Stage::kClimb) limit = TUNE("climbdepth", 4);
  if (stage_ == Stage::kLearn) limit = TUNE("learndepth", 5) + (iteration_ - stage_start_) / 30;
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
  const std::uint64_t length = *settings_.warmup;
  return length - std::min(length / 2, std::max(kFinishLength, length / 5));
}

void GradientWarmup::observe(const Point& point, const Transition& transition) {
  ++iteration_;
  window_leapfrogs_ += transition.leapfrogs;
  window_iterations_ += 1;
  if (!settings_.step_size) tuner_.observe(transition.accept_stat, target_);
  if (stage_ == Stage::kFinish) {
    finish(transition);
  } else {
    history_.add(point);
    stage_ == Stage::kClimb ? climb(point) : learn();
  }
  if (settings_.warmup == iteration_) {
    settled_ = settled_ && iteration_ >= (trusted_ ? kWarmTrial : kShortestWarmup);
    enter(Stage::kDone);
  }
}

void GradientWarmup::climb(const Point& point) {
  const bool given = settings_.metric_kind == MetricKind::kGiven;
  climb_.observe(point.lp, settings_.dimension);
  tuner_.forget(TUNE("climbmem", 1));
  history_.keep_latest(kClimbWindow);
  if (!given && iteration_ > kWarmTrial) trusted_ = false;
  if (!trusted_ && iteration_ % std::uint64_t(TUNE("climbevery", 2)) == 0) refit(MetricKind::kDiagonal);

  const std::uint64_t longest = settings_.warmup ? finish_start() / 2 : kLongestClimb;
  if (climb_.calm() < kClimbPatience && iteration_ < longest) return;
  settled_ = given && climb_.calm() >= kClimbPatience;
  enter(given ? Stage::kFinish : Stage::kLearn);
}

void GradientWarmup::learn() {
  tuner_.forget(TUNE("learnmem", 12));
  const bool out_of_time = settings_.warmup ? iteration_ >= finish_start()
                                            : iteration_ - stage_start_ >= kLongestLearning;
  if (iteration_ < next_event_ && !out_of_time) return;

  const double cost = window_leapfrogs_ / window_iterations_;
  window_leapfrogs_ = window_iterations_ = 0;
  if (trusted_ && cost <= 1.5 * last_cost_) {
    settled_ = true;
    return enter(Stage::kFinish);
  }
  trusted_ = false;
  const std::uint64_t length = iteration_ - stage_start_;
  const double crossings = history_.crossings();
  const bool converged = length >= kShortestLearning + TUNE("perdim", 0) * std::min<double>(settings_.dimension, 100) && cost > TUNE("costratio", 0.75) * last_cost_ && crossings >= TUNE("cross", 12);
  settled_ = crossings >= 3;
  last_cost_ = cost;
  history_.keep_latest(history_.points().size() * TUNE("keep", 0.85));
  refit(settings_.metric_kind);
  next_event_ = iteration_ + std::max<std::uint64_t>(kFirstWindow, length * TUNE("wingrow", 0.4));
  if (out_of_time || (converged && !settings_.warmup)) enter(Stage::kFinish);
}

void GradientWarmup::finish(const Transition& transition) {
  // Divergences are too rare to tune on, but large energy errors come from the same places.
  const double kAlarmingError = TUNE("alarm", 20);
  const double kHighestTarget = TUNE("hightarget", 0.97);
  constexpr std::uint64_t kGrace = 5;  // for the step to fit the last metric
  if (transition.worst_energy_error > kAlarmingError && iteration_ > stage_start_ + kGrace &&
      target_ < kHighestTarget && !settings_.step_size) {
    target_ = std::min(kHighestTarget, 1 - TUNE("raise", 0.6) * (1 - target_));
    tuner_.forget(10);
    next_event_ = std::min<std::uint64_t>(iteration_ + TUNE("extend", 60), stage_start_ + kLongestFinish);
  }
  if (!settings_.warmup && iteration_ >= next_event_) enter(Stage::kDone);
}

void GradientWarmup::enter(Stage stage) {
  if (stage == Stage::kDone && window_iterations_ > 0) {
    last_cost_ = window_leapfrogs_ / window_iterations_;
  }
  stage_ = stage;
  stage_start_ = iteration_;
  window_leapfrogs_ = window_iterations_ = 0;
  if (stage == Stage::kLearn) {
    next_event_ = iteration_ + (trusted_ ? kWarmTrial : kFirstWindow);
    return;
  }
  history_.keep_latest(0);
  const bool warm = trusted_ && settings_.metric_kind != MetricKind::kGiven;
  next_event_ = iteration_ + (warm ? kFinishLength / 2 : kFinishLength);
  if (!warm) tuner_.forget(TUNE("finishmem", 4));
}

void GradientWarmup::refit(MetricKind kind) {
  Metric fitted = fit_metric(history_.points(), metric_, kind);
  if (!settings_.step_size && distance(fitted, metric_) > TUNE("research", 4)) wants_step_search_ = true;
  if (stage_ == Stage::kLearn) tuner_.forget(TUNE("refitmem", 2));
  metric_ = std::move(fitted);
}

template <class Self, class Archive>
void GradientWarmup::visit(Self& self, Archive& archive) {
  archive(self.stage_, self.iteration_, self.stage_start_, self.next_event_, self.metric_,
          self.history_, self.climb_, self.tuner_, self.target_, self.wants_step_search_,
          self.trusted_, self.settled_, self.window_leapfrogs_, self.window_iterations_,
          self.last_cost_);
}

void GradientWarmup::save(Writer& writer) const { visit(*this, writer); }

void GradientWarmup::load(Reader& reader) {
  visit(*this, reader);
  require_consistent(stage_ <= Stage::kDone && metric_.dimension() == settings_.dimension);
}

}  // namespace mixwell
