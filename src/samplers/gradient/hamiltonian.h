// The leapfrog integrator and the energy that it nearly keeps.
#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>

#include "model/density.h"
#include "samplers/gradient/pool.h"
#include "samplers/metric.h"
#include "support/random.h"

namespace mixwell {

// Force and momentum are in the metric's whitened coordinates.
struct PhasePoint : Point {
  Vector force;
  Vector momentum;
  double energy = 0;
};

// A circular step of this size takes a standard normal to an independent point.
inline constexpr double kQuarterTurn = std::numbers::pi / 2;

// One step: a kick of the momentum, a drift of the position, and the same kick again. Any two
// lengths for them keep volume and are reversible. The textbook's are exact where there is no
// force. The circular ones are exact for a standard normal, which they turn by an angle of `size`,
// so their error comes only from what the metric has not explained.
struct Leap {
  Leap(double step, bool is_circular)
      : size(step),
        circular(is_circular),
        drift(circular ? std::sin(size) : size),
        kick(circular ? std::tan(size / 2) : size / 2) {}

  Leap reversed() const {
    Leap back = *this;
    back.size = -size;
    back.drift = -drift;
    back.kick = -kick;
    return back;
  }

  double size;
  bool circular;
  double drift;
  double kick;
};

class Hamiltonian {
 public:
  using State = Pool<PhasePoint>::Ref;

  explicit Hamiltonian(std::size_t dimension);

  // The point with a fresh momentum. The metric must last as long as the trajectory.
  State launch(const Point& point, const Metric& metric, Random& random);

  // A leapfrog step is drift, then the log density at the new state, then kick. Where the density
  // is zero, the energy is +inf.
  State drift(const PhasePoint& from, const Leap& leap);
  void kick(PhasePoint& state, const Leap& leap) const;

 private:
  void update_energy(PhasePoint& state) const;

  const simd::LinearKernels& linear_ = simd::linear_kernels();
  const Metric* metric_ = nullptr;
  Pool<PhasePoint> states_;
};

}  // namespace mixwell
