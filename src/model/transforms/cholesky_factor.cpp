#include "model/transforms/cholesky_factor.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "model/transforms/structured.h"

namespace mixwell {
namespace {

// Which of L and L L' the density is over.
enum class Target { kFactor, kProduct };

std::size_t pairs(std::size_t count) { return count * (count - 1) / 2; }

enum class Zeros { kNearly, kExactly };

std::optional<Violation> check_triangle(Shape shape, const double* x, Zeros zeros) {
  for (std::size_t j = 0; j < shape.columns; ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      const double value = x[shape.at(i, j)];
      if (zeros == Zeros::kExactly ? value == 0 : nearly_equal(value, 0)) continue;
      return Violation{shape.at(i, j), "be", 0};
    }
    if (!(x[shape.at(j, j)] > 0)) return Violation{shape.at(j, j), "be greater than", 0};
  }
  return std::nullopt;
}

// The coordinates are the lower triangle, row by row, with the diagonal as logs.
class CovarianceFactor final : public Transform {
 public:
  CovarianceFactor(Shape shape, Target target)
      : Transform({shape.size(), shape.size() - pairs(shape.columns), 0}),
        shape_(shape),
        target_(target) {}

  Constrained constrain(const double* u, double* x, double*) const override {
    std::fill_n(x, size(), 0.0);
    Constrained result{target_ == Target::kProduct ? shape_.rows * std::numbers::ln2 : 0, true};
    for_each_coordinate([&](std::size_t k, std::size_t at) { x[at] = u[k]; },
                        [&](std::size_t k, std::size_t at, double power) {
                          x[at] = std::exp(u[k]);
                          result.log_jacobian += power * u[k];
                          result.inside &= x[at] > 0;
                        });
    result.inside &= all_finite(x, size());
    return result;
  }

  void pull_back(const double*, const double* x, Adjoint adjoint, double*,
                 double* grad_u) const override {
    for_each_coordinate([&](std::size_t k, std::size_t at) { grad_u[k] = adjoint.x[at]; },
                        [&](std::size_t k, std::size_t at, double power) {
                          grad_u[k] = adjoint.x[at] * x[at] + adjoint.log_jacobian * power;
                        });
  }

  void unconstrain(const double* x, double*, double* u) const override {
    for_each_coordinate([&](std::size_t k, std::size_t at) { u[k] = x[at]; },
                        [&](std::size_t k, std::size_t at, double) { u[k] = std::log(x[at]); });
  }

  std::optional<Violation> check_given(const double* x, double*) const override {
    return check_triangle(shape_, x, Zeros::kExactly);
  }

  bool is_constant(std::size_t element) const override {
    return element % shape_.rows < element / shape_.rows;
  }

 private:
  std::optional<Violation> check_finite_values(const double* x, double*) const override {
    return check_triangle(shape_, x, Zeros::kNearly);
  }

  // Passes each coordinate and its element; on the diagonal, also its power in the Jacobian.
  template <class Below, class Diagonal>
  void for_each_coordinate(Below below, Diagonal diagonal) const {
    std::size_t k = 0;
    for (std::size_t i = 0; i < shape_.rows; ++i) {
      for (std::size_t j = 0; j < std::min(i, shape_.columns); ++j) below(k++, shape_.at(i, j));
      if (i >= shape_.columns) continue;
      diagonal(k++, shape_.at(i, i), target_ == Target::kProduct ? shape_.rows - i + 1 : 1);
    }
  }

  Shape shape_;
  Target target_;
};

// Each element of a row takes tanh(u), a partial correlation, of the row's remaining length and
// leaves sech(u) of it. The remainder is a product, since 1 minus a sum of squares would cancel.
class CorrelationFactor final : public Transform {
 public:
  CorrelationFactor(Shape shape, Target target)
      : Transform({shape.size(), pairs(shape.rows), 2 * pairs(shape.rows)}),
        shape_(shape),
        target_(target) {}

