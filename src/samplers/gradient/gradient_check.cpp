#include "samplers/gradient/gradient_check.h"

#include <cmath>
#include <utility>
#include <vector>

#include "support/text.h"

namespace mixwell {
namespace {

// By how much the gradient misses the slope along `direction` in the coordinates from first to end.
// A wrong gradient misses by the same amount however long the step; noise, kinks and curvature do
// not.
Task<std::optional<double>> steady_miss(const Point& at, const Vector& direction, std::size_t first,
                                        std::size_t end, Port& port) {
  constexpr int kSteps = 14;
  constexpr int kAgreementsNeeded = 3;
  constexpr double kHarmlessMiss = 0.01;  // in log density for each scale moved
  constexpr double kHarmlessShare = 1e-6;
  constexpr double kRounding = 1e-13;

  Point moved = at;
  double previous = 0;
  int agreements = 0;
  double length = 0.3;
  for (int step = 0; step < kSteps; ++step, length /= 2.5) {
    // Simpson's rule integrates the gradient from one side to the other, exactly for a normal.
    double miss = 0;
    double slopes = 0;
    for (int side = -1; side <= 1; side += 2) {
      for (std::size_t i = first; i < end; ++i) {
        moved.position[i] = at.position[i] + side * length * direction[i];
      }
      co_await port.evaluate(moved);
      miss += side * moved.lp / (2 * length);
      for (std::size_t i = first; i < end; ++i) {
        // The step as it was rounded, which may be far from the one that was meant.
        const double taken = (moved.position[i] - at.position[i]) * side / length;
        miss -= taken * (moved.gradient[i] + 2 * at.gradient[i]) / 6;
        slopes += std::abs(taken * at.gradient[i]) / 2;
      }
    }
    if (std::abs(miss) <
        kHarmlessMiss + kHarmlessShare * slopes + kRounding * std::abs(at.lp) / length)
      break;
    const bool agrees = std::isfinite(miss) && std::abs(miss - previous) < 0.1 * std::abs(miss);
    agreements = agrees ? agreements + 1 : 0;
    if (agreements == kAgreementsNeeded) co_return miss;
    previous = miss;
  }
  co_return std::nullopt;
}

}  // namespace

Vector checkable_scales(const ParameterSpace& space, const Point& point, Vector scales) {
  for (std::size_t i = 0; i < scales.size(); ++i) {
    if (std::abs(point.position[i]) > 20 && !space.is_unbounded(i)) scales[i] = 0;
  }
  return scales;
}

Task<std::optional<GradientMismatch>> check_gradient(const Point& start, const Vector& scales,
                                                     Port& port, Random& random) {
  // Random sizes keep two faults from cancelling.
  Vector direction = scales;
  for (double& component : direction)
    component *= (random.chance(0.5) ? 1 : -1) * (0.5 + random.uniform());

  // At a mode, even a gradient of the wrong sign is right.
  Point at = start;
  for (std::size_t i = 0; i < direction.size(); ++i) at.position[i] += 0.3 * direction[i];
  const Outcome outcome = co_await port.evaluate(at);
  if (outcome != Outcome::kFinite) at = start;

  std::vector<std::pair<std::size_t, std::size_t>> suspects;
  suspects.emplace_back(0, direction.size());
  while (!suspects.empty()) {
    const std::size_t first = suspects.back().first;
    const std::size_t end = suspects.back().second;
    suspects.pop_back();
    const std::optional<double> miss = co_await steady_miss(at, direction, first, end, port);
    if (!miss) continue;
    if (end - first == 1) {
      const double supplied = at.gradient[first];
      co_return GradientMismatch{first, supplied, supplied + *miss / direction[first]};
    }
    const std::size_t middle = (first + end) / 2;
    suspects.emplace_back(middle, end);
    suspects.emplace_back(first, middle);
  }
  co_return std::nullopt;
}

Warning gradient_warning(const ParameterSpace& space, const GradientMismatch& mismatch,
                         std::string_view place, std::string_view harm) {
  const std::string name = space.coordinate_name(mismatch.coordinate);
  return {MW_WARNING_GRADIENT, name,
          concat("The gradient looks wrong for ", name, ": at ", place, " it comes to ",
                 Rounded{mismatch.supplied, 5}, ", but differences give ",
                 Rounded{mismatch.by_differences, 5}, " (on the unconstrained scale). ", harm,
                 ". Mend the gradient, which is with respect to the declared values ",
                 "and has no Jacobian, or leave out MW_HAS_GRADIENT.")};
}

}  // namespace mixwell
