#include "samplers/metropolis/fixed_method.h"

#include <algorithm>
#include <limits>

#include "samplers/metropolis/accept.h"

namespace mixwell {
namespace {

constexpr std::uint64_t kDefaultWarmup = 1000;

class FixedMetropolis : public Method {
 public:
  explicit FixedMetropolis(const Settings& settings)
      : settings_(settings), warmup_(settings.warmup.value_or(kDefaultWarmup)) {}

  void begin(const Point& /*start*/, const Tuning& /*known*/) override {}

  Task<Transition> iterate(Point& current, Port& port, Random& random) override {
    proposed_.position.resize(current.position.size());
    proposed_.lp = -std::numeric_limits<double>::infinity();
    double log_ratio = 0;
    const bool proposed = propose(current.position, log_ratio, port, random);
    if (proposed) co_await port.evaluate(proposed_, Coordinates::kDeclared);
    ++iteration_;
    co_return accept_or_reject(current, proposed_, log_ratio, random);
  }

  std::span<const double> proposal() const override { return proposed_.position; }
  bool warming_up() const override { return iteration_ < warmup_; }
  std::uint64_t planned_warmup() const override { return warmup_; }
  void hurry(Haste haste) override {
    if (haste == Haste::kNoMoreWarmup) warmup_ = std::min(warmup_, iteration_);
  }
  void save(Writer& writer) const override { writer(iteration_, warmup_); }
  void load(Reader& reader) override { reader(iteration_, warmup_); }

 private:
  bool propose(const Vector& from, double& log_ratio, Port& port, Random& random) {
    if (settings_.algorithm == Algorithm::kUserProposal) {
      return port.density().propose(settings_.user_block, from, proposed_.position, log_ratio);
    }
    for (std::size_t i = 0; i < from.size(); ++i) {
      proposed_.position[i] = from[i] + settings_.proposal_scales[i] * random.normal();
    }
    return true;
  }

  const Settings& settings_;
  std::uint64_t warmup_;
  std::uint64_t iteration_ = 0;
  Point proposed_;
};

}  // namespace

std::unique_ptr<Method> make_fixed_metropolis(const Settings& settings) {
  return std::make_unique<FixedMetropolis>(settings);
}

}  // namespace mixwell
