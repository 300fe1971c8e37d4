// A kernel together with its warm-up: what a chain iterates.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>

#include "samplers/metric.h"
#include "samplers/port.h"
#include "samplers/settings.h"
#include "samplers/transition.h"
#include "support/archive.h"
#include "support/random.h"
#include "support/task.h"

namespace mixwell {

// What warm-up learns, and what scouts and warm starts hand on.
struct Tuning {
  Metric metric;             // empty, or with NaN scales, where nothing is known
  double step = 0;           // 0 if unknown
  double leapfrogs = 0;      // in a mean trajectory, if known
  double target_accept = 0;  // as raised to avoid divergences
  bool complete = false;     // the result of a whole warm-up, so worth keeping if it still fits

  // A sweep learns no scales for some coordinates, and another method may need them.
  void forget_if_partial() {
    if (!all_finite(metric.scales().data(), metric.dimension())) *this = {metric};
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(metric, step, leapfrogs, target_accept, complete);
  }
};

// How pressed for time a chain is. Each level includes those before it.
enum class Haste : std::uint8_t { kNone, kNoMoreScouts, kNoMoreLearning, kNoMoreWarmup };

class Method {
 public:
  virtual ~Method() = default;

  virtual void begin(const Point& start, const Tuning& known) = 0;

  // Moves `current` and, during warm-up, adapts. It changes nothing that is saved until after its
  // last wait, so an unfinished iteration can be dropped and run again.
  virtual Task<Transition> iterate(Point& current, Port& port, Random& random) = 0;

  // The last iteration's proposal, under Metropolis.
  virtual std::span<const double> proposal() const { return {}; }

  // Whether the log density is still rising towards its typical level.
  virtual bool climbing() const { return false; }
  virtual bool warming_up() const = 0;
  // How many iterations warm-up expects to take in all.
  virtual std::uint64_t planned_warmup() const = 0;
  // Cuts warm-up short, between iterations.
  virtual void hurry(Haste haste) = 0;
  // After warm-up: whether it did its job.
  virtual bool settled() const { return true; }
  virtual Tuning tuning() const { return {}; }
  virtual double step_size() const { return std::numeric_limits<double>::quiet_NaN(); }

  // A method that is waiting_to_pool cannot iterate until pool is called on one of those that wait.
  virtual bool waiting_to_pool() const { return false; }
  virtual void pool(std::span<Method* const> /*waiting*/) {}

  virtual void save(Writer& writer) const = 0;
  virtual void load(Reader& reader) = 0;
};

// The settings must outlive it.
std::unique_ptr<Method> make_method(const Settings& settings);

}  // namespace mixwell
