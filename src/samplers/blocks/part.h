// One chain's state for one block of a sweep.
#pragma once

#include <cstdint>
#include <memory>

#include "samplers/method.h"

namespace mixwell {

// Its method points into it, so it must stay where it is.
class Part {
 public:
  // Both must outlive it.
  Part(const Block& planned, const Settings& whole);

  // From the whole model's point and tuning.
  void begin(const Point& start, Tuning known);
  void take_position(const Point& whole);

  // How many iterations of its method make its share of a sweep.
  std::uint64_t turns() const;
  std::uint64_t planned_sweeps() const;
  // One that evaluates the gradient gets the log density along with it.
  bool needs_lp() const {
    return block.algorithm != Algorithm::kGibbs && !settings.uses_gradient();
  }
  // After its share of this many sweeps of warm-up. If other blocks have since carried the chain
  // far up, what it has learned is of another place, and it starts again.
  void keep_up(std::uint64_t sweeps);
  void hurry(Haste haste);

  void save(Writer& writer) const { writer(level_, began_after_, hurried_, *method); }
  void load(Reader& reader);

  const Block& block;
  Settings settings;
  std::unique_ptr<Method> method;
  Point point;  // in the block's coordinates

 private:
  // With a warm-up that ends with the whole sweep's.
  void renew_method();

  const Settings& whole_;
  double level_ = 0;               // the log density at the end of its method's climb
  std::uint64_t began_after_ = 0;  // sweeps
  bool hurried_ = false;
};

}  // namespace mixwell
