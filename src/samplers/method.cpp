#include "samplers/method.h"

#include "samplers/gradient/gradient_method.h"
#include "samplers/metropolis/adaptive_method.h"
#include "samplers/metropolis/fixed_method.h"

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
  void save(Writer& /*writer*/) const override {}
  void load(Reader& /*reader*/) override {}
};

}  // namespace

std::unique_ptr<Method> make_method(const Settings& settings) {
  if (settings.uses_gradient()) return make_gradient_method(settings);
  if (settings.coordinates() == Coordinates::kDeclared) return make_fixed_metropolis(settings);
  if (settings.algorithm == Algorithm::kNoParameters) return std::make_unique<StandStill>();
  return make_adaptive_metropolis(settings);
}

}  // namespace mixwell
