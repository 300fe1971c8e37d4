#include "model/transforms/integers.h"

#include <algorithm>

#include "model/value_check.h"

namespace mixwell {
namespace {

// For numbers within the bounds. Baseline processors have no instruction for std::floor.
bool is_whole(double x) {
  constexpr double kNoFraction = 0x1.8p52;
  return (x + kNoFraction) - kNoFraction == x;
}

class Integers final : public Transform {
 public:
  Integers(const Range& range, std::size_t size)
      : Transform({size, size, 0}), lower_(range.lower), upper_(range.upper) {}

  Constrained constrain(const double* u, double* x, double*) const override {
    std::copy_n(u, size(), x);
    return {0, std::all_of(u, u + size(), [this](double value) {
              return value >= lower_ && value <= upper_ && is_whole(value);
            })};
  }

  void pull_back(const double*, const double*, Adjoint, double*, double* grad_u) const override {
    std::fill_n(grad_u, size(), 0.0);
  }

  void unconstrain(const double* x, double*, double* u) const override {
    std::copy_n(x, size(), u);
  }

 private:
  std::optional<Violation> check_finite_values(const double* x, double*) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      if (auto violation = check_bounds(x[i], lower_, upper_, i)) return violation;
      if (!is_whole(x[i])) return Violation{i, "be a whole number"};
    }
    return std::nullopt;
  }

  double lower_;
  double upper_;
};

}  // namespace

std::unique_ptr<Transform> make_integers(const Range& range, std::size_t size) {
  return std::make_unique<Integers>(range, size);
}

}  // namespace mixwell
