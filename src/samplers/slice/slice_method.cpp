#include "samplers/slice/slice_method.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "samplers/burn_in.h"

namespace mixwell {
namespace {

// On a normal, the geometric mean of the jumps is about this many standard deviations.
constexpr double kJumpPerScale = 0.75;
constexpr double kWidthPerJump = 10;
constexpr double kLargestJump = 1e250;  // leaves room for all the doublings
constexpr int kMostDoublings = 50;

// One coordinate's slice. Intervals end on a grid, whose cell from 0 to 1 holds the current value.
class Slice {
 public:
  Task<> move(Point& point, std::size_t coordinate, double width, Port& port, Random& random) {
    point_ = &point;
    port_ = &port;
    coordinate_ = coordinate;
    const double start = point.position[coordinate];
    start_lp_ = point.lp;
    depth_ = std::log(random.uniform());
    width_ = width;
    origin_ = start - width * random.uniform();
    known_.clear();

    Interval whole{0, 1};
    for (int k = 0; k < kMostDoublings; ++k) {
      const bool too_short = co_await has_an_end_inside(whole);
      if (!too_short) break;
      const std::int64_t length = whole.right - whole.left;
      random.chance(0.5) ? whole.left -= length : whole.right += length;
    }

    double low = std::min(at(whole.left), start);
    double high = std::max(at(whole.right), start);
    Sample chosen{start, start_lp_};
    for (;;) {
      const double value = std::lerp(low, high, random.uniform());
      if (value == start) break;
      point.position[coordinate] = value;
      co_await port.evaluate(point);
      const Sample trial{value, point.lp};
      bool acceptable = inside(trial.lp);
      if (acceptable && whole.right - whole.left > 1) acceptable = co_await leads_to(value, whole);
      if (acceptable) {
        chosen = trial;
        break;
      }
      (value < start ? low : high) = value;
    }
    point.position[coordinate] = chosen.value;
    point.lp = chosen.lp;
  }

 private:
  struct Interval {
    std::int64_t left;
    std::int64_t right;
  };
  struct Sample {
    double value;
    double lp;
  };
  struct Known {
    std::int64_t node;
    bool inside;
  };

  double at(std::int64_t node) const { return origin_ + static_cast<double>(node) * width_; }
  // A difference, since the depth would be lost in a huge log density.
  bool inside(double lp) const { return lp - start_lp_ > depth_; }

  Task<bool> has_an_end_inside(Interval interval) {
    bool left_known = false;
    bool right_known = false;
    for (const Known& known : known_) {
      if (known.node != interval.left && known.node != interval.right) continue;
      if (known.inside) co_return true;
      (known.node == interval.left ? left_known : right_known) = true;
    }
    for (int side = left_known ? 1 : 0; side < (right_known ? 1 : 2); ++side) {
      const std::int64_t node = side == 0 ? interval.left : interval.right;
      point_->position[coordinate_] = at(node);
      co_await port_->evaluate(*point_);
      known_.push_back({node, inside(point_->lp)});
      if (known_.back().inside) co_return true;
    }
    co_return false;
  }

  // Whether doubling from `value` could have come to this interval too, as reversibility needs.
  Task<bool> leads_to(double value, Interval interval) {
    while (interval.right - interval.left > 1) {
      const std::int64_t middle = interval.left + (interval.right - interval.left) / 2;
      (value < at(middle) ? interval.right : interval.left) = middle;
      if (interval.left <= 0 && interval.right >= 1) continue;
      const bool would_double = co_await has_an_end_inside(interval);
      if (!would_double) co_return false;
    }
    co_return true;
  }

  Point* point_ = nullptr;
  Port* port_ = nullptr;
  std::size_t coordinate_ = 0;
  double start_lp_ = 0;
  double depth_ = 0;
  double origin_ = 0;
  double width_ = 0;
  std::vector<Known> known_;
};

class SliceMethod : public Method {
 public:
  explicit SliceMethod(const Settings& settings) : settings_(settings), burn_in_(settings) {}

  void begin(const Point& start, const Tuning& known) override {
    jumps_ = known.metric.with_missing_scales(Vector(settings_.dimension, 1.0)).scales();
    for (double& jump : jumps_) jump = std::min(jump * kJumpPerScale, kLargestJump);
    burn_in_.begin(start.lp, known.complete);
  }

  Task<Transition> iterate(Point& current, Port& port, Random& random) override {
    next_ = current;
    for (std::size_t i = 0; i < jumps_.size(); ++i) {
      co_await slice_.move(next_, i, kWidthPerJump * jumps_[i], port, random);
    }
    if (warming_up()) adapt(current);
    std::swap(current, next_);
    co_return Transition{.accept_stat = 1};
  }

  bool climbing() const override { return burn_in_.climbing(); }
  bool warming_up() const override { return !burn_in_.done(); }
  std::uint64_t planned_warmup() const override { return burn_in_.planned_length(); }
  void hurry(Haste haste) override { burn_in_.hurry(haste); }
  bool settled() const override { return burn_in_.settled(); }

  Tuning tuning() const override {
    Vector scales = jumps_;
    for (double& scale : scales) scale /= kJumpPerScale;
    return {.metric = Metric(std::move(scales)), .complete = !warming_up()};
  }

  void save(Writer& writer) const override { writer(burn_in_, jumps_); }
  void load(Reader& reader) override {
    reader(burn_in_, jumps_);
    const auto usable = [](double jump) { return jump > 0 && jump <= 2 * kLargestJump; };
    require_consistent(jumps_.size() == settings_.dimension && std::ranges::all_of(jumps_, usable));
  }

 private:
  void adapt(const Point& previous) {
    burn_in_.observe(next_.lp);
    for (std::size_t i = 0; i < jumps_.size(); ++i) {
      const double jump =
          std::min(std::abs(next_.position[i] - previous.position[i]), kLargestJump);
      if (jump > 0) jumps_[i] = moved_towards(jumps_[i], jump, burn_in_.learning_rate());
    }
  }

  const Settings& settings_;
  BurnIn burn_in_;
  Vector jumps_;  // each coordinate's geometric mean
  Slice slice_;
  Point next_;
};

}  // namespace

std::unique_ptr<Method> make_slice_method(const Settings& settings) {
  return std::make_unique<SliceMethod>(settings);
}

}  // namespace mixwell
