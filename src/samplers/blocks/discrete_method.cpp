#include "samplers/blocks/discrete_method.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "samplers/burn_in.h"

namespace mixwell {
namespace {

constexpr std::int64_t kMostAlwaysEnumerated = 16;
constexpr std::int64_t kMostEverEnumerated = 1024;
constexpr std::int64_t kEnumerationsEachIteration = 32;  // values, on average over warm-up
constexpr double kUnlearnedShare = 0.2;  // of proposals, for values that warm-up found unlikely
constexpr double kWholeRangeShare = 0.125;
constexpr double kWindowPerJump = 12;

struct Values {
  std::int64_t first;
  std::int64_t last;

  std::int64_t count() const { return last - first + 1; }
  std::int64_t draw(Random& random) const {
    return std::uniform_int_distribution(first, last)(random);
  }
};

Values values_in(const Range& range) {
  return {static_cast<std::int64_t>(range.lower), static_cast<std::int64_t>(range.upper)};
}

// Never one of probability 0.
std::int64_t draw_index(const Vector& probabilities, Random& random) {
  double left = random.uniform();
  std::int64_t index = 0;
  for (std::int64_t k = 0; k < std::ssize(probabilities) && left > 0; ++k) {
    if (probabilities[k] > 0) index = k;
    left -= probabilities[k];
  }
  return index;
}

// What warm-up learns of one integer.
struct Learned {
  double jump = 1;       // the geometric mean within a window, plus a half
  Vector probabilities;  // a running mean of its conditionals, if any were enumerated

  template <class Archive>
  void serialize(Archive& archive) {
    archive(jump, probabilities);
  }
};

// The moves of one integer in a point.
class Moves {
 public:
  Moves(Point& point, std::size_t coordinate, Values range, Port& port, Random& random)
      : point_(point),
        value_(point.position[coordinate]),
        range_(range),
        port_(port),
        random_(random),
        origin_(state()) {}

  const Rivals& rivals() const { return rivals_; }
  std::int64_t value() const { return static_cast<std::int64_t>(value_); }

  // Leaves the conditional distribution in `probabilities`.
  Task<> enumerate(Vector& lps, Vector& probabilities) {
    const State start = state();
    lps.assign(range_.count(), start.lp);
    for (std::int64_t k = range_.first; k <= range_.last; ++k) {
      if (k == start.value) continue;
      co_await evaluate(k);
      note_rival();
      lps[k - range_.first] = point_.lp;
    }
    const double highest = std::ranges::max(lps);
    probabilities = lps;
    for (double& probability : probabilities) probability = std::exp(probability - highest);
    const double sum = std::accumulate(probabilities.begin(), probabilities.end(), 0.0);
    for (double& probability : probabilities) probability /= sum;
    const std::int64_t index = draw_index(probabilities, random_);
    go_to({range_.first + index, lps[index]});
  }

  // Metropolis-Hastings with a proposal that does not depend on the current value.
  Task<> leap(const Vector& probabilities) {
    const State start = state();
    const auto chance_of = [&](std::int64_t k) {
      return std::lerp(probabilities[k - range_.first], 1 / static_cast<double>(range_.count()),
                       kUnlearnedShare);
    };
    const std::int64_t proposed = random_.chance(kUnlearnedShare)
                                      ? range_.draw(random_)
                                      : range_.first + draw_index(probabilities, random_);
    if (proposed == start.value) co_return;
    co_await evaluate(proposed);
    const double ratio =
        std::exp(point_.lp - start.lp) * chance_of(start.value) / chance_of(proposed);
    if (!random_.chance(ratio)) go_to(start);
  }

  // A window of about this width, placed at random over the current value.
  Values window(double width) {
    const auto count =
        static_cast<std::int64_t>(std::clamp(width, 2.0, 4 * static_cast<double>(range_.count())));
    const std::int64_t first = value() - Values{0, count - 1}.draw(random_);
    return {std::max(first, range_.first), std::min(first + count - 1, range_.last)};
  }

  // Draws from the candidates, and narrows them at each miss.
  Task<> slice(Values candidates) {
    const State start = state();
    const double depth = std::log(random_.uniform());
    for (std::int64_t k = candidates.draw(random_); k != start.value;
         k = candidates.draw(random_)) {
      co_await evaluate(k);
      note_rival();
      if (point_.lp - start.lp > depth) co_return;
      k < start.value ? candidates.first = k + 1 : candidates.last = k - 1;
    }
    go_to(start);
  }

 private:
  struct State {
    std::int64_t value;
    double lp;
  };

