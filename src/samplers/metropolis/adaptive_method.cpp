#include "samplers/metropolis/adaptive_method.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "samplers/metropolis/accept.h"
#include "samplers/metropolis/coordinate_climb.h"
#include "samplers/metropolis/moments.h"
#include "samplers/metropolis/proposals.h"

namespace mixwell {
namespace {

// Beyond this, a covariance matrix would take millions of iterations to learn: only scales are.
constexpr std::size_t kLargestCovariance = 200;
constexpr std::uint64_t kLongestClimbInSweeps = 200;
constexpr std::uint64_t kFinishLength = 150;

class AdaptiveMetropolis : public Method {
 public:
  explicit AdaptiveMetropolis(const Settings& settings)
      : settings_(settings),
        proposals_(settings.dimension),
        window_(settings.dimension, full()),
        recent_(window_) {
    proposed_.position.resize(settings.dimension);
  }

  void begin(const Point& start, const Tuning& known) override {
    const Metric metric = known.metric.with_missing_scales(Vector(settings_.dimension, 1.0));
    proposals_.fit(full() ? metric : Metric(metric.scales()), {});
    climb_.begin(metric.scales());
    held_ = start.position;
    trusted_ = known.complete;
    if (trusted_) enter(Stage::kLearn);
    if (settings_.warmup == 0) {
      settled_ = trusted_;
      enter(Stage::kDone);
    }
  }

  Task<Transition> iterate(Point& current, Port& port, Random& random) override {
    double log_ratio = 0;
    if (climbing()) {
      climb_.propose(current.position, proposed_.position, random);
    } else {
      log_ratio = proposals_.propose(current.position, proposed_.position, random);
    }
    co_await port.evaluate(proposed_);
    const Transition result = accept_or_reject(current, proposed_, log_ratio, random);
    if (warming_up()) adapt(current, result);
    co_return result;
  }

  std::span<const double> proposal() const override { return proposed_.position; }
  bool climbing() const override { return stage_ == Stage::kClimb; }
  bool warming_up() const override { return stage_ != Stage::kDone; }
  bool settled() const override { return settled_; }
  bool waiting_to_pool() const override { return stage_ == Stage::kPool; }

  std::uint64_t planned_warmup() const override {
    if (!warming_up()) return iteration_;
    if (stage_ == Stage::kFinish) return next_event_;
    return settings_.warmup.value_or(std::max(iteration_, next_event_) + first_window() +
                                     kFinishLength);
  }

  void hurry(Haste haste) override {
    if (haste < Haste::kNoMoreLearning || !warming_up()) return;
    if (climbing()) proposals_.fit(Metric(climb_.scales()), {});
    if (stage_ != Stage::kFinish) enter(Stage::kFinish);
    if (haste == Haste::kNoMoreWarmup) end_warmup();
  }

  Tuning tuning() const override {
    return {.metric = climbing() ? Metric(climb_.scales()) : proposals_.metric(),
            .complete = !warming_up()};
  }
  double step_size() const override { return proposals_.walk_step(); }

  void pool(std::span<Method* const> waiting) override {
    std::vector<AdaptiveMetropolis*> chains;
    for (Method* method : waiting) chains.push_back(static_cast<AdaptiveMetropolis*>(method));
    learn_together(chains);
  }

  void save(Writer& writer) const override { visit(*this, writer); }
  void load(Reader& reader) override {
    visit(*this, reader);
    require_consistent(stage_ <= Stage::kDone && climb_.dimension() == settings_.dimension &&
                       held_.size() == settings_.dimension);
  }

 private:
  enum class Stage : std::uint8_t { kClimb, kLearn, kPool, kFinish, kDone };

  bool full() const { return settings_.dimension <= kLargestCovariance; }
  double dimension() const { return static_cast<double>(settings_.dimension); }
  std::uint64_t first_window() const { return 30 + 10 * settings_.dimension; }

  // Where the learning has to end.
  std::uint64_t deadline() const {
    if (const auto length = settings_.warmup) return *length - std::min(*length / 4, kFinishLength);
    const std::uint64_t n = settings_.dimension;
    return kLongestClimbInSweeps * n + 20000 + 100 * n * std::min(n, kLargestCovariance / 4);
  }

  void adapt(const Point& current, const Transition& transition) {
    ++iteration_;
    if (climbing()) {
      climb(current, transition);
    } else {
      proposals_.observe(transition);
      if (stage_ == Stage::kLearn) learn(current, transition);
    }
    const bool over = settings_.warmup ? iteration_ == *settings_.warmup
                                       : stage_ == Stage::kFinish && iteration_ >= next_event_;
    if (over) end_warmup();
  }

  void end_warmup() {
    proposals_.choose_mix(false);
    enter(Stage::kDone);
  }

