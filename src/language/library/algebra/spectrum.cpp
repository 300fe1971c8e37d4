// Householder's reduction to a tridiagonal matrix, then implicit QR steps with Wilkinson's shift
// (Golub and Van Loan, section 8.3). Every choice that bears on the eigenvectors' signs is made as
// in Eigen, which Stan uses, but whose solver allocates.
#include "language/library/algebra/spectrum.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

#include "language/library/algebra/householder.h"
#include "language/library/algebra/matrix.h"

namespace mixwell::language {
namespace {

using dense::ConstMatrix;
using dense::Matrix;

// The matrix is basis T basis', where T has this diagonal, and `beside` next to it.
struct Tridiagonal {
  double* diagonal;
  double* beside;
  Matrix basis;

  // Destroys `a`. `weights` is room for a column.
  void reduce(Matrix a, double* weights) const {
    const simd::LinearKernels& kernels = simd::linear_kernels();
    const std::size_t n = a.rows;
    for (std::size_t k = 0; k + 1 < n; ++k) {
      const std::size_t rest = n - k - 1;
      double* v = &a(k + 1, k);
      const dense::Reflection reflection = dense::make_reflection(v, rest);
      weights[k] = reflection.weight;
      beside[k] = reflection.image;
      double* w = diagonal;  // not yet in use
      std::fill_n(w, rest, 0.0);
      dense::add_columns(w, a, {k + 1, k + 1, rest, rest},
                         [&](std::size_t j) { return reflection.weight * a(j, k); });
      kernels.add_scaled(w, w, -reflection.weight / 2 * kernels.dot(w, v, rest), v, rest);
      for (std::size_t j = 0; j < rest; ++j) {
        double* column = &a(k + 1, k + 1 + j);
        kernels.add_scaled(column, column, -w[j], v, rest);
        kernels.add_scaled(column, column, -v[j], w, rest);
      }
    }
    for (std::size_t k = 0; k < n; ++k) diagonal[k] = a(k, k);
    dense::multiply_reflections(basis, a, weights, n - 1, 1);
    if (n == 3 && weights[0] != 0) take_signs_of_order_three();
  }

  // Eigen has a closed form for this order, whose one reflection has a positive image.
  void take_signs_of_order_three() const {
    if (beside[0] > 0) return;
    beside[0] = -beside[0];
    dense::scale(&basis(0, 1), -1, 2 * basis.rows);
  }

  bool negligible(std::size_t k) const {
    const double scaled = beside[k] / std::numeric_limits<double>::epsilon();
    return scaled * scaled <= std::abs(diagonal[k]) + std::abs(diagonal[k + 1]);
  }

  double shift(std::size_t last) const {
    const double half_gap = (diagonal[last - 1] - diagonal[last]) / 2;
    const double off = beside[last - 1];
    if (half_gap == 0) return diagonal[last] - std::abs(off);
    return diagonal[last] -
           off * (off / (half_gap + std::copysign(std::hypot(half_gap, off), half_gap)));
  }

  // Chases a bulge from the first row to the last.
  void step(std::size_t first, std::size_t last) const {
    double x = diagonal[first] - shift(last);
    double bulge = beside[first];
    for (std::size_t k = first; k < last && bulge != 0; ++k) {
      const double squared = x * x + bulge * bulge;
      const double length = std::isnormal(squared) ? std::sqrt(squared) : std::hypot(x, bulge);
      const double c = x / length;
      const double s = bulge / length;
      const double p = diagonal[k];
      const double q = diagonal[k + 1];
      const double off = beside[k];
      diagonal[k] = c * (c * p + s * off) + s * (c * off + s * q);
      diagonal[k + 1] = s * (s * p - c * off) + c * (c * q - s * off);
      x = beside[k] = c * (c * off - s * p) + s * (c * q - s * off);
      if (k > first) beside[k - 1] = length;
      if (k + 1 < last) {
        bulge = s * beside[k + 1];
        beside[k + 1] *= c;
      }
      rotate(&basis(0, k), &basis(0, k + 1), c, s);
    }
  }

  void rotate(double* __restrict left, double* __restrict right, double c, double s) const {
    for (std::size_t i = 0; i < basis.rows; ++i) {
      const double old_left = left[i];
      left[i] = c * old_left + s * right[i];
      right[i] = c * right[i] - s * old_left;
    }
  }

