#include "language/library/algebra/triangular.h"

#include <algorithm>
#include <memory>

#include "language/library/algebra/dense.h"
#include "language/library/algebra/product.h"

namespace mixwell::language {
namespace {

using Lower = dense::Triangle<const double>;

// The inputs are a packed triangle and then the right-hand sides.
class Substitution : public graph::Block {
 public:
  Substitution(std::size_t n, std::size_t sides) : n_(n), sides_(sides) {}

  std::size_t outputs() const override { return n_ * sides_; }

  bool forward(const Arrays& arrays, bool /*backward_follows*/, mw_call& /*call*/) const override {
    std::copy_n(arrays.in.data() + dense::triangle_size(n_), outputs(), arrays.out.data());
    const Lower lower = {arrays.in.data(), n_};
    if (sides_ == 1) {
      solve_one(lower, arrays.out.data());
    } else {
      solve_many(lower, {arrays.out.data(), sides_, n_});
    }
    return true;
  }

  void backward(const Arrays& arrays, const double* out_adjoints,
                double* in_adjoints) const override {
    double* side_adjoints = in_adjoints + dense::triangle_size(n_);
    std::copy_n(out_adjoints, outputs(), side_adjoints);
    const Lower lower = {arrays.in.data(), n_};
    if (sides_ == 1) {
      reverse_one(lower, arrays.out.data(), side_adjoints, {in_adjoints, n_});
    } else {
      reverse_many(lower, {arrays.out.data(), sides_, n_}, {side_adjoints, sides_, n_},
                   {in_adjoints, n_});
    }
  }

 private:
  // With one side the vector loops run down the triangle's columns, and with more, across them.
  void solve_one(Lower lower, double* x) const {
    const simd::LinearKernels& kernels = simd::linear_kernels();
    for (std::size_t j = 0; j < n_; ++j) {
      x[j] /= lower(j, j);
      kernels.add_scaled(x + j + 1, x + j + 1, -x[j], &lower(j, j) + 1, n_ - j - 1);
    }
  }

  void reverse_one(Lower lower, const double* x, double* side,
                   dense::Triangle<double> found) const {
    const simd::LinearKernels& kernels = simd::linear_kernels();
    for (std::size_t j = n_; j-- > 0;) {
      side[j] = (side[j] - kernels.dot(&lower(j, j) + 1, side + j + 1, n_ - j - 1)) / lower(j, j);
    }
    for (std::size_t j = 0; j < n_; ++j)
      kernels.add_scaled(&found(j, j), &found(j, j), -x[j], side + j, n_ - j);
  }

  void solve_many(Lower lower, dense::Matrix x) const {
    for (std::size_t i = 0; i < n_; ++i) {
      dense::add_columns(&x(0, i), x, {0, 0, sides_, i},
                         [&](std::size_t j) { return -lower(i, j); });
      dense::scale(&x(0, i), 1 / lower(i, i), sides_);
    }
  }

  void reverse_many(Lower lower, dense::ConstMatrix x, dense::Matrix sides,
                    dense::Triangle<double> found) const {
    for (std::size_t j = n_; j-- > 0;) {
      dense::add_columns(&sides(0, j), sides, {0, j + 1, sides_, n_ - j - 1},
                         [&](std::size_t i) { return -lower(i, j); });
      dense::scale(&sides(0, j), 1 / lower(j, j), sides_);
      dense::project(sides, {0, j, sides_, n_ - j}, &x(0, j),
                     [&](std::size_t i, double product) { found(i, j) = -product; });
    }
  }

  std::size_t n_;
  std::size_t sides_;
};

Value solve_by_block(const Value& lower, const Value& rows) {
  std::vector<Real> inputs = packed_lower(lower);
  for (std::size_t i = 0; i < rows.size(); ++i) inputs.push_back(rows[i]);
  const auto block = std::make_shared<const Substitution>(rows_of(lower), rows_of(rows));
  return {rows.sizes(), graph::apply(block, inputs, "")};
}

Value solve_by_elements(const Value& lower, const Value& rows) {
  const std::size_t n = rows_of(lower);
  const std::size_t sides = rows_of(rows);
  Value x(rows.sizes());
  for (std::size_t i = 0; i < n; ++i) {
    const graph::Subsite subsite(i);
    const Value known_part = lower.view(i, n, {i});
    for (std::size_t s = 0; s < sides; ++s)
      x.set(s, i, minus_dot(rows(s, i), known_part, x.view(s, sides, {i})) / lower(i, i));
  }
  return x;
}

// A loop that brings one row at a time would get a block for each, and every block would gather
// the whole triangle. Once such a loop has shown itself, its rows become lanes instead.
bool suits_elements(const Value& lower, const Value& rows) {
  constexpr std::size_t kLargestInLanes = 48;  // beyond, lanes gain little and cost much memory
  constexpr std::size_t kFewPasses = 8;
  const std::size_t n = rows_of(lower);
  if (n <= kShortVector) return true;
  if (n > kLargestInLanes || rows_of(rows) > 1 || lower.is_constant()) return false;
  const Value diagonal = diagonal_of(lower);
  return graph::Tracer::current().memo.count({"triangle", diagonal.strided(), 1}) > kFewPasses;
}

Value columns_reversed(const Value& matrix) {
  const std::size_t n = columns_of(matrix);
  return generate_matrix(rows_of(matrix), n,
                         [&](std::size_t i, std::size_t j) { return matrix(i, n - 1 - j); });
}

}  // namespace

Value solve_lower(const Value& lower, const Value& rows) {
  if (rows.size() == 0) return rows;
  return suits_elements(lower, rows) ? solve_by_elements(lower, rows) : solve_by_block(lower, rows);
}

// Read from its last element to its first, an upper triangle is a lower one.
Value solve_upper(const Value& upper, const Value& rows) {
  const graph::Subsite subsite(kShortVector);
  const Value lower =
      generate(upper.sizes(), [&](std::size_t i) { return upper[upper.size() - 1 - i]; });
  return columns_reversed(solve_lower(lower, columns_reversed(rows)));
}

Value times_lower(const Value& rows, const Value& lower) {
  const std::size_t n = rows_of(lower);
  if (!suits_elements(lower, rows)) return matrix_product(rows, lower);
  return generate_matrix(rows_of(rows), n, [&](std::size_t i, std::size_t j) {
    const graph::Subsite subsite(j);
    return -minus_dot(0, rows.item(i).view(j, 1, {n - j}), lower.column(j).view(j, 1, {n - j}));
  });
}

}  // namespace mixwell::language
