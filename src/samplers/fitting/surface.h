// A log density with its slopes and curvature, from the model's gradient or else from differences.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "model/parameter_space.h"
#include "samplers/dense.h"
#include "samplers/fitting/evaluator.h"
#include "samplers/metric.h"
#include "support/random.h"

namespace mixwell {

// No coordinate or scale goes beyond this, so that squares cannot overflow.
inline constexpr double kFarthestCoordinate = 1e140;

// Changes of a log density up to this may be rounding.
inline double lp_noise(double lp) {
  return 16 * std::numeric_limits<double>::epsilon() * std::max(std::abs(lp), 100.0);
}

inline double dot(const Vector& a, const Vector& b) {
  return simd::linear_kernels().dot(a.data(), b.data(), a.size());
}

// How many points of a dimension to hold at once.
inline std::size_t points_at_once(std::size_t dimension) {
  return std::clamp<std::size_t>((std::size_t{1} << 20) / (dimension + 1), 2, 4096);
}

class Surface {
 public:
  Surface(const ParameterSpace& space, Evaluator& evaluator);
  virtual ~Surface() = default;

  std::size_t dimension() const { return bounded_.size(); }
  // A bounded coordinate is a logarithm or the like, so it has a natural unit: a few of those away,
  // the density may be quite another.
  bool is_bounded(std::size_t i) const { return bounded_[i]; }
  Task<> evaluate(std::span<Point> points) { return evaluator_.evaluate(points); }

  // Fills the point's lp. Its gradient may wait for find_slope.
  virtual Task<> find_height(Point& point) = 0;
  // For a point of finite height. Returns whether it has a gradient.
  virtual Task<bool> find_slope(Point& point) = 0;
  // Turns guesses into roughly each coordinate's standard deviation given the others, at the point
  // whose slope was found last. Returns false if that slope says nothing of the points around, as
  // under noise.
  virtual Task<bool> measure_scales(const Point& point, Vector& scales, Random& random) = 0;
  // Minus the Hessian in the metric's coordinates, from points `length` away. Only the lower
  // triangle is filled. It is not finite if one of the points has zero density.
  virtual Task<Matrix> curvature(const Point& point, const Metric& metric, double length) = 0;
  // The length that suits curvature, in standard deviations.
  virtual double curvature_length(double lp) const = 0;
  // Makes slopes less sensitive to noise in the log density. Returns whether it could.
  virtual bool coarsen() { return false; }

 private:
  Evaluator& evaluator_;
  std::vector<bool> bounded_;
};

std::unique_ptr<Surface> make_gradient_surface(const ParameterSpace& space, Evaluator& evaluator);
std::unique_ptr<Surface> make_difference_surface(const ParameterSpace& space, Evaluator& evaluator);

inline std::unique_ptr<Surface> make_surface(const ParameterSpace& space, Evaluator& evaluator,
                                             bool has_gradient) {
  return (has_gradient ? make_gradient_surface : make_difference_surface)(space, evaluator);
}

// The metric's coordinate axes, times `length`, as changes of position.
std::vector<Vector> axes_of(const Metric& metric, double length);

// Adds the points at plus and minus `offset` from the centre.
void add_opposites(std::vector<Point>& points, const Vector& centre, const Vector& offset,
                   bool with_gradient);

}  // namespace mixwell