  bool diagonalise() const {
    constexpr std::size_t kMostStepsEach = 30;
    std::size_t last = basis.rows - 1;
    for (std::size_t steps = 0; steps <= kMostStepsEach * basis.rows; ++steps) {
      for (std::size_t k = 0; k < last; ++k) {
        if (negligible(k)) beside[k] = 0;
      }
      while (last > 0 && beside[last - 1] == 0) --last;
      if (last == 0) return true;
      std::size_t first = last - 1;
      while (first > 0 && beside[first - 1] != 0) --first;
      step(first, last);
    }
    return false;
  }

  void sort() const {
    const std::size_t n = basis.rows;
    for (std::size_t k = 0; k < n; ++k) {
      const std::size_t least = std::min_element(diagonal + k, diagonal + n) - diagonal;
      if (least == k) continue;
      std::swap(diagonal[k], diagonal[least]);
      std::swap_ranges(&basis(0, k), &basis(0, k) + n, &basis(0, least));
    }
  }
};

// From a packed triangle to the eigenvalues and then the eigenvectors.
class Eigendecomposition : public graph::Block {
 public:
  explicit Eigendecomposition(std::size_t n) : n_(n) {}

  std::size_t outputs() const override { return n_ + n_ * n_; }
  std::size_t scratch_size() const override { return 2 * outputs(); }

  bool forward(const Arrays& arrays, bool /*backward_follows*/, mw_call& /*call*/) const override {
    double unit = std::numeric_limits<double>::min();
    for (const double x : arrays.in) {
      if (!std::isfinite(x)) return false;
      unit = std::max(unit, std::abs(x));
    }
    const dense::Triangle<const double> given = {arrays.in.data(), n_};
    const Matrix a = {arrays.scratch, n_, n_};
    for (std::size_t j = 0; j < n_; ++j) {
      for (std::size_t i = j; i < n_; ++i) a(i, j) = a(j, i) = given(i, j) / unit;
    }
    const Tridiagonal form = {arrays.out.data(), a.end(), {arrays.out.data() + n_, n_, n_}};
    form.reduce(a, a.end() + n_);
    if (!form.diagonalise()) return false;
    form.sort();
    dense::scale(form.diagonal, unit, n_);
    return true;
  }

  // The adjoint is V M V', where M has the eigenvalues' adjoints on its diagonal, and elsewhere the
  // turn that is asked of each pair of eigenvectors over the gap between their eigenvalues.
  void backward(const Arrays& arrays, const double* out_adjoints,
                double* in_adjoints) const override {
    const ConstMatrix vectors = {arrays.out.data() + n_, n_, n_};
    const Matrix middle = {arrays.scratch, n_, n_};
    const Matrix half = {middle.end(), n_, n_};
    std::fill(middle.data, half.end(), 0.0);
    dense::add_atb(middle, vectors, {out_adjoints + n_, n_, n_});
    for (std::size_t j = 0; j < n_; ++j) {
      middle(j, j) = out_adjoints[j];
      for (std::size_t i = j + 1; i < n_; ++i) {
        const double turn = (middle(i, j) - middle(j, i)) / 2;
        middle(i, j) = middle(j, i) = turn == 0 ? 0 : turn / (arrays.out[j] - arrays.out[i]);
      }
    }
    dense::add_ab(half, vectors, middle);
    const dense::Triangle<double> found = {in_adjoints, n_};
    for (std::size_t j = 0; j < n_; ++j) {
      dense::add_columns(&found(j, j), half, {j, 0, n_ - j, n_},
                         [&](std::size_t k) { return 2 * vectors(j, k); });
      found(j, j) /= 2;
    }
  }

 private:
  std::size_t n_;
};

}  // namespace

Spectrum spectrum_of(const MatrixOperand& symmetric) {
  const std::size_t n = symmetric.order();
  if (n == 0) return {Value(Sizes{0}), symmetric.value};
  const Value both = remembered("spectrum", symmetric.value, {n, n + 1}, [&] {
    symmetric.require_symmetric();
    return Value({n, n + 1}, graph::apply(std::make_shared<const Eigendecomposition>(n),
                                          packed_lower(symmetric.value),
                                          concat(symmetric.title(), " must be finite")));
  });
  return {both.column(0), both.view(n, 1, {n, n})};
}

}  // namespace mixwell::language
