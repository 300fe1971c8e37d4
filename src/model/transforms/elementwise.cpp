#include "model/transforms/elementwise.h"

#include <algorithm>
#include <cmath>

#include "model/transforms/element_maps.h"

namespace mixwell {
namespace {

class Elementwise : public Transform {
 protected:
  Elementwise(const Range& range, std::size_t size)
      : Transform({size, size, range.is_bounded() ? size : 0}), range_(range) {}

  template <class Map>
  Constrained fill(double* x, double log_jacobian, Map map_element) const {
    const Range range = range_;  // a copy, which stores to x cannot alias
    Constrained result{log_jacobian, true};
    for (std::size_t i = 0; i < size(); ++i) {
      const Mapped mapped = map_element(i);
      x[i] = mapped.x;
      result.log_jacobian += mapped.log_jacobian;
      result.inside &= range.surrounds(x[i]);
    }
    return result;
  }

  const Range range_;

 private:
  std::optional<Violation> check_finite_values(const double* x, double*) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      if (auto violation = check_inside(range_, x[i], i)) return violation;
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

class HalfLine final : public Elementwise {
 public:
  HalfLine(const Range& range, std::size_t size) : Elementwise(range, size), map_(range) {}

  Constrained constrain(const double* u, double* x, double* slopes) const override {
    for (std::size_t i = 0; i < size(); ++i) slopes[i] = HalfLineMap::slope(u[i]);
    return fill(x, 0, [=, map = map_](std::size_t i) { return map.constrain(u[i], slopes[i]); });
  }

  void pull_back(const double*, const double*, Adjoint adjoint, double* slopes,
                 double* grad_u) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      grad_u[i] = map_.pull_back(slopes[i], adjoint.x[i], adjoint.log_jacobian);
    }
  }

  void unconstrain(const double* x, double*, double* u) const override {
    for (std::size_t i = 0; i < size(); ++i) u[i] = map_.unconstrain(x[i]);
  }

 private:
  HalfLineMap map_;
};

class Interval final : public Elementwise {
 public:
  Interval(const Range& range, std::size_t size)
      : Elementwise(range, size),
        map_(range),
        log_length_(std::log(map_.width()) + std::log(map_.unit())) {}

  Constrained constrain(const double* u, double* x, double* shares) const override {
    return fill(x, size() * log_length_,
                [&](std::size_t i) { return map_.constrain(u[i], shares[i]); });
  }

  void pull_back(const double* u, const double*, Adjoint adjoint, double* shares,
                 double* grad_u) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      grad_u[i] = map_.pull_back(u[i], shares[i], adjoint.x[i], adjoint.log_jacobian);
    }
  }

  void unconstrain(const double* x, double*, double* u) const override {
    for (std::size_t i = 0; i < size(); ++i) u[i] = map_.unconstrain(x[i]);
  }

 private:
  IntervalMap map_;
  double log_length_;
};

}  // namespace

bool Range::is_valid() const {
  return lower < upper && std::isfinite(offset) && std::isfinite(multiplier) && multiplier > 0;
}

std::optional<Violation> check_inside(const Range& range, double x, std::size_t element) {
  if (x <= range.lower) return Violation{element, "be greater than", range.lower};
  if (x >= range.upper) return Violation{element, "be less than", range.upper};
  if (!range.is_valid()) return Violation{element, "have a valid range"};
  return std::nullopt;
}

std::unique_ptr<Transform> make_elementwise(const Range& range, std::size_t size) {
  if (range == Range{}) return std::make_unique<Identity>(size);
  if (!range.is_bounded()) return std::make_unique<Affine>(range, size);
  if (range.is_interval()) return std::make_unique<Interval>(range, size);
  return std::make_unique<HalfLine>(range, size);
}

}  // namespace mixwell
