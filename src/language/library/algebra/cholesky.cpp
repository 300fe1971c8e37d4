#include "language/library/algebra/cholesky.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "language/library/algebra/dense.h"
#include "language/library/algebra/matrix.h"

namespace mixwell::language {
namespace {

// From one packed triangle to another. It works on a square whose columns are padded with zeros to
// whole batches, and starts each loop at a whole batch, so that the kernels meet no remainders.
class Cholesky : public graph::Block {
 public:
  explicit Cholesky(std::size_t n) : n_(n), height_(batch_start(n + kBatch - 1)) {}

  std::size_t outputs() const override { return dense::triangle_size(n_); }
  std::size_t scratch_size() const override { return height_ * n_; }

  bool forward(const Arrays& arrays, bool /*backward_follows*/, mw_call& /*call*/) const override {
    const dense::Triangle<const double> given = {arrays.in.data(), n_};
    const dense::Triangle<double> factor = {arrays.out.data(), n_};
    const dense::Matrix work = cleared(arrays.scratch);
    for (std::size_t j = 0; j < n_; ++j) {
      const std::size_t top = batch_start(j);
      std::copy_n(&given(j, j), n_ - j, &work(j, j));
      dense::add_columns(&work(top, j), work, {top, 0, height_ - top, j},
                         [&](std::size_t k) { return -work(j, k); });
      if (!(work(j, j) > 0)) return false;
      const double root = std::sqrt(work(j, j));
      dense::scale(&work(top, j), 1 / root, height_ - top);
      work(j, j) = root;
      std::copy_n(&work(j, j), n_ - j, &factor(j, j));
    }
    return true;
  }

  // The forward loop, undone. `work` holds the adjoints found so far plus their transpose, so that
  // all that a column owes to the later ones is a single product.
  void backward(const Arrays& arrays, const double* out_adjoints,
                double* in_adjoints) const override {
    const dense::Triangle<const double> factor = {arrays.out.data(), n_};
    const dense::Triangle<const double> given = {out_adjoints, n_};
    const dense::Triangle<double> found = {in_adjoints, n_};
    const dense::Matrix work = cleared(arrays.scratch);
    for (std::size_t j = n_; j-- > 0;) {
      const std::size_t top = batch_start(j);
      const std::size_t below = n_ - j - 1;
      double* column = &work(j, j);
      std::copy_n(&given(j, j), n_ - j, column);
      dense::add_columns(&work(top, j), work, {top, j + 1, height_ - top, below},
                         [&](std::size_t k) { return -factor(k, j); });
      dense::scale(&work(top, j), 1 / factor(j, j), height_ - top);
      *column -= simd::linear_kernels().dot(column + 1, &factor(j, j) + 1, below) / factor(j, j);
      for (std::size_t i = j + 1; i < n_; ++i) work(j, i) = work(i, j);
      std::copy_n(column, n_ - j, &found(j, j));
      found(j, j) /= 2;
    }
  }

 private:
  static constexpr std::size_t kBatch = 8;

  static std::size_t batch_start(std::size_t row) { return row / kBatch * kBatch; }
  dense::Matrix cleared(double* scratch) const {
    std::fill_n(scratch, scratch_size(), 0.0);
    return {scratch, height_, n_};
  }

  std::size_t n_;
  std::size_t height_;
};

std::string refusal(const MatrixOperand& matrix) {
  return concat(matrix.title(), " is not positive definite");
}

Value factor_by_block(const MatrixOperand& matrix, std::size_t n) {
  const std::vector<Real> packed = graph::apply(std::make_shared<const Cholesky>(n),
                                                packed_lower(matrix.value), refusal(matrix));
  const dense::Triangle<const Real> factor = {packed.data(), n};
  return generate_matrix(n, n,
                         [&](std::size_t i, std::size_t j) { return i < j ? 0 : factor(i, j); });
}

Value factor_by_elements(const MatrixOperand& matrix, std::size_t n) {
  Value factor(Sizes{n, n}, 0);
  for (std::size_t j = 0; j < n; ++j) {
    for (std::size_t i = j; i < n; ++i) {
      const graph::Subsite subsite(i + j * n);
      const Real rest =
          minus_dot(matrix.value(i, j), factor.view(i, n, {j}), factor.view(j, n, {j}));
      if (i == j && !graph::holds(rest > 0)) graph::reject(refusal(matrix));
      factor.set(i, j, i == j ? graph::sqrt(rest) : rest / factor(j, j));
    }
  }
  return factor;
}

}  // namespace

Value cholesky_factor(const MatrixOperand& matrix) {
  const std::size_t n = matrix.order();
  return remembered("Cholesky factor", matrix.value, {n, n}, [&] {
    const graph::Subsite subsite(std::hash<std::string_view>()(matrix.name));
    matrix.require_symmetric();
    return n <= kSmallOrder ? factor_by_elements(matrix, n) : factor_by_block(matrix, n);
  });
}

Real log_diagonal_sum(const Value& factor) {
  const Value diagonal = diagonal_of(factor);
  return remembered("sum of logarithms", diagonal, {}, [&] {
    return total_of(
        generate(diagonal.sizes(), [&](std::size_t i) { return graph::log(diagonal[i]); }));
  })[0];
}

}  // namespace mixwell::language