  void climb(const Point& current, const Transition& transition) {
    climb_.observe(transition.accepted, current.lp);
    const std::uint64_t longest =
        std::min(deadline() / 2, kLongestClimbInSweeps * settings_.dimension);
    if (!climb_.finished() && iteration_ < longest) return;
    proposals_.fit(Metric(climb_.scales()), {});
    held_ = current.position;
    enter(Stage::kLearn);
  }

  // A state that is drawn again and again enters the moments once, with its weight.
  void learn(const Point& current, const Transition& transition) {
    if (transition.accepted) {
      window_.add(held_, std::exchange(held_for_, 0));
      window_.add_jump(held_, current.position);
      held_ = current.position;
    }
    held_for_ += 1;
    if (iteration_ < std::min(next_event_, deadline())) return;
    window_.add(held_, std::exchange(held_for_, 0));
    recent_.merge(window_);
    stage_ = Stage::kPool;
    if (!settings_.pool_warmup) learn_together(std::array{this});
  }

  static void learn_together(std::span<AdaptiveMetropolis* const> chains) {
    const AdaptiveMetropolis& first = *chains[0];
    const auto count = static_cast<double>(chains.size());
    Moments pooled(first.settings_.dimension, first.full());
    double evidence = 0;
    for (const AdaptiveMetropolis* chain : chains) {
      pooled.pool(chain->recent_);
      evidence += chain->proposals_.evidence();
    }
    // Until there are more effective draws than dimensions, the present metrics know more.
    const double weight = evidence / (evidence + 0.5 * (first.full() ? first.dimension() : 1) + 1);
    Vector covariance = pooled.covariance();
    for (double& value : covariance) value *= weight;
    for (const AdaptiveMetropolis* chain : chains) {
      const Metric& metric = chain->proposals_.metric();
      const Vector present = first.full() ? metric.covariance() : metric.variances();
      const double factor =
          (1 - weight) / count * std::pow(chain->proposals_.relative_walk_step(), 2);
      for (std::size_t i = 0; i < present.size(); ++i) covariance[i] += factor * present[i];
    }
    const std::optional<Metric> metric =
        Metric::from_covariance(covariance, first.settings_.dimension);
    for (AdaptiveMetropolis* chain : chains) chain->end_window(metric, pooled);
  }

  // Whether a warm start's metric still describes the posterior, as far as a few draws can tell.
  bool still_fits(const Moments& pooled) const {
    const Vector variances = proposals_.metric().variances();
    for (std::size_t i = 0; i < variances.size(); ++i) {
      const double ratio = pooled.variance(i) / variances[i];
      if (!(ratio > 0.1 && ratio < 4)) return false;
    }
    return proposals_.relative_walk_step() > 0.5;
  }

  void end_window(const std::optional<Metric>& learned, const Moments& pooled) {
    const double crossings = pooled.crossings();
    const double needed = 50 + 8 * (full() ? dimension() : 0);
    trusted_ = trusted_ && still_fits(pooled);
    settled_ = trusted_ || (crossings >= needed / 5 && iteration_ >= first_window());
    const bool enough = (trusted_ || crossings >= needed) && recent_.crossings() >= 15;

    proposals_.choose_mix(true);
    proposals_.fit(trusted_ || !learned ? proposals_.metric() : *learned, recent_.mean());
    recent_ = std::exchange(window_, Moments(settings_.dimension, full()));
    const bool finish = iteration_ >= deadline() || (enough && !settings_.warmup);
    enter(finish ? Stage::kFinish : Stage::kLearn);
  }

  void enter(Stage stage) {
    stage_ = stage;
    window_length_ = std::max<std::uint64_t>(first_window(), window_length_ * 5 / 4);
    next_event_ = iteration_ + (stage == Stage::kLearn ? window_length_ : kFinishLength);
  }

  template <class Self, class Archive>
  static void visit(Self& self, Archive& archive) {
    archive(self.stage_, self.iteration_, self.next_event_, self.window_length_, self.trusted_,
            self.settled_, self.climb_, self.proposals_, self.window_, self.recent_, self.held_,
            self.held_for_);
  }

  const Settings& settings_;
  Stage stage_ = Stage::kClimb;
  std::uint64_t iteration_ = 0;
  std::uint64_t next_event_ = 0;
  std::uint64_t window_length_ = 0;
  bool trusted_ = false;  // the metric is from a warm start that has not yet failed
  bool settled_ = false;
  CoordinateClimb climb_;
  Proposals proposals_;
  Moments window_;
  Moments recent_;  // the previous window; while pooling, this one too
  Vector held_;
  double held_for_ = 0;
  Point proposed_;
};

}  // namespace

std::unique_ptr<Method> make_adaptive_metropolis(const Settings& settings) {
  return std::make_unique<AdaptiveMetropolis>(settings);
}

}  // namespace mixwell
