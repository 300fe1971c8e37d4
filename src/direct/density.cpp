#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <optional>

#include "direct/grid.h"
#include "direct/sources.h"
#include "direct/survey.h"
#include "support/error.h"

namespace mixwell::direct {
namespace {

// Errors add up over the pieces, so each may have a share of its own mass and a sliver of the
// total.
constexpr double kOwnTolerance = 2e-11;
constexpr double kTotalTolerance = 1e-13;

// A pole, a bound, or a point such as that of 0 / 0. Pieces end there, and do not use the value.
bool is_singular(const Point& point) { return !(point.value < kInfinity); }

Points joined(std::span<const Point> nodes, std::span<const Point> checks) {
  Points all(nodes.size() + checks.size());
  std::ranges::merge(nodes, checks, all.begin(), {}, &Point::x, &Point::x);
  all.erase(std::ranges::unique(all, {}, &Point::x).begin(), all.end());
  return all;
}

Points exponentials(std::span<const Point> logs, double log_unit) {
  Points points(logs.begin(), logs.end());
  for (Point& point : points) point.value = std::exp(point.value - log_unit);
  return points;
}

// `mass` and `error` are in this unit, whose own rounding is in every value.
void weigh(Piece& piece, double mass, double error, double log_unit) {
  mass = mass > 0 ? mass : 0;
  const double allowed = (kOwnTolerance + 8 * kEpsilon * std::abs(log_unit)) * mass;
  piece.log_mass = log_unit + std::log(mass);
  piece.log_error = error <= allowed ? -kInfinity : log_unit + std::log(error);
}

void fit_polynomial(Piece& piece, std::span<const Point> nodes, std::span<const Point> checks,
                    double highest) {
  const Points values = exponentials(nodes, highest);
  auto [density, error] = Interpolation(values, exponentials(checks, highest));
  if (std::isnan(piece.split)) error = std::abs(values.back().value - values.front().value) / 2;
  Polynomial cdf = density.integral();
  weigh(piece, cdf.normalise() / 2, error, highest + std::log(piece.interval.width()));
  piece.shape = cdf;
}

// This also gives the mass that lies closer to a pole than any double: 1% of beta(0.1, 0.1).
void fit_power_law(Piece& piece, Points points, bool from_lower) {
  const double end = from_lower ? piece.interval.lower : piece.interval.upper;
  const double width = piece.interval.width();
  if (width < std::max(2048 * kEpsilon * std::abs(end), 10 * kNearest)) piece.split = kNan;

  // On log scales, the density times the distance from the end is a straight line.
  if (!from_lower) std::ranges::reverse(points);
  points.erase(points.begin());
  for (Point& point : points) {
    point.x = std::log(std::abs(point.x - end)) - std::log(width);
    point.value += point.x;
  }
  const Point far = points.back();
  const Point middle = *std::ranges::lower_bound(points, std::log(0.4), {}, &Point::x);
  const double slope = (middle.value - far.value) / middle.x;
  const double exponent = std::isfinite(slope) ? slope : 1;
  piece.shape = PowerLaw{from_lower, exponent};
  if (exponent < 1e-6) return;

  const double highest = std::ranges::max(points, {}, &Point::value).value;
  double error = 0;
  for (const Point& point : points) {
    error = std::max(error, std::abs(std::exp(point.value - highest) -
                                     std::exp(far.value + exponent * point.x - highest)));
  }
  weigh(piece, std::exp(far.value - highest) / exponent, error / std::min(exponent * exponent, 1.0),
        highest + std::log(width));
}

class Density final : public Source {
 public:
  Density(const Curve& curve, bool is_log, Interval support)
      : curve_(curve), is_log_(is_log), support_(support) {}

  Points evaluate(std::span<const double> x) override {
    const auto is_inside = [&](double point) { return support_.surrounds(point); };
    std::vector<double> inner;
    std::ranges::copy_if(x, std::back_inserter(inner), is_inside);
    std::vector<double> values = curve_(inner);
    if (!is_log_) take_logs(inner, values);
    Points points;
    points.reserve(x.size());
    auto value = values.begin();
    for (const double point : x) points.push_back({point, is_inside(point) ? *value++ : kNan});
    return points;
  }

