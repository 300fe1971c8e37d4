#include "samplers/method.h"

#include <limits>

#include "samplers/blocks/sweep.h"
#include "samplers/gradient/gradient_method.h"
#include "samplers/metropolis/adaptive_method.h"
#include "samplers/metropolis/fixed_method.h"
#include "samplers/slice/slice_method.h"

namespace mixwell {
namespace {

// For a model with no parameters, whose draws are its derived quantities.
class StandStill : public Method {
 public:
  void begin(const Point& /*start*/, const Tuning& /*known*/) override {}
  Task<Transition> iterate(Point& /*current*/, Port& /*port*/, Random& /*random*/) override {
    co_return Transition();
  }
  bool warming_up() const override { return false; }
  std::uint64_t planned_warmup() const override { return 0; }
  void hurry(Haste /*haste*/) override {}
  void save(Writer& /*writer*/) const override {}
  void load(Reader& /*reader*/) override {}
};

// The user's draw of a block's declared values. It makes the log density unknown, which is NaN.
class GibbsDraw : public StandStill {
 public:
  explicit GibbsDraw(std::size_t block) : block_(block) {}

  Task<Transition> iterate(Point& current, Port& port, Random& /*random*/) override {
    port.density().draw(block_, current.position);
    current.lp = std::numeric_limits<double>::quiet_NaN();
    co_return Transition();
  }

 private:
  std::size_t block_;
};

}  // namespace

std::unique_ptr<Method> make_method(const Settings& settings) {
  switch (settings.algorithm) {
    case Algorithm::kNuts:
    case Algorithm::kHmc: return make_gradient_method(settings);
    case Algorithm::kAdaptiveMetropolis: return make_adaptive_metropolis(settings);
    case Algorithm::kRandomWalk:
    case Algorithm::kUserProposal: return make_fixed_metropolis(settings);
    case Algorithm::kSlice: return make_slice_method(settings);
    case Algorithm::kGibbs: return std::make_unique<GibbsDraw>(settings.user_block);
    case Algorithm::kSweep: return make_sweep(settings);
    default: return std::make_unique<StandStill>();
  }
}

}  // namespace mixwell
