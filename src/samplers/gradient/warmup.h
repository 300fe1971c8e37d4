// Warm-up for NUTS and HMC, in three stages:
//   climb   until the log density stops rising: short trajectories, scales refitted all the time;
//   learn   the metric, from ever longer windows, until trajectories stop getting cheaper;
//   finish  the step size alone, for longer and with a higher target where trajectories diverge.
#pragma once

#include <cstdint>
#include <limits>

#include "samplers/climb.h"
#include "samplers/gradient/hamiltonian.h"
#include "samplers/gradient/history.h"
#include "samplers/method.h"
#include "samplers/settings.h"
#include "samplers/step_tuner.h"

namespace mixwell {

inline constexpr double kLongestShortPath = 2;  // in quarter turns

class GradientWarmup {
 public:
  explicit GradientWarmup(const Settings& settings);

  void begin(const Point& start, const Tuning& known);
  void observe(const Point& point, const Transition& transition);
  void hurry(Haste haste);

  const Metric& metric() const { return metric_; }
  double step() const { return limited(tuner_.step()); }
  double limited(double step) const;
  // After a large change of metric, the next iteration should search for a step and report it.
  bool wants_step_search() const { return wants_step_search_; }
  void found_step(double step);
  // Early trajectories are cut short: the metric that they follow is still poor.
  std::uint32_t depth_limit() const;
  // Whether steps are circular, which takes a metric that has been fitted to the posterior.
  bool circular() const { return settings_.adapt_paths && !climbing(); }
  // The share of trajectories that run until they turn back. The others are short.
  double full_share() const;
  // Whether the draws will come to places that are too narrow for the step.
  bool met_narrows() const { return done() && narrows_ && 2 * step() < kQuarterTurn; }
  // How many trajectories make a draw.
  std::uint32_t repeats() const { return repeats_; }

  bool climbing() const { return stage_ == Stage::kClimb; }
  bool done() const { return stage_ == Stage::kDone; }
  std::uint64_t planned_length() const;
  bool settled() const { return settled_; }
  Tuning tuning() const { return {metric_, step(), last_cost_, target_, done()}; }

  void save(Writer& writer) const;
  void load(Reader& reader);

 private:
  enum class Stage : std::uint8_t { kClimb, kLearn, kFinish, kDone };

  void climb(const Point& point);
  void learn(const Point& point, const Transition& transition);
  bool still_fits(double cost) const;
  bool has_learned(std::uint64_t length, double cost, double crossings) const;
  void finish(const Transition& transition);
  void enter(Stage stage);
  void refit(MetricKind kind);
  double acceptance_target() const;
  void settle_paths();
  double close_window();
  std::uint64_t finish_start() const;

  template <class Self, class Archive>
  static void visit(Self& self, Archive& archive);

  const Settings& settings_;
  Stage stage_ = Stage::kClimb;
  std::uint64_t iteration_ = 0;
  std::uint64_t stage_start_ = 0;
  std::uint64_t next_event_ = 0;  // the iteration of the next refit or, in the finish, of the end
  Metric metric_;
  History history_;
  Mobility mobility_;
  Climb climb_;
  StepTuner tuner_;
  double target_;
  bool wants_step_search_ = false;
  bool trusted_ = false;  // the metric is given, or from a warm start that has not yet failed
  bool settled_ = false;
  bool rough_ = false;  // some trajectory has had a large energy error
  bool narrows_ = false;
  double window_leapfrogs_ = 0;
  double window_turns_ = 0;
  double window_iterations_ = 0;
  double turns_ = std::numeric_limits<double>::infinity();  // in a full trajectory, if measured
  double last_cost_ = 0;  // leapfrogs an iteration, in the previous window
  std::uint32_t repeats_ = 1;
};

}  // namespace mixwell