  Constrained constrain(const double* u, double* x, double* scratch) const override {
    double* partials = scratch;
    double* slopes = scratch + dimension();
    std::fill_n(x, size(), 0.0);
    Constrained result{0, true};
    for (std::size_t i = 0; i < shape_.rows; ++i) {
      double remaining = 1;
      for (std::size_t j = 0; j < i; ++j) {
        const std::size_t k = coordinate(i, j);
        const double decay = std::exp(-std::abs(u[k]));
        const double scale = 2 / (1 + decay * decay);
        const double sech = decay * scale;
        partials[k] = std::copysign(scale - 1, u[k]);
        slopes[k] = sech * sech * remaining;
        x[shape_.at(i, j)] = partials[k] * remaining;
        remaining *= sech;
        result.log_jacobian += sech_power(i, j) * (std::log(scale) - std::abs(u[k]));
      }
      x[shape_.at(i, i)] = remaining;
      result.inside &= remaining > 0;
    }
    return result;
  }

  void pull_back(const double*, const double* x, Adjoint adjoint, double* scratch,
                 double* grad_u) const override {
    const double* partials = scratch;
    const double* slopes = scratch + dimension();
    for (std::size_t i = 1; i < shape_.rows; ++i) {
      double grad_log_remaining = 0;
      for (std::size_t j = i; j-- > 0;) {
        const std::size_t k = coordinate(i, j);
        grad_log_remaining += adjoint.x[shape_.at(i, j + 1)] * x[shape_.at(i, j + 1)];
        grad_u[k] = adjoint.x[shape_.at(i, j)] * slopes[k] -
                    partials[k] * (grad_log_remaining + adjoint.log_jacobian * sech_power(i, j));
      }
    }
  }

  void unconstrain(const double* x, double*, double* u) const override {
    for (std::size_t i = 1; i < shape_.rows; ++i) {
      double remaining = x[shape_.at(i, i)];
      for (std::size_t j = i; j-- > 0;) {
        u[coordinate(i, j)] = std::asinh(x[shape_.at(i, j)] / remaining);
        remaining = std::hypot(remaining, x[shape_.at(i, j)]);
      }
    }
  }

  std::optional<Violation> check_given(const double* x, double* scratch) const override {
    if (auto violation = check_triangle(shape_, x, Zeros::kExactly)) return violation;
    return check(x, scratch);
  }

  bool is_constant(std::size_t element) const override {
    return element == 0 || element % shape_.rows < element / shape_.rows;
  }

 private:
  std::optional<Violation> check_finite_values(const double* x, double*) const override {
    if (auto violation = check_triangle(shape_, x, Zeros::kNearly)) return violation;
    for (std::size_t i = 0; i < shape_.rows; ++i) {
      double squares = 0;
      for (std::size_t j = 0; j <= i; ++j) squares += x[shape_.at(i, j)] * x[shape_.at(i, j)];
      if (nearly_equal(squares, 1)) continue;
      return Violation{shape_.at(i, i), "end a row of length 1, and its row has length",
                       std::sqrt(squares)};
    }
    return std::nullopt;
  }

  // Stan goes through a factor by rows, but through a correlation matrix by columns.
  std::size_t coordinate(std::size_t i, std::size_t j) const {
    if (target_ == Target::kFactor) return pairs(i) + j;
    return dimension() - pairs(shape_.rows - j) + (i - j - 1);
  }

  // The Jacobian is a product of these powers of each sech(u).
  double sech_power(std::size_t i, std::size_t j) const {
    return (target_ == Target::kFactor ? i + 1 : shape_.rows) - j;
  }

  Shape shape_;
  Target target_;
};

}  // namespace

std::unique_ptr<Transform> make_cholesky_factor_corr(Shape shape) {
  return std::make_unique<CorrelationFactor>(shape, Target::kFactor);
}

std::unique_ptr<Transform> make_cholesky_factor_cov(Shape shape) {
  return std::make_unique<CovarianceFactor>(shape, Target::kFactor);
}

std::unique_ptr<Transform> make_factor_of_corr_matrix(Shape shape) {
  return std::make_unique<CorrelationFactor>(shape, Target::kProduct);
}

std::unique_ptr<Transform> make_factor_of_cov_matrix(Shape shape) {
  return std::make_unique<CovarianceFactor>(shape, Target::kProduct);
}

}  // namespace mixwell
