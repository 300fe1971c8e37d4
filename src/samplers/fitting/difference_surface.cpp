// The surface of a model that has no gradient. A central difference also shows how much the log
// density bends over its step, and that fits each coordinate's step to its scale.
#include <functional>

#include "samplers/fitting/surface.h"

namespace mixwell {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kLongestLength = 0.1;  // in scales, or in a bounded coordinate's units
constexpr double kSlack = 10;           // a step may be off by this factor

// The search for one coordinate's step.
struct Trial {
  std::size_t coordinate;
  double step;
  double too_short = 0;
  double too_long = kInfinity;
};

class DifferenceSurface final : public Surface {
 public:
  DifferenceSurface(const ParameterSpace& space, Evaluator& evaluator)
      : Surface(space, evaluator), scales_(space.dimension(), 1.0) {}

  Task<> find_height(Point& point) override {
    point.gradient.clear();
    return evaluate({&point, 1});
  }

  Task<bool> find_slope(Point& point) override {
    co_await take_differences(point, std::max(length_, std::cbrt(lp_noise(point.lp))));
    co_return std::ranges::all_of(point.gradient,
                                  [](double slope) { return std::isfinite(slope); });
  }

  // Over short steps, noise passes for a sharp bend. Long ones show that up.
  Task<bool> measure_scales(const Point& point, Vector& scales, Random& /*random*/) override {
    constexpr double kLength = 0.3;
    const Vector by_short_steps = scales_;
    Point copy = point;
    const std::vector<std::size_t> bent = co_await take_differences(copy, kLength);
    scales = scales_;
    co_return std::ranges::all_of(bent,
                                  [&](std::size_t i) { return scales[i] < 3 * by_short_steps[i]; });
  }

  // The bend along the sum of two axes, less that along each, is twice their cross term.
  Task<Matrix> curvature(const Point& point, const Metric& metric, double length) override {
    const std::size_t n = dimension();
    const std::vector<Vector> axes = axes_of(metric, length);
    Matrix result(n, n);
    std::vector<double*> entries;
    std::vector<Point> points;
    for (std::size_t j = 0; j < n; ++j) {
      for (std::size_t i = j; i < n; ++i) {
        Vector offset = axes[j];
        if (i != j) std::ranges::transform(offset, axes[i], offset.begin(), std::plus());
        add_opposites(points, point.position, offset, false);
        entries.push_back(&result(i, j));
      }
      if (j + 1 < n && points.size() < points_at_once(n)) continue;
      co_await evaluate(points);
      for (std::size_t k = 0; k < entries.size(); ++k) {
        *entries[k] = bend(point.lp, points[2 * k].lp, points[2 * k + 1].lp) / (length * length);
      }
      entries.clear();
      points.clear();
    }
    for (std::size_t j = 0; j < n; ++j) {
      for (std::size_t i = j + 1; i < n; ++i) {
        result(i, j) = (result(i, j) - result(i, i) - result(j, j)) / 2;
      }
    }
    co_return result;
  }

  double curvature_length(double lp) const override {
    return std::max(std::min(10 * length_, 0.5), 3 * std::pow(lp_noise(lp), 0.25));
  }

  bool coarsen() override {
    if (length_ >= kLongestLength) return false;
    length_ *= 10;
    return true;
  }

 private:
  static double bend(double centre, double ahead, double behind) {
    return (centre - ahead) + (centre - behind);
  }

  // Fills the gradient from steps of about `length` scales. Returns the coordinates in which the
  // log density was seen to bend as much as such a step should.
  Task<std::vector<std::size_t>> take_differences(Point& point, double length) {
    constexpr int kMostRounds = 12;
    point.gradient.assign(dimension(), std::nan(""));
    std::vector<Trial> open;
    open.reserve(dimension());
    std::vector<std::size_t> bent;
    for (std::size_t i = 0; i < dimension(); ++i) {
      open.push_back({i, allowed_step(point, i, length * scales_[i])});
    }
    for (int round = 0; round < kMostRounds && !open.empty(); ++round) {
      const Vector heights = co_await heights_around(point, open);
      std::size_t kept = 0;
      for (std::size_t k = 0; k < open.size(); ++k) {
        Trial& trial = open[k];
        if (!judge(trial, point, heights[2 * k], heights[2 * k + 1], length)) {
          open[kept++] = trial;
        } else if (kSlack * trial.step > length * scales_[trial.coordinate]) {
          bent.push_back(trial.coordinate);
        }
      }
      open.resize(kept);
    }
    co_return bent;
  }

