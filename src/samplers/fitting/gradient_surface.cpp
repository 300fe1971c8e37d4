// The surface of a model that has a gradient.
#include "samplers/fitting/surface.h"

namespace mixwell {
namespace {

constexpr double kProbeLength = 1e-3;  // in scales

class GradientSurface final : public Surface {
 public:
  using Surface::Surface;

  Task<> find_height(Point& point) override {
    point.gradient.resize(dimension());
    return evaluate({&point, 1});
  }

  Task<bool> find_slope(Point& /*point*/) override { co_return true; }

  // All coordinates move at once, by their scales and with random signs, so the cost does not grow
  // with the dimension. Repeating that equilibrates the Hessian.
  Task<bool> measure_scales(const Point& point, Vector& scales, Random& random) override {
    constexpr int kMostSweeps = 10;
    constexpr int kProbes = 3;
    double length = kProbeLength;
    for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
      std::vector<Point> probes(kProbes, point);
      for (Point& probe : probes) scatter(probe.position, scales, length, random);
      co_await evaluate(probes);
      std::erase_if(probes, [](const Point& probe) { return !std::isfinite(probe.lp); });
      if (probes.empty()) {
        length /= 100;
      } else if (rescale(scales, point, probes)) {
        co_return std::ranges::any_of(probes,
                                      [&](const Point& probe) { return continues(point, probe); });
      }
    }
    co_return true;
  }

  Task<Matrix> curvature(const Point& point, const Metric& metric, double length) override {
    const std::size_t n = dimension();
    std::vector<Point> points;
    for (const Vector& axis : axes_of(metric, length)) {
      add_opposites(points, point.position, axis, true);
    }
    co_await evaluate(points);

    Matrix result(n, n);
    Vector fall(n);
    Vector column(n);
    Vector taken(n);  // the step as it was rounded
    for (std::size_t j = 0; j < n; ++j) {
      const Point& ahead = points[2 * j];
      const Point& behind = points[2 * j + 1];
      for (std::size_t i = 0; i < n; ++i) fall[i] = behind.gradient[i] - ahead.gradient[i];
      metric.whiten_gradient(column, fall);
      metric.whiten_offset(taken, ahead.position, behind.position);
      const double width = std::isfinite(ahead.lp + behind.lp) ? taken[j] : std::nan("");
      for (std::size_t i = 0; i < n; ++i) {
        result(std::max(i, j), std::min(i, j)) += column[i] / width / (i == j ? 1 : 2);
      }
    }
    co_return result;
  }

  double curvature_length(double /*lp*/) const override { return kProbeLength; }

 private:
  void scatter(Vector& position, const Vector& scales, double length, Random& random) const {
    for (std::size_t i = 0; i < position.size(); ++i) {
      const double size = length * (is_bounded(i) ? std::min(scales[i], 100.0) : scales[i]);
      const double factor = (random.chance(0.5) ? 1 : -1) * (0.5 + random.uniform());
      position[i] += factor * std::max(size, 1e-14 * std::abs(position[i]));
    }
  }

  // Whether the slope at the point explains the height at a probe, as it does not on a spike.
  static bool continues(const Point& point, const Point& probe) {
    double expected = point.lp;
    for (std::size_t i = 0; i < point.position.size(); ++i) {
      expected += point.gradient[i] * (probe.position[i] - point.position[i]);
    }
    const double allowed = 1 + 1e-3 * static_cast<double>(point.position.size());
    return probe.lp > expected - allowed - lp_noise(point.lp);
  }

  // Returns whether the scales were about right already.
  static bool rescale(Vector& scales, const Point& point, std::span<const Point> probes) {
    constexpr double kUnseenGrowth = 1e4;
    bool settled = true;
    for (std::size_t i = 0; i < scales.size(); ++i) {
      double moved = 0;
      double turned = 0;
      for (const Point& probe : probes) {
        moved += std::abs(probe.position[i] - point.position[i]);
        turned += std::abs(probe.gradient[i] - point.gradient[i]);
      }
      const bool seen = turned > 1e-13 * std::abs(point.gradient[i]);
      const double scale = std::clamp(seen ? std::sqrt(moved / turned) : kUnseenGrowth * scales[i],
                                      1 / kFarthestCoordinate, kFarthestCoordinate);
      settled = settled && scale < 10 * scales[i] && scales[i] < 10 * scale;
      scales[i] = scale;
    }
    return settled;
  }
};

}  // namespace

std::unique_ptr<Surface> make_gradient_surface(const ParameterSpace& space, Evaluator& evaluator) {
  return std::make_unique<GradientSurface>(space, evaluator);
}

}  // namespace mixwell
