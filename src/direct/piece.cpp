#include "direct/piece.h"

#include <algorithm>
#include <cmath>

namespace mixwell::direct {
namespace {

constexpr std::size_t kDegree = kNodes - 1;

double position_in(Interval interval, double x) {
  return 2 * ((x - interval.lower) / interval.width()) - 1;
}

// Newton's divided differences, multiplied out.
Polynomial through(std::span<const Point> nodes, Interval interval) {
  std::array<double, kNodes> t{};
  Polynomial result;
  auto& terms = result.coefficients;
  const std::size_t last = nodes.size() - 1;
  for (std::size_t i = 0; i <= last; ++i) {
    t[i] = position_in(interval, nodes[i].x);
    terms[i] = nodes[i].value;
  }
  for (std::size_t order = 1; order <= last; ++order) {
    for (std::size_t i = last; i >= order; --i) {
      terms[i] = (terms[i] - terms[i - 1]) / (t[i] - t[i - order]);
    }
  }
  for (std::size_t node = last; node-- > 0;) {
    for (std::size_t i = node; i < last; ++i) terms[i] -= t[node] * terms[i + 1];
  }
  return result;
}

}  // namespace

std::array<double, kNodes> nodes_of(Interval interval) {
  // sin(pi i / 16)^2
  constexpr std::array<double, kNodes / 2> kShares = {0, 0.03806023374435662, 0.14644660940672624,
                                                      0.3086582838174551};
  std::array<double, kNodes> nodes{};
  nodes[kNodes / 2] = interval.middle();
  for (std::size_t i = 0; i < kShares.size(); ++i) {
    nodes[i] = interval.lower + kShares[i] * interval.width();
    nodes[kDegree - i] = interval.upper - kShares[i] * interval.width();
  }
  return nodes;
}

double resolution(Interval interval) {
  return kEpsilon * std::max(std::abs(interval.lower), std::abs(interval.upper));
}

double Polynomial::operator()(double t) const {
  double value = 0;
  for (std::size_t i = coefficients.size(); i-- > 0;) value = value * t + coefficients[i];
  return value;
}

Polynomial Polynomial::integral() const {
  Polynomial result;
  for (std::size_t i = 1; i < coefficients.size(); ++i) {
    result.coefficients[i] = coefficients[i - 1] / static_cast<double>(i);
  }
  return result;
}

double Polynomial::normalise() {
  coefficients[0] = 0;
  coefficients[0] = -(*this)(-1);
  const double rise = (*this)(1);
  for (double& coefficient : coefficients) coefficient /= rise;
  return rise;
}

// Newton's method, which halves its bracket instead of leaving it.
double Polynomial::solve(double value) const {
  constexpr double kTolerance = 1e-11;
  constexpr int kMostSteps = 60;
  Interval bracket{-1, 1};
  double t = 2 * value - 1;
  for (int step = 0; step < kMostSteps; ++step) {
    double excess = coefficients.back();
    double slope = 0;
    for (std::size_t i = coefficients.size() - 1; i-- > 0;) {
      slope = slope * t + excess;
      excess = excess * t + coefficients[i];
    }
    excess -= value;
    if (std::abs(excess) <= kTolerance) break;
    const double next = t - excess / slope;
    bracket = {excess < 0 ? t : bracket.lower, excess < 0 ? bracket.upper : t};
    t = bracket.surrounds(next) ? next : bracket.middle();
  }
  return t;
}

Interpolation::Interpolation(std::span<const Point> nodes, std::span<const Point> checks) {
  const Interval interval{nodes.front().x, nodes.back().x};
  const bool distinct = std::ranges::adjacent_find(nodes, {}, &Point::x) == nodes.end();
  const std::array ends = {nodes.front(), nodes.back()};
  polynomial = through(distinct ? nodes : ends, interval);

  // The last two terms of its Chebyshev series stand for all that are left out.
  const auto& terms = polynomial.coefficients;
  error = (std::abs(terms[kDegree]) + 2 * std::abs(terms[kDegree - 1])) / (1 << (kDegree - 1));
  for (const Point& point : distinct ? checks : nodes) {
    error = std::max(error, std::abs(polynomial(position_in(interval, point.x)) - point.value));
  }

  // A formula may round x. In a narrow piece that would excuse a step as well.
  const double blur = resolution(interval) / interval.width();
  if (blur < 1.0 / 1024) {
    const auto [lowest, highest] = std::ranges::minmax(nodes, {}, &Point::value);
    error = std::max(error - blur * (highest.value - lowest.value), 0.0);
  }
}

double Piece::quantile(double share) const {
  if (const auto* cdf = std::get_if<Polynomial>(&shape)) {
    return std::min(interval.lower + (cdf->solve(share) + 1) / 2 * interval.width(),
                    interval.upper);
  }
  if (const auto* law = std::get_if<PowerLaw>(&shape)) {
    const double distance =
        interval.width() * std::pow(law->from_lower ? share : 1 - share, 1 / law->exponent);
    return law->from_lower ? interval.lower + distance : interval.upper - distance;
  }
  return interval.upper;
}

}  // namespace mixwell::direct
