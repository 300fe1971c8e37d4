// The leapfrog integrator and the energy that it nearly keeps.
#pragma once

#include <cstddef>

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

class Hamiltonian {
 public:
  using State = Pool<PhasePoint>::Ref;

  explicit Hamiltonian(std::size_t dimension);

  // The point with a fresh momentum. The metric must last as long as the trajectory.
  State launch(const Point& point, const Metric& metric, Random& random);

  // A leapfrog step is drift, then the log density at the new state, then kick. Where the density
  // is zero, the energy is +inf.
  State drift(const PhasePoint& from, double step);
  void kick(PhasePoint& state, double step) const;

 private:
  void update_energy(PhasePoint& state) const;

  const simd::LinearKernels& linear_ = simd::linear_kernels();
  const Metric* metric_ = nullptr;
  Pool<PhasePoint> states_;
};

}  // namespace mixwell
