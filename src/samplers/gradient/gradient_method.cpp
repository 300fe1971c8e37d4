#include "samplers/gradient/gradient_method.h"

#include <utility>

#include "samplers/gradient/ascent.h"
#include "samplers/gradient/hmc.h"
#include "samplers/gradient/nuts.h"
#include "samplers/gradient/step_search.h"
#include "samplers/gradient/warmup.h"

namespace mixwell {
namespace {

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
    if (settings_.algorithm == Algorithm::kNuts) {
      return nuts_.transition(current, warmup_.metric(), step, warmup_.depth_limit(), port, random);
    }
    const double jittered = step * (1 + settings_.step_jitter * (2 * random.uniform() - 1));
    return hmc_transition(hamiltonian_, current, warmup_.metric(), jittered,
                          settings_.leapfrog_steps, port, random);
  }

  Task<Transition> adapt(Point& current, Port& port, Random& random) {
    const bool search = warmup_.wants_step_search();
    double step = warmup_.step();
    if (search) {
      step = co_await search_step(hamiltonian_, current, warmup_.metric(), step, port, random);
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
};

}  // namespace

std::unique_ptr<Method> make_gradient_method(const Settings& settings) {
  return std::make_unique<GradientMethod>(settings);
}

}  // namespace mixwell