  // The nearest step that the coordinate can take without rounding.
  double allowed_step(const Point& point, std::size_t i, double step) const {
    const double at = std::abs(point.position[i]);
    step = std::min(step, is_bounded(i) ? kLongestLength : kFarthestCoordinate);
    return (at + std::max({step, 1e-15 * at, 1 / kFarthestCoordinate})) - at;
  }

  // Ahead and behind, for each trial in turn.
  Task<Vector> heights_around(const Point& point, std::span<const Trial> trials) {
    Vector heights;
    const std::size_t at_once = points_at_once(dimension()) / 2;
    std::vector<Point> points(2 * std::min(at_once, trials.size()), Point{point.position, {}});
    for (std::size_t first = 0; first < trials.size(); first += at_once) {
      const auto some = trials.subspan(first, std::min(at_once, trials.size() - first));
      points.resize(2 * some.size());
      for (std::size_t k = 0; k < points.size(); ++k) {
        const Trial& trial = some[k / 2];
        points[k].position[trial.coordinate] += k % 2 == 0 ? trial.step : -trial.step;
      }
      co_await evaluate(points);
      for (std::size_t k = 0; k < points.size(); ++k) {
        const std::size_t i = some[k / 2].coordinate;
        points[k].position[i] = point.position[i];
        heights.push_back(points[k].lp);
      }
    }
    co_return heights;
  }

  // Takes the slope and the scale from a trial. Returns whether they are good, or else moves the
  // trial on to a better step.
  bool judge(Trial& trial, Point& point, double ahead, double behind, double length) {
    const std::size_t i = trial.coordinate;
    const double step = trial.step;
    double wanted = step / kSlack / kSlack;
    if (std::isfinite(ahead + behind)) {
      point.gradient[i] = (ahead - behind) / (2 * step);
      const double bent = std::abs(bend(point.lp, ahead, behind));
      const double noise = lp_noise(point.lp);
      // A bend that is lost in rounding only bounds the scale from below.
      const double scale =
          bent > noise ? step / std::sqrt(bent) : std::max(scales_[i], step / std::sqrt(noise));
      scales_[i] = std::min(scale, kFarthestCoordinate);
      wanted = length * scales_[i];
      // On a straight slope there is no bend to look for, and a steep one needs no longer step.
      const bool steep = std::abs(ahead - behind) > length;
      if (wanted > step / kSlack && (wanted < step * kSlack || steep)) return true;
    } else if (std::isfinite(std::max(ahead, behind))) {
      const double rise = std::isfinite(ahead) ? ahead - point.lp : point.lp - behind;
      point.gradient[i] = rise / step;
      if (std::abs(rise) < kSlack * length * length) return true;  // right next to zero density
    }
    (wanted < step ? trial.too_long : trial.too_short) = step;
    if (trial.too_long < kSlack * trial.too_short) return true;
    if (wanted <= trial.too_short || wanted >= trial.too_long) {
      wanted = std::sqrt(trial.too_short * trial.too_long);
    }
    trial.step = allowed_step(point, i, wanted);
    return trial.step == step;
  }

  Vector scales_;
  double length_ = 1e-3;  // of a step, in scales
};

}  // namespace

std::unique_ptr<Surface> make_difference_surface(const ParameterSpace& space,
                                                 Evaluator& evaluator) {
  return std::make_unique<DifferenceSurface>(space, evaluator);
}

}  // namespace mixwell
