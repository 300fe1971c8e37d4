#include "direct/survey.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "direct/grid.h"
#include "draws/weights.h"
#include "support/error.h"

namespace mixwell::direct {
namespace {

constexpr int kMostDetail = 2;
constexpr std::size_t kMostClimbs = 256;

// For ranking points. Where a density is not finite, the pieces find out why.
double height(const Point& point) { return std::isfinite(point.value) ? point.value : -kInfinity; }

bool is_positive(const Point& point) { return std::isfinite(point.value); }

void merge(Points& points, Points more) {
  std::ranges::sort(more, {}, &Point::x);
  const auto added = points.insert(points.end(), more.begin(), more.end());
  std::ranges::inplace_merge(points, added, {}, &Point::x);
  points.erase(std::ranges::unique(points, {}, &Point::x).begin(), points.end());
}

// A point that is at least as high as one on each side.
struct Bracket {
  Point left, top, right;

  bool is_steep() const {
    const auto drops = [&](const Point& side, Interval gap) {
      return height(top) - height(side) > 1 && gap.surrounds(gap.middle());
    };
    return drops(left, {left.x, top.x}) || drops(right, {top.x, right.x});
  }
};

// A peak may be far narrower and higher than the grid shows. Halves the gaps around each until it
// looks flat.
void climb(Points& points, Source& density) {
  std::vector<Bracket> brackets;
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    const Bracket bracket{points[i - 1], points[i], points[i + 1]};
    if (height(bracket.top) > height(bracket.left) &&
        height(bracket.top) >= height(bracket.right) && bracket.is_steep()) {
      brackets.push_back(bracket);
    }
  }
  std::ranges::stable_sort(brackets, std::greater(), [](const Bracket& b) { return b.top.value; });
  brackets.resize(std::min(brackets.size(), kMostClimbs));

  Points visited;
  while (!brackets.empty()) {
    std::vector<double> x;
    for (const auto& [left, top, right] : brackets) {
      x.push_back(Interval{left.x, top.x}.middle());
      x.push_back(Interval{top.x, right.x}.middle());
    }
    const Points halves = density.evaluate(x);
    visited.insert(visited.end(), halves.begin(), halves.end());
    for (std::size_t i = 0; i < brackets.size(); ++i) {
      const auto [left, top, right] = brackets[i];
      const Point before = halves[2 * i];
      const Point after = halves[2 * i + 1];
      if (height(before) > std::max(height(top), height(after))) {
        brackets[i] = {left, before, top};
      } else {
        brackets[i] =
            height(after) > height(top) ? Bracket{top, after, right} : Bracket{before, top, after};
      }
    }
    std::erase_if(brackets, [](const Bracket& bracket) { return !bracket.is_steep(); });
  }
  merge(points, std::move(visited));
}

// At an end, the point stands in for the neighbour that it lacks.
std::array<Point, 2> neighbours(const Points& points, std::size_t i) {
  return {points[i > 0 ? i - 1 : i], points[std::min(i + 1, points.size() - 1)]};
}

// Other modes are often near the highest, on its scale and not on that of its distance from 0.
void look_around_peak(Points& points, Source& density, Interval support) {
  const auto peak = std::ranges::max_element(points, {}, height);
  const auto [left, right] = neighbours(points, static_cast<std::size_t>(peak - points.begin()));
  merge(points, density.evaluate(grid_around(peak->x, right.x - left.x, support)));
}

// Stores a rough share of the mass for each point. The total errs on the low side.
double rough_log_total(const Points& points, std::vector<double>& shares) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double before = i > 0 ? points[i].x - points[i - 1].x : kInfinity;
    const double after = i + 1 < points.size() ? points[i + 1].x - points[i].x : kInfinity;
    shares.push_back(height(points[i]) + std::log(std::min(before, after)));
  }
  return normalise_exp(shares, shares);
}

// A tail must have faded before the grid ends, or overflow in the density's formula ends it.
template <class Inwards>
void require_faded(const Inwards& first, const Inwards& last, Source& density, double bound,
                   double log_total) {
  const auto has_mass = [](const Point& point) { return point.value > -kInfinity; };
  const Inwards found = std::find_if(first, last, has_mass);
  Point outermost = *found;
  if (std::isfinite(bound) || outermost.x * std::copysign(1.0, bound) < kFar) return;
  if (found != first) {  // the grid is coarse out here
    for (const Point& point : density.evaluate(even_grid(found->x, found[-1].x, 256))) {
      if (has_mass(point)) outermost = point;
    }
  }
  if (outermost.value + std::log(std::abs(outermost.x)) - log_total > std::log(1e-12)) {
    fail(
        MW_ERROR_IMPROPER,
        "The density is not integrable, or its tail is too heavy for doubles: it has not faded by ",
        Rounded{outermost.x}, ". Give it a finite bound there.");
  }
}

// Leaves out the points near which there is next to no mass. The interval has a margin, so that a
// density that turns NaN just where it ends is still caught.
Survey trimmed(const Points& points, Interval support, double median, double log_total) {
  Survey survey{support, {}, log_total};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [left, right] = neighbours(points, i);
    const double highest = std::max({height(left), height(points[i]), height(right)});
    if (highest + std::log(right.x - left.x) - log_total < std::log(1e-16)) continue;
    if (survey.points.empty() && (i > 0 || std::isinf(support.lower))) {
      survey.interval.lower = std::max(support.lower, left.x - (median - left.x) / 10);
    }
    const bool at_bound = i + 1 == points.size() && std::isfinite(support.upper);
    survey.interval.upper =
        at_bound ? support.upper : std::min(support.upper, right.x + (right.x - median) / 10);
    survey.points.push_back(points[i]);
  }
  return survey;
}

}  // namespace

std::optional<Survey> survey_density(Source& density, Interval support) {
  Points points;
  for (int detail = 0; std::ranges::none_of(points, is_positive); ++detail) {
    if (detail > kMostDetail) return std::nullopt;
    points = density.evaluate(survey_grid(support, detail));
  }
  climb(points, density);
  look_around_peak(points, density, support);
  climb(points, density);

  std::vector<double> shares;
  const double log_total = rough_log_total(points, shares);
  require_faded(points.begin(), points.end(), density, support.lower, log_total);
  require_faded(points.rbegin(), points.rend(), density, support.upper, log_total);
  if (std::abs(log_total) > 1e12) {
    fail(MW_ERROR_DENSITY, "The log density is about ", Rounded{log_total},
         " at its highest, where rounding hides its shape. Leave out its large constant.");
  }
  std::partial_sum(shares.begin(), shares.end(), shares.begin());
  const auto median = std::ranges::lower_bound(shares, 0.5) - shares.begin();
  return trimmed(points, support, points[static_cast<std::size_t>(median)].x, log_total);
}

}  // namespace mixwell::direct
