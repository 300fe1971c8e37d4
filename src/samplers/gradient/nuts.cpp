#include "samplers/gradient/nuts.h"

#include <algorithm>
#include <cmath>

#include "samplers/gradient/refinement.h"

namespace mixwell {

std::optional<UTurnRule::Sum> UTurnRule::join(const Span<State, Sum>& first,
                                              const Span<State, Sum>& second) {
  const std::size_t n = first.near->momentum.size();
  const double* start = first.near->momentum.data();
  const double* before_gap = first.far->momentum.data();
  const double* after_gap = second.near->momentum.data();
  const double* end = second.far->momentum.data();
  const double* first_sum = first.depth == 0 ? start : first.sum->data();
  const double* second_sum = second.depth == 0 ? end : second.sum->data();

  if (!linear_.both_ahead(first_sum, second_sum, start, end, n)) return std::nullopt;
  // Each half with one state of the other: on a normal, the whole can miss a full revolution.
  if (first.depth > 0 && !(linear_.both_ahead(first_sum, after_gap, start, after_gap, n) &&
                           linear_.both_ahead(before_gap, second_sum, before_gap, end, n))) {
    return std::nullopt;
  }
  Sum sum = sums_.take();
  linear_.add_scaled(sum->data(), first_sum, 1, second_sum, n);
  return sum;
}

Task<Transition> Nuts::transition(Point& current, const Metric& metric, Leap forwards,
                                  std::uint32_t max_depth, Port& port, Random& random) {
  // Keeps sums of weights finite. A chain at equilibrium meets it with probability e^-600.
  constexpr double kLargestLogWeight = 600;

  Transition result{.step_size = forwards.size};
  const Hamiltonian::State origin = hamiltonian_.launch(current, metric, random);
  tree_.start(origin, max_depth, random);
  const Leap backwards = forwards.reversed();
  double steps = 0;
  while (tree_.growing()) {
    const Leap& leap = tree_.direction() > 0 ? forwards : backwards;
    Hamiltonian::State leaf = hamiltonian_.drift(*tree_.tip(), leap);
    const Outcome outcome = co_await port.evaluate(*leaf);
    hamiltonian_.kick(*leaf, leap);
    ++result.leapfrogs;
    steps += 1;
    const bool refined = needs_refining(*tree_.tip(), *leaf, leap);
    if (refined) leaf = co_await refine(hamiltonian_, tree_.tip(), leap, port, result);
    if (!leaf) break;

    const double error = leaf->energy - origin->energy;
    result.note_energy_error(error, outcome);
    if (result.divergent) break;
    const double weight = std::exp(std::min(-error, kLargestLogWeight));
    // The step size is tuned on this, and must not come to rely on refinement.
    if (!refined) result.accept_stat += std::min(weight, 1.0);
    tree_.add(leaf, weight, random);
  }
  result.accept_stat /= steps;
  result.accepted = tree_.chosen() != origin;
  result.depth = tree_.depth();
  result.energy = tree_.chosen()->energy;
  std::swap<Point>(current, *tree_.chosen());
  co_return result;
}

}  // namespace mixwell