  void fit(Piece& piece, std::span<const Point> nodes, std::span<const Point> checks) override {
    const Points all = joined(nodes, checks);
    const auto run = std::ranges::adjacent_find(
        all, [](const Point& a, const Point& b) { return is_singular(a) && is_singular(b); });
    if (run != all.end()) fail_at(support_.surrounds(run[1].x) ? run[1].x : run[0].x);

    const auto inner = std::find_if(all.begin() + 1, all.end() - 1, is_singular);
    if (inner != all.end() - 1) {
      piece.split = inner->x;
      return;
    }
    const bool from_lower = is_singular(all.front());
    const bool from_upper = is_singular(all.back());
    if (from_lower && from_upper) return;
    double highest = -kInfinity;
    for (const Point& point : all) {
      if (!is_singular(point)) highest = std::max(highest, point.value);
    }
    if (highest == -kInfinity) {
      piece.log_error = -kInfinity;
    } else if (from_lower || from_upper) {
      fit_power_law(piece, all, from_lower);
    } else {
      fit_polynomial(piece, nodes, checks, highest);
    }
  }

  [[noreturn]] void fail_without_mass() {
    const Points points = evaluate(survey_grid(support_));
    if (const Point& typical = points[points.size() * 3 / 4]; is_singular(typical)) {
      fail_at(typical.x);
    }
    fail(MW_ERROR_DENSITY, "The density is zero everywhere that it was tried, from ",
         support_.lower, " to ", support_.upper, ". If its mass is narrow, give bounds close to it",
         is_log_ ? "." : ", or give its logarithm, which does not underflow.");
  }

 private:
  // A value that may be 0 but for rounding becomes singular, and is an error if it has company.
  void take_logs(std::span<const double> x, std::span<double> values) {
    for (const double value : values) {
      if (std::isfinite(value)) largest_ = std::max(largest_, value);
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i] < -1e-12 * largest_ && std::abs(x[i]) < kFar) fail_at(x[i]);
      values[i] = std::log(values[i]);
    }
  }

  [[noreturn]] void fail_at(double x) const {
    const double value = curve_.at(x);
    if (value == kInfinity) {
      fail(MW_ERROR_IMPROPER, "The ", curve_.name, " is infinite at and near ", x,
           ", so it is not integrable.", is_log_ ? "" : " If it overflows, give its logarithm.");
    }
    fail(MW_ERROR_DENSITY, "The ", curve_.name, " is ",
         std::isnan(value) ? "NaN" : concat("negative (", Rounded{value}, ")"), " at ", x,
         ". Give bounds that leave that out, or return ", is_log_ ? "-inf" : "0", " there.");
  }

  Curve curve_;
  bool is_log_;
  Interval support_;
  double largest_ = 0;
};

// Tiny values are rounded to multiples of the smallest double, which may shift that much mass
// everywhere: at a low peak, or along a far tail.
void require_digits(const Survey& survey) {
  const double log_rounding =
      std::log(std::numeric_limits<double>::denorm_min()) + std::log(survey.interval.width());
  if (log_rounding - survey.log_total <= std::log(kTotalTolerance)) return;
  fail(MW_ERROR_DENSITY, "The density is so close to underflow that doubles lose its shape. ",
       "Give the log density instead.");
}

}  // namespace

Table tabulate_density(const Curve& curve, bool is_log, Interval support) {
  if (std::isfinite(support.width()) &&
      support.width() < std::max(64 * resolution(support), kNearest)) {
    fail(MW_ERROR_ARGUMENT, "There are too few doubles between ", support.lower, " and ",
         support.upper, " to describe a density. Shift the interval to 0, or rescale it.");
  }
  Density density(curve, is_log, support);
  const std::optional<Survey> survey = survey_density(density, support);
  if (!survey) density.fail_without_mass();
  if (!is_log) require_digits(*survey);
  return {density, *survey, kTotalTolerance, "density"};
}

}  // namespace mixwell::direct
