// Covariance and correlation matrices, as L L' for a Cholesky factor L.
#include <cmath>
#include <limits>
#include <utility>

#include "model/transforms/cholesky_factor.h"
#include "model/transforms/structured.h"

namespace mixwell {
namespace {

enum class Diagonal { kFree, kOnes };

// Scratch holds a working matrix, then L, then the scratch of L's transform.
class PositiveDefinite final : public Transform {
 public:
  PositiveDefinite(Shape shape, Diagonal diagonal, std::unique_ptr<Transform> factor)
      : Transform({shape.size(), factor->dimension(), 2 * shape.size() + factor->scratch_size()}),
        shape_(shape),
        diagonal_(diagonal),
        factor_(std::move(factor)) {}

  Constrained constrain(const double* u, double* x, double* scratch) const override {
    double* factor = scratch + size();
    Constrained result = factor_->constrain(u, factor, factor + size());
    for (std::size_t j = 0; j < shape_.rows; ++j) {
      for (std::size_t i = j; i < shape_.rows; ++i) {
        x[shape_.at(i, j)] = x[shape_.at(j, i)] = is_unit(i, j) ? 1 : dot_rows(factor, i, j, j + 1);
      }
    }
    // Rounding can make the product singular although its factor is not.
    result.inside = result.inside && all_finite(x, size()) && !factorize(x, scratch);
    return result;
  }

  void pull_back(const double* u, const double*, Adjoint adjoint, double* scratch,
                 double* grad_u) const override {
    double* grad_factor = scratch;
    double* factor = scratch + size();
    for (std::size_t j = 0; j < shape_.rows; ++j) {
      for (std::size_t i = j; i < shape_.rows; ++i) {
        double sum = 0;
        for (std::size_t m = j; m < shape_.rows; ++m) {
          if (is_unit(i, m)) continue;
          sum +=
              (adjoint.x[shape_.at(i, m)] + adjoint.x[shape_.at(m, i)]) * factor[shape_.at(m, j)];
        }
        grad_factor[shape_.at(i, j)] = sum;
      }
    }
    factor_->pull_back(u, factor, {grad_factor, adjoint.log_jacobian}, factor + size(), grad_u);
  }

  void unconstrain(const double* x, double* scratch, double* u) const override {
    factorize(x, scratch);
    factor_->unconstrain(scratch, scratch + 2 * size(), u);
  }

  bool is_constant(std::size_t element) const override {
    return is_unit(element % shape_.rows, element / shape_.rows);
  }

 private:
  std::optional<Violation> check_finite_values(const double* x, double* scratch) const override {
    for (std::size_t j = 0; j < shape_.rows; ++j) {
      for (std::size_t i = j; i < shape_.rows; ++i) {
        const std::size_t at = shape_.at(i, j);
        const double mirror = x[shape_.at(j, i)];
        if (is_unit(i, j) && !nearly_equal(x[at], 1)) return Violation{at, "be", 1};
        if (!nearly_equal(x[at], mirror, std::abs(mirror))) {
          return Violation{at, "equal its mirror image across the diagonal,", mirror};
        }
      }
    }
    return factorize(x, scratch);
  }

  // Fills the lower triangle of `factor`, unless x is not positive definite.
  std::optional<Violation> factorize(const double* x, double* factor) const {
    // A singular matrix leaves a pivot of rounding error, which may well be positive.
    const double noise = 2 * shape_.rows * std::numeric_limits<double>::epsilon();
    for (std::size_t j = 0; j < shape_.rows; ++j) {
      const double pivot = x[shape_.at(j, j)] - dot_rows(factor, j, j, j);
      if (!(pivot > noise * x[shape_.at(j, j)])) {
        return Violation{std::nullopt, "be positive definite, but it stops being so at row", j + 1};
      }
      const double root = factor[shape_.at(j, j)] = std::sqrt(pivot);
      for (std::size_t i = j + 1; i < shape_.rows; ++i) {
        factor[shape_.at(i, j)] = (x[shape_.at(i, j)] - dot_rows(factor, i, j, j)) / root;
      }
    }
    return std::nullopt;
  }

  double dot_rows(const double* matrix, std::size_t i, std::size_t j, std::size_t length) const {
    double sum = 0;
    for (std::size_t m = 0; m < length; ++m) {
      sum += matrix[shape_.at(i, m)] * matrix[shape_.at(j, m)];
    }
    return sum;
  }

  bool is_unit(std::size_t i, std::size_t j) const {
    return i == j && diagonal_ == Diagonal::kOnes;
  }

  Shape shape_;
  Diagonal diagonal_;
  std::unique_ptr<Transform> factor_;
};

}  // namespace

std::unique_ptr<Transform> make_corr_matrix(Shape shape) {
  return std::make_unique<PositiveDefinite>(shape, Diagonal::kOnes,
                                            make_factor_of_corr_matrix(shape));
}

std::unique_ptr<Transform> make_cov_matrix(Shape shape) {
  return std::make_unique<PositiveDefinite>(shape, Diagonal::kFree,
                                            make_factor_of_cov_matrix(shape));
}

}  // namespace mixwell