  State state() const { return {value(), point_.lp}; }
  void go_to(State state) {
    value_ = static_cast<double>(state.value);
    point_.lp = state.lp;
  }
  void note_rival() {
    const std::int64_t step = value() - origin_.value;
    if (range_.count() > kMostAlwaysEnumerated && std::abs(step) != 1) return;
    double& best = rivals_[step > 0 ? 1 : 0];
    best = std::max(best, point_.lp - origin_.lp);
  }
  Port::Evaluation evaluate(std::int64_t value) {
    value_ = static_cast<double>(value);
    return port_.evaluate(point_);
  }

  Point& point_;
  double& value_;
  Values range_;
  Port& port_;
  Random& random_;
  State origin_;
  Rivals rivals_ = {-HUGE_VAL, -HUGE_VAL};
};

class DiscreteMethod : public Method {
 public:
  DiscreteMethod(const Settings& settings, std::span<const Range> ranges)
      : ranges_(ranges), burn_in_(settings), learned_(ranges.size()), rivals_(ranges.size()) {}

  std::span<const Rivals> rivals() const { return rivals_; }

  void begin(const Point& start, const Tuning& known) override {
    burn_in_.begin(start.lp, known.complete);
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
      learned_[i].jump = static_cast<double>(values_in(ranges_[i]).count()) / 4;
    }
  }

  Task<Transition> iterate(Point& current, Port& port, Random& random) override {
    next_ = current;
    const bool learning = warming_up();
    if (learning) learning_ = learned_;
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
      const Values range = values_in(ranges_[i]);
      // Only a checkpoint could break this.
      require_consistent(next_.position[i] >= ranges_[i].lower &&
                         next_.position[i] <= ranges_[i].upper);
      Moves moves(next_, i, range, port, random);
      if (range.count() <= kMostAlwaysEnumerated) {
        co_await moves.enumerate(lps_, probabilities_);
      } else {
        co_await move_widely(moves, range, learning ? learning_[i] : learned_[i], random);
      }
      rivals_[i] = moves.rivals();
    }
    if (learning) {
      learned_ = std::move(learning_);
      burn_in_.observe(next_.lp);
    }
    std::swap(current, next_);
    co_return Transition{.accept_stat = 1};
  }

  bool warming_up() const override { return !burn_in_.done(); }
  std::uint64_t planned_warmup() const override { return burn_in_.planned_length(); }
  void hurry(Haste haste) override { burn_in_.hurry(haste); }

  void save(Writer& writer) const override { writer(burn_in_, learned_); }
  void load(Reader& reader) override {
    reader(burn_in_, learned_);
    require_consistent(learned_.size() == ranges_.size());
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
      const std::int64_t count = std::ssize(learned_[i].probabilities);
      require_consistent(learned_[i].jump > 0 &&
                         (count == 0 || count == values_in(ranges_[i]).count()));
    }
  }

 private:
  // Changes `learned` only in warm-up.
  Task<> move_widely(Moves& moves, Values range, Learned& learned, Random& random) {
    const auto period = static_cast<std::uint64_t>(
        std::max<std::int64_t>(1, range.count() / kEnumerationsEachIteration));
    if (warming_up() && range.count() <= kMostEverEnumerated &&
        burn_in_.iteration() % period == 0) {
      co_await moves.enumerate(lps_, probabilities_);
      if (learned.probabilities.empty()) learned.probabilities = probabilities_;
      const double rate = std::min(0.5, static_cast<double>(period) * burn_in_.learning_rate());
      for (std::size_t k = 0; k < probabilities_.size(); ++k) {
        learned.probabilities[k] = std::lerp(learned.probabilities[k], probabilities_[k], rate);
      }
    } else if (!learned.probabilities.empty()) {
      co_await moves.leap(learned.probabilities);
    } else if (random.chance(kWholeRangeShare)) {
      co_await moves.slice(range);
    }

    const std::int64_t start = moves.value();
    co_await moves.slice(moves.window(kWindowPerJump * learned.jump));
    if (!warming_up()) co_return;
    const double jump = static_cast<double>(std::abs(moves.value() - start)) + 0.5;
    learned.jump = moved_towards(learned.jump, jump, burn_in_.learning_rate());
  }

  std::span<const Range> ranges_;
  BurnIn burn_in_;
  std::vector<Learned> learned_;

  // The iteration in progress.
  std::vector<Learned> learning_;
  std::vector<Rivals> rivals_;
  Point next_;
  Vector lps_;
  Vector probabilities_;
};

}  // namespace

std::unique_ptr<Method> make_discrete_method(const Settings& settings,
                                             std::span<const Range> ranges) {
  return std::make_unique<DiscreteMethod>(settings, ranges);
}

std::span<const Rivals> last_rivals(const Method& method) {
  return static_cast<const DiscreteMethod&>(method).rivals();
}

}  // namespace mixwell
