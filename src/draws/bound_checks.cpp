// The warning for draws that pile up against a bound.
#include <algorithm>
#include <cmath>
#include <vector>

#include "draws/checks.h"
#include "support/text.h"

namespace mixwell {
namespace {

constexpr std::size_t kFewestDraws = 200;

// Scales, probabilities and correlations end at these by nature, and draws may rightly gather
// there.
bool is_natural(double bound, const ColumnTraits& range) {
  return bound == 0 || ((range.lower == 0 || range.lower == -1) && range.upper == 1);
}

// The median distance from the bound, as a share of the range, if the draws gather there and their
// density has not begun to fall. Otherwise NaN.
double pile_width(std::span<const double> values, double bound, const ColumnTraits& range) {
  constexpr double kNear = 0.25;  // a flat posterior has 0.5
  // The ratio of the 10% to the 50% distance is 0.15 for an exponential and 0.19 for half a normal.
  // A normal cut one sd beyond its mode has 0.28, and a density that falls to 0 has 0.3 or more.
  constexpr double kSteep = 0.25;
  std::vector<double> distances;
  for (const double value : values) {
    const double distance = std::abs(value / 2 - bound / 2) / (range.upper / 2 - range.lower / 2);
    if (distance < kNear) distances.push_back(distance);
  }
  if (distances.size() <= values.size() / 2) return NAN;
  const auto median = distances.begin() + std::ssize(values) / 2;
  const auto tenth = distances.begin() + std::ssize(values) / 10;
  std::nth_element(distances.begin(), median, distances.end());
  std::nth_element(distances.begin(), tenth, median);
  return *tenth < kSteep * *median ? *median : NAN;
}

}  // namespace

void check_bounds(const Draws& draws, std::vector<Warning>& warnings) {
  if (draws.count * draws.chains < kFewestDraws) return;
  Offenders piles;
  double worst_bound = 0;
  for (std::size_t column = 0; column < draws.columns->size(); ++column) {
    const ColumnTraits& range = draws.columns->traits()[column];
    if (!range.is_bounded()) continue;
    for (const double bound : {range.lower, range.upper}) {
      const double width =
          is_natural(bound, range) ? NAN : pile_width(draws.column(column), bound, range);
      if (std::isnan(width)) continue;
      piles.add(column, -width);
      if (piles.worst == column) worst_bound = bound;
    }
  }
  if (piles.count == 0) return;
  const std::string& name = draws.columns->name(piles.worst);
  const bool upper = worst_bound == draws.columns->traits()[piles.worst].upper;
  warnings.push_back(
      {MW_WARNING_BOUND, name,
       concat(
           "The draws of ", name, piles.others("variable"), " pile up against its ",
           upper ? "upper" : "lower", " bound of ", worst_bound,
           ", with half of them in the nearest ", Rounded{-100 * piles.severity, 2},
           "% of its range. The data favour values beyond it, so the bound decides the estimate. "
           "Unless those values are impossible, widen the bound or use a soft prior in its "
           "place.")});
}

}  // namespace mixwell
