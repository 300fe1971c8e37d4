#include <algorithm>
#include <cmath>
#include <iterator>

#include "direct/grid.h"
#include "direct/sources.h"
#include "support/error.h"

namespace mixwell::direct {
namespace {

constexpr double kTolerance = 2e-11;

class Cdf final : public Source {
 public:
  Cdf(const Curve& curve, Interval support) : curve_(curve), support_(support) {
    const auto at_bound = [&](double bound, double limit) -> Point {
      const Point point{bound, std::isinf(bound) ? limit : curve.at(bound)};
      require_probability(point);
      return point;
    };
    low_ = at_bound(support.lower, 0);
    high_ = at_bound(support.upper, 1);
    rounding_ = 8 * kEpsilon * std::abs(high_.value);
    slack_ = rounding_ + kTolerance * std::abs(high_.value - low_.value);
  }

  Points evaluate(std::span<const double> x) override {
    const std::vector<double> values = curve_(x);
    Points points(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) points[i] = {x[i], values[i]};
    return points;
  }

  void fit(Piece& piece, std::span<const Point> nodes, std::span<const Point> checks) override {
    require_rising(nodes);
    const double mass = nodes.back().value - nodes.front().value;
    if (mass > 0) piece.log_mass = std::log(mass);
    auto [cdf, error] = Interpolation(nodes, checks);
    piece.log_error = std::log(std::max(error - rounding_, 0.0));
    if (!std::isnan(piece.split) && cdf.normalise() > 0) piece.shape = cdf;
  }

  // From the last point at which nothing has happened to the first at which all has.
  Survey survey() {
    Points points = evaluate(survey_grid(support_));
    if (std::isfinite(low_.x)) points.insert(points.begin(), low_);
    if (std::isfinite(high_.x)) points.push_back(high_);
    Points plausible;
    std::ranges::copy_if(points, std::back_inserter(plausible), [](const Point& point) {
      return std::abs(point.x) < kFar && !std::isnan(point.value);
    });
    require_rising(plausible);
    require_mass();

    const auto is_low = [&](const Point& point) { return point.value <= low_.value + slack_; };
    const auto is_high = [&](const Point& point) { return point.value >= high_.value - slack_; };
    const auto start = std::ranges::find_if(points, is_low);
    if (start == points.end()) fail_to_reach(0, plausible.empty() ? points[0] : plausible.front());
    const auto last = std::find_if(start, points.end(), is_high);
    if (last == points.end()) fail_to_reach(1, plausible.empty() ? points[0] : plausible.back());
    const auto first = std::find_if(std::reverse_iterator(last), points.rend(), is_low).base() - 1;
    require_rising({first, last + 1});
    return {{first->x, last->x}, {first, last + 1}};
  }

 private:
  static void require_probability(const Point& point) {
    if (std::abs(point.value - 0.5) <= 0.5 + kTolerance) return;
    fail(MW_ERROR_DENSITY, "The CDF is ", std::isnan(point.value) ? "NaN" : concat(point.value),
         " at ", point.x,
         ". It must lie from 0 to 1: mend it, or give bounds within which it does.");
  }

  void require_rising(std::span<const Point> points) const {
    const Point* highest = points.data();
    for (const Point& point : points) {
      require_probability(point);
      if (point.value < highest->value - slack_) {
        fail(MW_ERROR_DENSITY, "The CDF falls from ", highest->value, " at ", highest->x, " to ",
             point.value, " at ", point.x,
             ". A CDF never falls: check that it is not a density or an upper tail.");
      }
      if (point.value >= highest->value) highest = &point;
    }
  }

  void require_mass() const {
    if (high_.value - low_.value > 1e5 * rounding_) return;
    fail(MW_ERROR_DENSITY, "The CDF rises only by ", Rounded{high_.value - low_.value}, " from ",
         low_.x, " to ", high_.x,
         ", too little to tell from rounding. Far in a tail, give the log density instead.");
  }

  [[noreturn]] static void fail_to_reach(int limit, const Point& outermost) {
    require_probability(outermost);
    fail(MW_ERROR_IMPROPER, "The CDF does not reach ", limit, ": it is ", outermost.value, " at ",
         Rounded{outermost.x}, ". Normalise it, or give a finite bound.");
  }

  Curve curve_;
  Interval support_;
  Point low_{};
  Point high_{};
  double rounding_ = 0;  // of a value
  double slack_ = 0;     // the same, plus a probability too small to matter
};

}  // namespace

Table tabulate_cdf(const Curve& curve, Interval support) {
  Cdf cdf(curve, support);
  return {cdf, cdf.survey(), kTolerance, curve.name};
}

}  // namespace mixwell::direct
