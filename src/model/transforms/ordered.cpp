#include <cmath>

#include "model/transforms/structured.h"

namespace mixwell {
namespace {

// Each element is exp(u) above the one before. The first is free, or else exp(u) above zero.
class Ordered final : public Transform {
 public:
  Ordered(std::size_t size, bool positive) : Transform({size, size, size}), positive_(positive) {}

  Constrained constrain(const double* u, double* x, double* steps) const override {
    Constrained result{0, true};
    for (std::size_t i = 0; i < size(); ++i) {
      if (is_free(i)) {
        x[i] = u[i];
        continue;
      }
      steps[i] = std::exp(u[i]);
      x[i] = previous(x, i) + steps[i];
      result.log_jacobian += u[i];
      result.inside &= x[i] > previous(x, i);
    }
    result.inside &= all_finite(x, size());
    return result;
  }

  void pull_back(const double*, const double*, Adjoint adjoint, double* steps,
                 double* grad_u) const override {
    double from_here_on = 0;
    for (std::size_t i = size(); i-- > 0;) {
      from_here_on += adjoint.x[i];
      grad_u[i] = is_free(i) ? from_here_on : from_here_on * steps[i] + adjoint.log_jacobian;
    }
  }

  void unconstrain(const double* x, double*, double* u) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      u[i] = is_free(i) ? x[i] : std::log(x[i] - previous(x, i));
    }
  }

  std::optional<Violation> check_given(const double* x, double*) const override {
    if (positive_ && x[0] < 0) return Violation{0, "be at least", 0};
    return check_increasing(x);
  }

 private:
  std::optional<Violation> check_finite_values(const double* x, double*) const override {
    if (positive_ && x[0] <= 0) return Violation{0, "be greater than", 0};
    return check_increasing(x);
  }

  std::optional<Violation> check_increasing(const double* x) const {
    for (std::size_t i = 1; i < size(); ++i) {
      if (!(x[i] > x[i - 1]))
        return Violation{i, "be greater than the element before it,", x[i - 1]};
    }
    return std::nullopt;
  }

  bool is_free(std::size_t i) const { return i == 0 && !positive_; }
  static double previous(const double* x, std::size_t i) { return i == 0 ? 0 : x[i - 1]; }

  bool positive_;
};

}  // namespace

std::unique_ptr<Transform> make_ordered(Shape shape) {
  return std::make_unique<Ordered>(shape.rows, false);
}

std::unique_ptr<Transform> make_positive_ordered(Shape shape) {
  return std::make_unique<Ordered>(shape.rows, true);
}

}  // namespace mixwell
