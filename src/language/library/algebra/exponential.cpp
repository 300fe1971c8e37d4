// Taylor's series for the matrix over a power of two, whose sum is then squared as often.
#include "language/library/algebra/exponential.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "language/library/algebra/dense.h"
#include "language/library/algebra/matrix.h"

namespace mixwell::language {
namespace {

using dense::ConstMatrix;
using dense::Matrix;

// A matrix and, in the reverse pass only, its derivative in one direction.
struct Moving {
  Matrix value;
  Matrix slope;
};

// product = factor a b
void multiply(Moving product, double factor, Moving a, Moving b) {
  std::fill(product.value.data, product.slope.end(), 0.0);
  dense::add_ab(product.value, a.value, b.value);
  if (product.slope.size() > 0) {
    dense::add_ab(product.slope, a.slope, b.value);
    dense::add_ab(product.slope, a.value, b.slope);
  }
  dense::scale(product.value.data, factor, product.value.size() + product.slope.size());
}

double largest_column_sum(ConstMatrix a) {
  double largest = 0;
  for (std::size_t j = 0; j < a.columns; ++j) {
    double sum = 0;
    for (std::size_t i = 0; i < a.rows; ++i) sum += std::abs(a(i, j));
    largest = std::max(largest, sum);
  }
  return largest;
}

Moving exponential(Moving a, Moving sum, Moving spare) {
  constexpr int kDegree = 18;  // 1 / 19! is below the rounding error
  const double norm = largest_column_sum(a.value);
  const int squarings = norm >= 1 && std::isfinite(norm) ? std::ilogb(norm) + 1 : 0;
  const auto add_identity = [&] {
    for (std::size_t i = 0; i < sum.value.rows; ++i) sum.value(i, i) += 1;
  };
  std::fill(sum.value.data, sum.slope.end(), 0.0);
  add_identity();
  for (int k = kDegree; k > 0; --k) {
    multiply(spare, std::ldexp(1.0 / k, -squarings), a, sum);
    std::swap(sum, spare);
    add_identity();
  }
  for (int k = 0; k < squarings; ++k) {
    multiply(spare, 1, sum, sum);
    std::swap(sum, spare);
  }
  return sum;
}

class Exponential : public graph::Block {
 public:
  explicit Exponential(std::size_t n) : n_(n) {}

  std::size_t outputs() const override { return n_ * n_; }
  std::size_t scratch_size() const override { return 6 * outputs(); }

  bool forward(const Arrays& arrays, bool /*backward_follows*/, mw_call& /*call*/) const override {
    const Matrix result = run(arrays, nullptr).value;
    std::copy(result.data, result.end(), arrays.out.data());
    return true;
  }

  // The transposed adjoint is the derivative in the direction of the result's transposed adjoint.
  void backward(const Arrays& arrays, const double* out_adjoints,
                double* in_adjoints) const override {
    transpose({in_adjoints, n_, n_}, run(arrays, out_adjoints).slope);
  }

 private:
  static void transpose(Matrix to, ConstMatrix from) {
    for (std::size_t j = 0; j < to.columns; ++j) {
      for (std::size_t i = 0; i < to.rows; ++i) to(i, j) = from(j, i);
    }
  }

  Moving run(const Arrays& arrays, const double* out_adjoints) const {
    const auto room = [&](std::size_t k) {
      const Matrix value = {arrays.scratch + 2 * k * outputs(), n_, n_};
      return Moving{value, {value.end(), n_, out_adjoints != nullptr ? n_ : 0}};
    };
    const Moving a = room(0);
    std::copy(arrays.in.begin(), arrays.in.end(), a.value.data);
    if (out_adjoints != nullptr) transpose(a.slope, {out_adjoints, n_, n_});
    return exponential(a, room(1), room(2));
  }

  std::size_t n_;
};

}  // namespace

Value exponential_of(const Value& square) {
  return remembered("exponential", square, square.sizes(), [&] {
    const auto block = std::make_shared<const Exponential>(rows_of(square));
    return Value(square.sizes(), graph::apply(block, square.elements(), ""));
  });
}

}  // namespace mixwell::language
