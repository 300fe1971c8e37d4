#include "samplers/gradient/gradient_method.h"

#include <cmath>
#include <utility>

#include "samplers/gradient/ascent.h"
#include "samplers/gradient/hmc.h"
#include "samplers/gradient/nuts.h"
#include "samplers/gradient/step_search.h"
#include "samplers/gradient/warmup.h"

namespace mixwell {
namespace {

// The steps of a short trajectory. Where a quarter turn takes only one or two, the posterior is
// close to normal and that is the best length. Otherwise its directions turn at different rates, so
// the length varies.
std::uint32_t short_length(double step, Random& random) {
  constexpr double kRounding = 1e-3;
  const double quarter = kQuarterTurn / step;
  const double stretch =
      quarter < 2 + kRounding ? 1 : std::lerp(0.7, kLongestShortPath, random.uniform());
  return static_cast<std::uint32_t>(quarter * stretch +
                                    std::lerp(kRounding, 1 - kRounding, random.uniform()));
}

class GradientMethod : public Method {
 public:
  explicit GradientMethod(const Settings& settings)
      : settings_(settings),
        warmup_(settings),
        hamiltonian_(settings.dimension),
        nuts_(hamiltonian_, settings.dimension) {}

  void begin(const Point& start, const Tuning& known) override { warmup_.begin(start, known); }

  Task<Transition> iterate(Point& current, Port& port, Random& random) override {
    if (warmup_.done() && !warmup_.wants_step_search()) {
      if (settings_.adapt_paths) return draw(current, port, random);
      return transition(current, warmup_.step(), port, random);
    }
    return adapt(current, port, random);
  }

  bool climbing() const override { return warmup_.climbing(); }
  bool warming_up() const override { return !warmup_.done(); }
  std::uint64_t planned_warmup() const override { return warmup_.planned_length(); }
  void hurry(Haste haste) override { warmup_.hurry(haste); }
  bool settled() const override { return warmup_.settled(); }
  Tuning tuning() const override { return warmup_.tuning(); }
  double step_size() const override { return warmup_.step(); }
  void save(Writer& writer) const override { writer(warmup_); }
  void load(Reader& reader) override { reader(warmup_); }

 private:
  Task<Transition> transition(Point& current, double step, Port& port, Random& random) {
    const Metric& metric = warmup_.metric();
    if (settings_.algorithm == Algorithm::kHmc) {
      const double jittered = step * (1 + settings_.step_jitter * (2 * random.uniform() - 1));
      return hmc_transition(hamiltonian_, current, metric, Leap(jittered, false),
                            settings_.leapfrog_steps, port, random);
    }
    // In a narrow place most whole steps need refining, and many of those cannot be reversed.
    constexpr double kHalvedShare = 0.3;
    if (warmup_.met_narrows() && random.chance(kHalvedShare)) step /= 2;
    const bool circular = warmup_.circular();
    if (const double share = warmup_.full_share(); share < 1 && !random.chance(share)) {
      return hmc_transition(hamiltonian_, current, metric, Leap(step, circular),
                            short_length(step, random), port, random);
    }
    // Four quarter turns make a circle, whose momenta sum to nothing and so show no U-turn.
    if (circular) step = std::min(step, 0.8 * kQuarterTurn);
    return nuts_.transition(current, metric, Leap(step, circular), warmup_.depth_limit(), port,
                            random);
  }

  Task<Transition> draw(Point& current, Port& port, Random& random) {
    // An unfinished iteration must leave `current` as it was.
    Point& moving = warmup_.repeats() == 1 ? current : (moved_ = current);
    Totals totals;
    for (std::uint32_t k = 0; k < warmup_.repeats(); ++k) {
      const Transition one = co_await transition(moving, warmup_.step(), port, random);
      totals.add(one);
    }
    if (&moving != &current) std::swap(current, moving);
    totals.step_size = warmup_.step();
    co_return totals.transition();
  }

  Task<Transition> adapt(Point& current, Port& port, Random& random) {
    const bool search = warmup_.wants_step_search();
    double step = warmup_.step();
    if (search) {
      step = co_await search_step(hamiltonian_, current, warmup_.metric(), step, port, random);
      step = warmup_.limited(step);
    }
    Point next = current;
    if (warmup_.climbing()) next = co_await ascend(current, warmup_.metric(), step, port);
    const Transition result = co_await transition(next, step, port, random);
    current = std::move(next);
    if (search) warmup_.found_step(step);
    if (!warmup_.done()) warmup_.observe(current, result);
    co_return result;
  }

  const Settings& settings_;
  GradientWarmup warmup_;
  Hamiltonian hamiltonian_;
  Nuts nuts_;
  Point moved_;
};

}  // namespace

std::unique_ptr<Method> make_gradient_method(const Settings& settings) {
  return std::make_unique<GradientMethod>(settings);
}

}  // namespace mixwell
