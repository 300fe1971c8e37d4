#include "samplers/blocks/sweep.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <map>
#include <optional>
#include <utility>

#include "samplers/blocks/part.h"
#include "samplers/burn_in.h"
#include "support/error.h"

namespace mixwell {
namespace {

// The log density after a Gibbs draw, until some update needs it.
constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

class Sweep : public Method {
 public:
  explicit Sweep(const Settings& settings)
      : settings_(settings), burn_in_(settings), watch_(settings) {
    for (const Block& block : *settings.blocks) parts_.emplace_back(block, settings);
  }

  void begin(const Point& start, const Tuning& known) override {
    for (Part& part : parts_) {
      Tuning own = known;
      if (&part != first_with_gradient()) own.step = 0;
      part.begin(start, own);
    }
    burn_in_.begin(start.lp, known.complete);
    take_stock();
  }

  Task<Transition> iterate(Point& current, Port& port, Random& random) override {
    if (next_ == parts_.size() || (std::isnan(current.lp) && parts_[next_].needs_lp())) {
      moved_.position = current.position;
      moved_.exact = current.exact;
      const Outcome outcome = co_await port.evaluate(moved_);
      if (outcome != Outcome::kFinite) blame_draws(port.density());
      current.lp = moved_.lp;
    } else {
      Part& part = parts_[next_];
      const bool declared = part.settings.coordinates() == Coordinates::kDeclared;
      Task<std::optional<Transition>> turn = declared
                                                 ? move_values(part, current, port, random)
                                                 : move_coordinates(part, current, port, random);
      const std::optional<Transition> result = co_await turn;
      const Algorithm algorithm = part.block.algorithm;
      const bool can_reject = needs_gradient(algorithm) || is_metropolis(algorithm);
      if (result && can_reject) totals_.add(*result);
      if (result && !warming_up_) watch_.after_turn(next_, *part.method, *result);
      if (++turns_ >= part.turns()) {
        if (result && warming_up_) part.keep_up(sweeps_ + 1);
        turns_ = 0;
        ++next_;
      }
    }
    if (next_ < parts_.size() || std::isnan(current.lp)) co_return Transition{.unfinished = true};
    next_ = 0;
    ++sweeps_;
    if (!burn_in_.done()) burn_in_.observe(current.lp);
    warming_up_ ? take_stock() : watch_.after_sweep(current.position);
    co_return std::exchange(totals_, {}).transition();
  }

  const MoveWatch& watch() const { return watch_; }
  bool climbing() const override { return climbing_; }
  bool warming_up() const override { return warming_up_; }

  std::uint64_t planned_warmup() const override {
    std::uint64_t sweeps = burn_in_.planned_length();
    for (const Part& part : parts_) {
      sweeps = std::max(sweeps, part.planned_sweeps());
    }
    return sweeps;
  }

  void hurry(Haste haste) override {
    burn_in_.hurry(haste);
    for (Part& part : parts_) part.hurry(haste);
  }

  bool settled() const override {
    return (settings_.warmup || burn_in_.settled()) &&
           !any([](const Method& method) { return !method.settled(); });
  }

  // Where blocks overlap, those with gradients have the first say.
  Tuning tuning() const override {
    const Part* first = first_with_gradient();
    Tuning whole = first ? first->method->tuning() : Tuning();
    whole.metric = Metric(Vector(settings_.dimension, kUnknown));
    for (const bool with_gradient : {true, false}) {
      for (const Part& part : parts_) {
        if (part.settings.uses_gradient() != with_gradient) continue;
        whole.metric.fill_in(part.method->tuning().metric, part.block.coordinates);
      }
    }
    whole.complete = !warming_up_;
    return whole;
  }

  double step_size() const override {
    const Part* first = first_with_gradient();
    return first ? first->method->step_size() : Method::step_size();
  }

  bool waiting_to_pool() const override {
    return next_ < parts_.size() && parts_[next_].method->waiting_to_pool();
  }

  void pool(std::span<Method* const> waiting) override {
    std::map<std::uint64_t, std::vector<Method*>> by_block;
    for (Method* method : waiting) {
      const Sweep& sweep = *static_cast<Sweep*>(method);
      by_block[sweep.next_].push_back(sweep.parts_[sweep.next_].method.get());
    }
    for (const auto& [block, methods] : by_block) methods.front()->pool(methods);
  }

  void save(Writer& writer) const override {
    visit(*this, writer);
    if (has_gradient_) writer(parts_[*has_gradient_].point.gradient);
  }

  void load(Reader& reader) override {
    visit(*this, reader);
    require_consistent(next_ <= parts_.size() && has_gradient_ < parts_.size());
    if (!has_gradient_) return;
    Part& part = parts_[*has_gradient_];
    reader(part.point.gradient);
    require_consistent(part.settings.uses_gradient() &&
                       part.point.gradient.size() == part.settings.dimension);
  }

 private:
  template <class Condition>
  bool any(Condition condition) const {
    return std::ranges::any_of(parts_, [&](const Part& part) { return condition(*part.method); });
  }

