#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/transforms/structured.h"

namespace mixwell {
namespace {

// x = u / |u|. In place of a Jacobian, a standard normal on u makes the spare length proper.
class UnitVector final : public Transform {
 public:
  explicit UnitVector(std::size_t size) : Transform({size, size, 1}) {}

  Constrained constrain(const double* u, double* x, double* length) const override {
    const double squares = dot(u, u);
    *length = std::sqrt(squares);
    for (std::size_t i = 0; i < size(); ++i) x[i] = u[i] / *length;
    // A subnormal sum has too few digits to normalise by.
    return {-squares / 2, std::isnormal(squares)};
  }

  void pull_back(const double* u, const double* x, Adjoint adjoint, double* length,
                 double* grad_u) const override {
    const double radial = dot(x, adjoint.x);
    for (std::size_t i = 0; i < size(); ++i) {
      grad_u[i] = (adjoint.x[i] - radial * x[i]) / *length - adjoint.log_jacobian * u[i];
    }
  }

  void unconstrain(const double* x, double*, double* u) const override {
    std::copy_n(x, size(), u);
  }

  bool has_equality() const override { return true; }

 private:
  std::optional<Violation> check_finite_values(const double* x, double*) const override {
    const double squares = dot(x, x);
    if (nearly_equal(squares, 1)) return std::nullopt;
    return Violation{std::nullopt, "have length 1, but its length is", std::sqrt(squares)};
  }

  double dot(const double* a, const double* b) const {
    return std::inner_product(a, a + size(), b, 0.0);
  }
};

}  // namespace

std::unique_ptr<Transform> make_unit_vector(Shape shape) {
  return std::make_unique<UnitVector>(shape.rows);
}

}  // namespace mixwell
