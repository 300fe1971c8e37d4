#include "samplers/gradient/ascent.h"

#include <utility>

#include "samplers/climb.h"

namespace mixwell {

Task<Point> ascend(const Point& from, const Metric& metric, double step, Port& port) {
  constexpr int kMostStrides = 30;
  const std::size_t n = metric.dimension();
  Point best = from;
  Vector force(n);
  metric.whiten_gradient(force, from.gradient);
  // In the typical set the squared force is about the dimension.
  const double squared_force = simd::linear_kernels().dot(force.data(), force.data(), n);
  if (squared_force < 1000 + 30 * static_cast<double>(n)) co_return best;

  Point trial = from;
  double stride = 2 * step * step;
  for (int k = 0; k < kMostStrides; ++k, stride *= 3) {
    metric.move(trial.position, from.position, stride, force);
    co_await port.evaluate(trial);
    if (trial.lp < best.lp + 1 + lp_spread(n)) break;
    std::swap(best, trial);
  }
  co_return best;
}

}  // namespace mixwell
