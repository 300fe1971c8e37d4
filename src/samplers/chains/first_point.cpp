#include "samplers/chains/first_point.h"

#include <algorithm>
#include <cmath>

#include "support/error.h"

namespace mixwell {
namespace {

constexpr int kPlainTries = 20;
constexpr int kTries = 1000;

bool has_gaps(const Vector& position) {
  return std::any_of(position.begin(), position.end(), [](double u) { return std::isnan(u); });
}

// Anywhere at first. Later tries keep to one end or to 0, within a reach that may be nothing, since
// a range is often far wider than the values that the data allow.
double random_integer(const Range& range, int tries, Random& random) {
  double lowest = range.lower;
  double highest = range.upper;
  if (tries >= kPlainTries && tries % 4 != 0) {
    const double anchors[] = {lowest, highest, std::clamp(0.0, lowest, highest)};
    const double anchor = anchors[tries % 4 - 1];
    const double reach = std::floor(std::pow(highest - lowest + 1, (tries / 4 % 11) / 11.0)) - 1;
    lowest = std::max(lowest, anchor - reach);
    highest = std::min(highest, anchor + reach);
  }
  return lowest + std::floor((highest - lowest + 1) * random.uniform());
}

// After the plain tries the radius varies too, over ever more powers of ten.
void fill_gaps(Vector& position, const ParameterSpace& space, double radius, int tries,
               Random& random) {
  constexpr double kWidestBounded = 15;  // farther out, a bounded value is all but on its bound
  double bounded_radius = radius;
  if (tries >= kPlainTries) {
    const double decades = std::min(9.0, 1 + static_cast<double>(tries) / 50);
    radius *= std::pow(10.0, (decades + 2) * random.uniform() - 2);
    bounded_radius = std::min(radius, kWidestBounded);
  }
  // Many coordinates that must all be positive would never be so by chance.
  const bool positive = tries >= kPlainTries && tries % 3 == 0;
  for (std::size_t i = 0; i < position.size(); ++i) {
    if (!std::isnan(position[i])) continue;
    if (const std::optional<Range> range = space.integer_range(i)) {
      position[i] = random_integer(*range, tries, random);
      continue;
    }
    const double share = positive ? random.uniform() : 2 * random.uniform() - 1;
    position[i] = share * (space.is_unbounded(i) ? radius : bounded_radius);
  }
}

}  // namespace

Task<FirstPoint> find_first_point(const ParameterSpace& space, const Settings& settings,
                                  const StartingValues& known, Port& port, Random& random) {
  FirstPoint first;
  if (settings.uses_gradient()) first.point.gradient.resize(space.dimension());
  Evaluation example;
  for (int tries = 0; tries < kTries; ++tries) {
    const bool preferred = tries < (has_gaps(known.preferred) ? kPlainTries : 1);
    first.point.position = preferred ? known.preferred : known.required;
    first.random = has_gaps(first.point.position);
    fill_gaps(first.point.position, space, settings.init_radius, tries, random);
    if (settings.sweeps() && known.any_given()) {
      Density& density = port.density();
      density.keep_exact(first.point, known.declared_at(first.point.position, density));
    }
    // A sampler on the declared values may be there for whole numbers, which a transform would
    // round.
    const bool exact = settings.coordinates() == Coordinates::kDeclared && known.any_given();
    Point declared;
    if (exact) declared.position = known.declared_at(first.point.position, port.density());
    Point& point = exact ? declared : first.point;
    const Coordinates coordinates = exact ? Coordinates::kDeclared : Coordinates::kUnconstrained;
    const Outcome outcome = co_await port.evaluate(point, coordinates);
    if (outcome == Outcome::kFinite) co_return first;

    if (!has_gaps(known.required)) {
      fail(MW_ERROR_START,
           "The chain cannot start from the given values: ", port.density().describe_outcome(),
           ".");
    }
    if (tries == kPlainTries - 1) example = port.density().last_evaluation();
  }
  fail(MW_ERROR_START, "None of ", kTries,
       " random starting points has a finite log density; for one, ",
       port.density().describe(example),
       ". Check the model and its data, declare the bounds that it needs, or give ",
       "starting values.");
}

}  // namespace mixwell
