// The warning for draws that pile up against a bound.
#include "draws/bound_checks.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "support/text.h"

namespace mixwell {
namespace {

constexpr std::size_t kFewestDraws = 200;

// Scales, probabilities and correlations end at 0, 1 or -1 by nature, and draws may rightly gather
// there, or at a bound that guards such a limit and is much nearer to it than the draws are.
bool is_natural(double bound, const ColumnTraits& range, const Pile& pile) {
  constexpr double kGuard = 0.25;  // of the median distance
  constexpr double kLoose = 0.1;   // for the other end of the range
  const double slack = 2 * kGuard * pile.median * (range.upper / 2 - range.lower / 2);
  const bool unit_range = std::abs(range.upper - 1) <= kLoose &&
                          std::min(std::abs(range.lower), std::abs(range.lower + 1)) <= kLoose;
  return std::abs(bound) <= slack || (unit_range && std::abs(std::abs(bound) - 1) <= slack);
}

// Whether the density has not begun to fall at the bound.
bool is_steep(const Pile& pile) {
  // The ratio is 0.15 for an exponential and 0.19 for half a normal. A normal cut one sd beyond its
  // mode has 0.28, and a density that falls to 0 has 0.3 or more.
  constexpr double kSteep = 0.25;
  return pile.tenth < kSteep * pile.median;
}

// Integers with few values are categories, and counts and indices start at 1 as often as at 0.
bool may_cut_off(double bound, const ColumnTraits& range) {
  constexpr double kMostCategories = 16;
  if (range.role != ColumnTraits::Role::kInteger) return range.is_bounded();
  return range.upper - range.lower >= kMostCategories && bound != 1;
}

}  // namespace

std::optional<Pile> pile_at(double bound, std::span<const double> values,
                            const ColumnTraits& range) {
  constexpr double kNear = 0.25;  // a flat posterior has 0.5
  std::vector<double> distances;
  for (const double value : values) {
    const double distance = std::abs(value / 2 - bound / 2) / (range.upper / 2 - range.lower / 2);
    if (distance < kNear) distances.push_back(distance);
  }
  if (distances.size() <= values.size() / 2) return std::nullopt;
  const auto median = distances.begin() + std::ssize(values) / 2;
  const auto tenth = distances.begin() + std::ssize(values) / 10;
  std::nth_element(distances.begin(), median, distances.end());
  std::nth_element(distances.begin(), tenth, median);
  const bool whole = range.role == ColumnTraits::Role::kInteger;
  return Pile{*tenth, std::max(*median, whole ? 1 / (range.upper - range.lower) : 0)};
}

Warning bound_warning(const Columns& columns, const Offenders& piles, double worst_bound) {
  const std::string& name = columns.name(piles.worst);
  const bool upper = worst_bound == columns.traits()[piles.worst].upper;
  return {MW_WARNING_BOUND, name,
          concat("The draws of ", name, piles.others("variable"), " pile up against its ",
                 upper ? "upper" : "lower", " bound of ", worst_bound,
                 ", with half of them in the nearest ", Rounded{-100 * piles.severity, 2},
                 "% of its range. The data favour values beyond it, so the bound decides the "
                 "estimate. Unless those values are impossible, widen the bound or use a soft "
                 "prior in its place.")};
}

void check_bounds(const Draws& draws, std::vector<Warning>& warnings) {
  if (draws.count * draws.chains < kFewestDraws) return;
  Offenders piles;
  double worst_bound = 0;
  for (std::size_t column = 0; column < draws.columns->size(); ++column) {
    const ColumnTraits& range = draws.columns->traits()[column];
    for (const double bound : {range.lower, range.upper}) {
      if (!may_cut_off(bound, range)) continue;
      const std::optional<Pile> pile = pile_at(bound, draws.column(column), range);
      if (!pile || !is_steep(*pile) || is_natural(bound, range, *pile)) continue;
      piles.add(column, -pile->median);
      if (piles.worst == column) worst_bound = bound;
    }
  }
  if (piles.count > 0) warnings.push_back(bound_warning(*draws.columns, piles, worst_bound));
}

}  // namespace mixwell
