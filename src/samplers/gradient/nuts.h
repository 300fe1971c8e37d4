// The No-U-Turn kernel.
#pragma once

#include <cstdint>
#include <optional>

#include "samplers/gradient/hamiltonian.h"
#include "samplers/gradient/tree.h"
#include "samplers/port.h"
#include "samplers/transition.h"
#include "support/task.h"

namespace mixwell {

// A span turns back when the sum of its momenta points against the momentum at either end.
class UTurnRule {
 public:
  using State = Hamiltonian::State;
  using Sum = Pool<Vector>::Ref;

  explicit UTurnRule(std::size_t dimension) : sums_(Vector(dimension)) {}

  std::optional<Sum> join(const Span<State, Sum>& first, const Span<State, Sum>& second);

 private:
  const simd::LinearKernels& linear_ = simd::linear_kernels();
  Pool<Vector> sums_;
};

class Nuts {
 public:
  Nuts(Hamiltonian& hamiltonian, std::size_t dimension)
      : hamiltonian_(hamiltonian), rule_(dimension), tree_(rule_) {}

  Task<Transition> transition(Point& current, const Metric& metric, Leap forwards,
                              std::uint32_t max_depth, Port& port, Random& random);

 private:
  Hamiltonian& hamiltonian_;
  UTurnRule rule_;
  Tree<UTurnRule> tree_;
};

}  // namespace mixwell
