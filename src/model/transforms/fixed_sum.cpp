// Vectors that sum to zero, and simplexes, which are their softmax.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "model/transforms/structured.h"

namespace mixwell {
namespace {

// Helmert's orthonormal basis of the vectors that sum to zero. Before scaling, its nth vector is n
// ones, then -n, then zeros.
class HelmertBasis {
 public:
  explicit HelmertBasis(std::size_t size) : scales_(size - 1) {
    for (std::size_t n = 1; n < size; ++n) scales_[n - 1] = 1 / std::sqrt(n * (n + 1.0));
  }

  void combine(const double* coordinates, double* vector) const {
    double later = 0;
    for (std::size_t n = scales_.size(); n > 0; --n) {
      const double weight = coordinates[n - 1] * scales_[n - 1];
      vector[n] = later - n * weight;
      later += weight;
    }
    vector[0] = later;
  }

  // Both the transpose and the inverse of combine.
  void project(const double* vector, double* coordinates) const {
    double earlier = 0;
    for (std::size_t n = 1; n <= scales_.size(); ++n) {
      earlier += vector[n - 1];
      coordinates[n - 1] = (earlier - n * vector[n]) * scales_[n - 1];
    }
  }

 private:
  std::vector<double> scales_;
};

class SumToZero final : public Transform {
 public:
  explicit SumToZero(std::size_t size) : Transform({size, size - 1, 0}), basis_(size) {}

  Constrained constrain(const double* u, double* x, double*) const override {
    basis_.combine(u, x);
    return {0, all_finite(x, size())};
  }

  void pull_back(const double*, const double*, Adjoint adjoint, double*,
                 double* grad_u) const override {
    basis_.project(adjoint.x, grad_u);
  }

  void unconstrain(const double* x, double*, double* u) const override { basis_.project(x, u); }

 private:
  std::optional<Violation> check_finite_values(const double* x, double*) const override {
    double sum = 0;
    double magnitude = 0;
    for (std::size_t i = 0; i < size(); ++i) {
      sum += x[i];
      magnitude += std::abs(x[i]);
    }
    if (std::isfinite(sum) && nearly_equal(sum, 0, magnitude)) return std::nullopt;
    return Violation{std::nullopt, "sum to 0, but it sums to", sum};
  }

  HelmertBasis basis_;
};

class Simplex final : public Transform {
 public:
  explicit Simplex(std::size_t size)
      : Transform({size, size - 1, size}), basis_(size), half_log_size_(std::log(size) / 2) {}

  Constrained constrain(const double* u, double* x, double*) const override {
    basis_.combine(u, x);
    const double largest = *std::max_element(x, x + size());
    double total = 0;
    for (std::size_t i = 0; i < size(); ++i) {
      x[i] = std::exp(x[i] - largest);
      total += x[i];
    }
    // The sum of log x needs one log, because the softmax's arguments sum to zero.
    Constrained result{half_log_size_ - size() * (largest + std::log(total)), true};
    for (std::size_t i = 0; i < size(); ++i) {
      x[i] /= total;
      result.inside &= x[i] > 0;
    }
    return result;
  }

  void pull_back(const double*, const double* x, Adjoint adjoint, double* grad_logits,
                 double* grad_u) const override {
    if (dimension() == 0) return;
    const double shared =
        std::inner_product(x, x + size(), adjoint.x, size() * adjoint.log_jacobian);
    // The Jacobian also adds a constant to each of these, which the projection would remove.
    for (std::size_t i = 0; i < size(); ++i) grad_logits[i] = x[i] * (adjoint.x[i] - shared);
    basis_.project(grad_logits, grad_u);
  }

  void unconstrain(const double* x, double* logits, double* u) const override {
    for (std::size_t i = 0; i < size(); ++i) logits[i] = std::log(x[i]);
    basis_.project(logits, u);
  }

  std::optional<Violation> check_given(const double* x, double*) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      if (!(x[i] >= 0)) return Violation{i, "be at least", 0};
    }
    return check_sum(x);
  }

 private:
  std::optional<Violation> check_finite_values(const double* x, double*) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      if (x[i] <= 0) return Violation{i, "be greater than", 0};
    }
    return check_sum(x);
  }

  std::optional<Violation> check_sum(const double* x) const {
    const double sum = std::accumulate(x, x + size(), 0.0);
    if (nearly_equal(sum, 1)) return std::nullopt;
    return Violation{std::nullopt, "sum to 1, but it sums to", sum};
  }

  HelmertBasis basis_;
  double half_log_size_;
};

}  // namespace

std::unique_ptr<Transform> make_sum_to_zero_vector(Shape shape) {
  return std::make_unique<SumToZero>(shape.rows);
}

std::unique_ptr<Transform> make_simplex(Shape shape) {
  return std::make_unique<Simplex>(shape.rows);
}

}  // namespace mixwell