  const Part* first_with_gradient() const {
    const auto found = std::ranges::find_if(
        parts_, [](const Part& part) { return part.settings.uses_gradient(); });
    return found == parts_.end() ? nullptr : &*found;
  }

  // These change only between sweeps.
  void take_stock() {
    climbing_ = burn_in_.climbing() || any([](const Method& method) { return method.climbing(); });
    warming_up_ = !burn_in_.done() || any([](const Method& method) { return method.warming_up(); });
  }

  // The user's blocks sample the density of the declared values, which has no Jacobian.
  Task<std::optional<Transition>> move_values(Part& part, Point& current, Port& port,
                                              Random& random) {
    Density& density = port.density();
    values_.resize(density.values().size());
    declared_.lp = current.lp - density.values_at(current, values_);
    declared_.position = values_;
    const Transition result = co_await part.method->iterate(declared_, port, random);

    if (declared_.position != values_) {
      const double log_jacobian = density.follow(current, values_, declared_.position, moved_);
      // Otherwise no coordinates have these values, and the move is dropped.
      if (std::isfinite(log_jacobian)) {
        current.position = moved_.position;
        current.exact = moved_.exact;
        current.lp = declared_.lp + log_jacobian;
        has_gradient_.reset();
      }
    }
    co_return result;
  }

  // Nothing if the block must sit out.
  Task<std::optional<Transition>> move_coordinates(Part& part, Point& current, Port& port,
                                                   Random& random) {
    const Port::Focus focus(port, current, part.block.coordinates);
    part.take_position(current);
    const bool with_gradient = part.settings.uses_gradient();
    if (with_gradient && has_gradient_ != next_) {
      const Outcome outcome = co_await port.evaluate(part.point);
      if (outcome != Outcome::kFinite) {
        sit_out(part, std::isnan(current.lp), port.density());
        co_return std::nullopt;
      }
    }
    const Transition result = co_await part.method->iterate(part.point, port, random);

    for (std::size_t i = 0; i < part.block.coordinates.size(); ++i) {
      double& coordinate = current.position[part.block.coordinates[i]];
      if (std::exchange(coordinate, part.point.position[i]) != coordinate) has_gradient_.reset();
    }
    current.lp = part.point.lp;
    if (with_gradient) {
      has_gradient_ = next_;
      sat_out_ = 0;
    }
    co_return result;
  }

  // Trajectories neither enter nor leave a point without a finite gradient, so the posterior stays
  // right if the block waits until others have moved on.
  void sit_out(const Part& part, bool after_draws, const Density& density) {
    constexpr std::uint64_t kLongestWait = 1000;
    const bool only_gradient =
        density.outcome() == Outcome::kNanGradient || density.outcome() == Outcome::kOverflow;
    if (after_draws && !only_gradient) blame_draws(density);
    if (sat_out_ >= kLongestWait) {
      fail(MW_ERROR_DENSITY, "For ", kLongestWait, " turns the other blocks have left ",
           part.block.names, " unable to move: ", density.describe_outcome(),
           ". Mend the gradient, or give that block to slice.");
    }
    ++sat_out_;
  }

  [[noreturn]] void blame_draws(const Density& density) const {
    constexpr std::size_t kShown = 5;
    const auto is_gibbs = [](const Part& part) {
      return part.block.algorithm == Algorithm::kGibbs;
    };
    // The latest run of draws, backwards.
    const auto last = std::find_if(parts_.rend() - next_, parts_.rend(), is_gibbs);
    const auto end = std::find_if_not(last, parts_.rend(), is_gibbs);
    const std::size_t count = end - last;
    std::string names = count > kShown ? "..." : "";
    for (std::size_t k = std::min(count, kShown); k > 0; --k) {
      names += concat(names.empty() ? "" : ", ", "\"", last[k - 1].block.names, "\"");
    }
    fail(MW_ERROR_DENSITY, "After the Gibbs draws of ", names, ", ", density.describe_outcome(),
         ". The draws and the log density must describe the same posterior.");
  }

  template <class Self, class Archive>
  static void visit(Self& self, Archive& archive) {
    archive(self.burn_in_, self.climbing_, self.warming_up_, self.sweeps_, self.next_, self.turns_,
            self.totals_, self.has_gradient_, self.sat_out_, self.watch_);
    for (auto& part : self.parts_) archive(part);
  }

  const Settings& settings_;
  std::deque<Part> parts_;  // their methods point into them
  BurnIn burn_in_;
  MoveWatch watch_;
  bool climbing_ = true;
  bool warming_up_ = true;
  std::uint64_t sweeps_ = 0;
  std::uint64_t next_ = 0;   // past the last part, only the log density is missing
  std::uint64_t turns_ = 0;  // that the next part has had
  Totals totals_;
  std::optional<std::uint64_t> has_gradient_;  // the part whose gradient is at the current point
  std::uint64_t sat_out_ = 0;                  // turns in a row

  Vector values_;
  Point declared_;
  Point moved_;
};

}  // namespace

std::unique_ptr<Method> make_sweep(const Settings& settings) {
  return std::make_unique<Sweep>(settings);
}

const MoveWatch& watch_of(const Method& sweep) { return static_cast<const Sweep&>(sweep).watch(); }

}  // namespace mixwell
