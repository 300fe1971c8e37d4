#include "model/transforms/elementwise.h"

#include <algorithm>
#include <cmath>

namespace mixwell {
namespace {

class Elementwise : public Transform {
 protected:
  Elementwise(const Range& range, std::size_t size)
      : Transform({size, size, range.is_bounded() ? size : 0}), range_(range) {}

  bool is_inside(double x) const { return x > range_.lower && x < range_.upper; }

  const Range range_;

 private:
  std::optional<Violation> check_finite_values(const double* x, double*) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      if (x[i] <= range_.lower) return Violation{i, "be greater than", range_.lower};
      if (x[i] >= range_.upper) return Violation{i, "be less than", range_.upper};
    }
    return std::nullopt;
  }
};

class Identity final : public Elementwise {
 public:
  explicit Identity(std::size_t size) : Elementwise({}, size) {}

  Constrained constrain(const double* u, double* x, double*) const override {
    std::copy_n(u, size(), x);
    return {0, all_finite(u, size())};
  }

  void pull_back(const double*, const double*, Adjoint adjoint, double*,
                 double* grad_u) const override {
    std::copy_n(adjoint.x, size(), grad_u);
  }

  void unconstrain(const double* x, double*, double* u) const override {
    std::copy_n(x, size(), u);
  }
};

class Affine final : public Elementwise {
 public:
  Affine(const Range& range, std::size_t size)
      : Elementwise(range, size), log_jacobian_(size * std::log(range.multiplier)) {}

  Constrained constrain(const double* u, double* x, double*) const override {
    for (std::size_t i = 0; i < size(); ++i) x[i] = range_.offset + range_.multiplier * u[i];
    return {log_jacobian_, all_finite(x, size())};
  }

  void pull_back(const double*, const double*, Adjoint adjoint, double*,
                 double* grad_u) const override {
    for (std::size_t i = 0; i < size(); ++i) grad_u[i] = adjoint.x[i] * range_.multiplier;
  }

  void unconstrain(const double* x, double*, double* u) const override {
    for (std::size_t i = 0; i < size(); ++i) u[i] = (x[i] - range_.offset) / range_.multiplier;
  }

 private:
  double log_jacobian_;
};

// x = lower + exp(u), or upper - exp(u).
class HalfLine final : public Elementwise {
 public:
  HalfLine(const Range& range, std::size_t size)
      : Elementwise(range, size),
        bound_(range.has_lower() ? range.lower : range.upper),
        direction_(range.has_lower() ? 1 : -1) {}

  Constrained constrain(const double* u, double* x, double* slopes) const override {
    for (std::size_t i = 0; i < size(); ++i) slopes[i] = std::exp(u[i]);
    Constrained result{0, true};
    for (std::size_t i = 0; i < size(); ++i) {
      x[i] = bound_ + direction_ * slopes[i];
      result.log_jacobian += u[i];
      result.inside &= is_inside(x[i]);
    }
    return result;
  }

  void pull_back(const double*, const double*, Adjoint adjoint, double* slopes,
                 double* grad_u) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      grad_u[i] = adjoint.x[i] * direction_ * slopes[i] + adjoint.log_jacobian;
    }
  }

  void unconstrain(const double* x, double*, double* u) const override {
    for (std::size_t i = 0; i < size(); ++i) u[i] = std::log(direction_ * (x[i] - bound_));
  }

 private:
  double bound_;
  double direction_;
};

// x = lower + (upper - lower) logistic(u), measured from the nearer bound to keep its precision.
class Interval final : public Elementwise {
 public:
  Interval(const Range& range, std::size_t size)
      : Elementwise(range, size),
        unit_(std::isfinite(range.upper - range.lower) ? 1 : 2),
        width_(distance(range.lower, range.upper)),
        log_width_(std::log(width_) + std::log(unit_)) {}

  Constrained constrain(const double* u, double* x, double* shares) const override {
    Constrained result{size() * log_width_, true};
    for (std::size_t i = 0; i < size(); ++i) {
      const double odds = std::exp(-std::abs(u[i]));
      shares[i] = odds / (1 + odds);
      x[i] = u[i] > 0 ? range_.upper - gap(shares[i]) : range_.lower + gap(shares[i]);
      result.log_jacobian -= std::abs(u[i]) + 2 * std::log(1 + odds);
      result.inside &= is_inside(x[i]);
    }
    return result;
  }

  void pull_back(const double* u, const double*, Adjoint adjoint, double* shares,
                 double* grad_u) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      grad_u[i] = adjoint.x[i] * (gap(shares[i]) * (1 - shares[i])) -
                  adjoint.log_jacobian * std::copysign(1 - 2 * shares[i], u[i]);
    }
  }

  void unconstrain(const double* x, double*, double* u) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      u[i] = std::log(distance(range_.lower, x[i])) - std::log(distance(x[i], range_.upper));
    }
  }

 private:
  double distance(double from, double to) const { return to / unit_ - from / unit_; }
  // The length of a share, at most a half, of the interval.
  double gap(double share) const { return width_ * (unit_ * share); }

  double unit_;  // of distances: 2 where the width would otherwise overflow
  double width_;
  double log_width_;
};

}  // namespace

std::unique_ptr<Transform> make_elementwise(const Range& range, std::size_t size) {
  if (range == Range{}) return std::make_unique<Identity>(size);
  if (!range.is_bounded()) return std::make_unique<Affine>(range, size);
  if (range.has_lower() && range.has_upper()) return std::make_unique<Interval>(range, size);
  return std::make_unique<HalfLine>(range, size);
}

}  // namespace mixwell
