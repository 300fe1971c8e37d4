#include "samplers/fitting/surface.h"

namespace mixwell {

Surface::Surface(const ParameterSpace& space, Evaluator& evaluator)
    : evaluator_(evaluator), bounded_(space.dimension()) {
  for (std::size_t i = 0; i < bounded_.size(); ++i) bounded_[i] = !space.is_unbounded(i);
}

std::vector<Vector> axes_of(const Metric& metric, double length) {
  Vector unit(metric.dimension());
  std::vector<Vector> axes(unit.size(), unit);
  for (std::size_t j = 0; j < unit.size(); ++j) {
    unit[j] = 1;
    metric.move(axes[j], axes[j], length, unit);
    unit[j] = 0;
  }
  return axes;
}

void add_opposites(std::vector<Point>& points, const Vector& centre, const Vector& offset,
                   bool with_gradient) {
  const std::size_t n = centre.size();
  for (const double side : {1.0, -1.0}) {
    Point& point = points.emplace_back(Point{Vector(n), Vector(with_gradient ? n : 0)});
    simd::linear_kernels().add_scaled(point.position.data(), centre.data(), side, offset.data(), n);
  }
}

}  // namespace mixwell
