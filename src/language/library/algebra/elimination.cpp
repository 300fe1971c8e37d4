#include "language/library/algebra/elimination.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include "language/library/algebra/dense.h"
#include "language/library/algebra/matrix.h"
#include "language/library/algebra/triangular.h"

namespace mixwell::language {
namespace {

// A factorisation of order n is kept as n + 2 columns: L below the diagonal and U from it on, then
// the row of the matrix that each row came from, then -1 for each step that changed the sign.
constexpr std::size_t kExtraColumns = 2;

class Elimination : public graph::Block {
 public:
  explicit Elimination(std::size_t n) : n_(n) {}

  std::size_t outputs() const override { return n_ * (n_ + kExtraColumns); }
  std::size_t scratch_size() const override { return n_ * n_; }

  bool forward(const Arrays& arrays, bool /*backward_follows*/, mw_call& /*call*/) const override {
    const dense::Matrix lu = {arrays.out.data(), n_, n_ + kExtraColumns};
    std::copy(arrays.in.begin(), arrays.in.end(), lu.data);
    std::iota(&lu(0, n_), &lu(0, n_ + 1), 0.0);
    const auto smaller = [](double a, double b) { return std::abs(a) < std::abs(b); };
    for (std::size_t k = 0; k < n_; ++k) {
      const std::size_t pivot = std::max_element(&lu(k, k), &lu(n_, k), smaller) - &lu(0, k);
      for (std::size_t j = 0; j <= n_; ++j) std::swap(lu(k, j), lu(pivot, j));
      lu(k, n_ + 1) = pivot == k ? 1 : -1;
      if (lu(k, k) == 0) continue;
      const std::size_t rest = n_ - k - 1;
      for (std::size_t i = k + 1; i < n_; ++i) lu(i, k) /= lu(k, k);
      for (std::size_t j = k + 1; j < n_; ++j) {
        double* column = &lu(k + 1, j);
        simd::linear_kernels().add_scaled(column, column, -lu(k, j), &lu(k + 1, k), rest);
      }
    }
    return true;
  }

  // The same steps undone, as if the rows had been in their final order from the start.
  void backward(const Arrays& arrays, const double* out_adjoints,
                double* in_adjoints) const override {
    const dense::ConstMatrix lu = {arrays.out.data(), n_, n_ + kExtraColumns};
    const dense::Matrix work = {arrays.scratch, n_, n_};
    std::copy_n(out_adjoints, work.size(), work.data);
    for (std::size_t k = n_ - 1; k-- > 0;) {
      const std::size_t rest = n_ - k - 1;
      const dense::Window later = {k + 1, k + 1, rest, rest};
      double* column = &work(k + 1, k);
      dense::add_columns(column, work, later, [&](std::size_t j) { return -lu(k, j); });
      dense::project(work, later, &lu(k + 1, k), [&](std::size_t j, double x) { work(k, j) -= x; });
      dense::scale(column, 1 / lu(k, k), rest);
      work(k, k) -= simd::linear_kernels().dot(column, &lu(k + 1, k), rest);
    }
    const dense::Matrix found = {in_adjoints, n_, n_};
    for (std::size_t j = 0; j < n_; ++j) {
      for (std::size_t i = 0; i < n_; ++i)
        found(static_cast<std::size_t>(lu(i, n_)), j) = work(i, j);
    }
  }

 private:
  std::size_t n_;
};

// The inputs are the source of each column, and then the columns.
class Reordering : public graph::Block {
 public:
  Reordering(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns) {}

  std::size_t outputs() const override { return rows_ * columns_; }

  bool forward(const Arrays& arrays, bool /*backward_follows*/, mw_call& /*call*/) const override {
    for (std::size_t j = 0; j < columns_; ++j)
      std::copy_n(arrays.in.data() + source(arrays, j), rows_, arrays.out.data() + j * rows_);
    return true;
  }

  void backward(const Arrays& arrays, const double* out_adjoints,
                double* in_adjoints) const override {
    for (std::size_t j = 0; j < columns_; ++j)
      std::copy_n(out_adjoints + j * rows_, rows_, in_adjoints + source(arrays, j));
  }

 private:
  std::size_t source(const Arrays& arrays, std::size_t j) const {
    return columns_ + static_cast<std::size_t>(arrays.in[j]) * rows_;
  }

  std::size_t rows_;
  std::size_t columns_;
};

// Exchanges the rows where row i has the larger pivot.
void contest_pivot(Value& lu, std::size_t k, std::size_t i) {
  const std::size_t n = rows_of(lu);
  const Real held = graph::apply("abs", {lu(k, k)});
  const Real wins = held < graph::apply("abs", {lu(i, k)});
  for (std::size_t j = 0; j <= n; ++j) {
    const graph::Subsite subsite(j);
    const Real upper = lu(k, j);
    lu.set(k, j, graph::select(wins, lu(i, j), upper));
    lu.set(i, j, graph::select(wins, upper, lu(i, j)));
  }
  lu.set(k, n + 1, graph::select(wins, -lu(k, n + 1), lu(k, n + 1)));
}

Value eliminate_by_elements(const Value& square) {
  const std::size_t n = rows_of(square);
  Value lu = generate_matrix(n, n + kExtraColumns, [&](std::size_t i, std::size_t j) {
    return j < n ? square(i, j) : j == n ? static_cast<double>(i) : 1;
  });
  for (std::size_t k = 0; k + 1 < n; ++k) {
    const graph::Subsite step(k);
    for (std::size_t i = k + 1; i < n; ++i) {
      const graph::Subsite row(i);
      contest_pivot(lu, k, i);
    }
    const Real pivot = graph::select(lu(k, k), lu(k, k), 1);  // only zeros lie below a zero
    for (std::size_t i = k + 1; i < n; ++i) {
      const graph::Subsite row(i);
      lu.set(i, k, lu(i, k) / pivot);
      for (std::size_t j = k + 1; j < n; ++j) {
        const graph::Subsite column(j);
        lu.set(i, j, lu(i, j) - lu(i, k) * lu(k, j));
      }
    }
  }
  return lu;
}

Value eliminated(const Value& square) {
  const std::size_t n = rows_of(square);
  const Sizes sizes = {n, n + kExtraColumns};
  return remembered("elimination", square, sizes, [&] {
    if (n <= kSmallOrder) return eliminate_by_elements(square);
    return Value(sizes,
                 graph::apply(std::make_shared<const Elimination>(n), square.elements(), ""));
  });
}

Value columns_reordered(const Value& matrix, const Value& sources) {
  const std::size_t n = sources.size();
  if (sources.is_constant()) {
    return generate_matrix(rows_of(matrix), n, [&](std::size_t i, std::size_t j) {
      return matrix(i, known_size(sources[j]));
    });
  }
  if (n > kSmallOrder) {
    std::vector<Real> inputs = sources.elements();
    for (std::size_t i = 0; i < matrix.size(); ++i) inputs.push_back(matrix[i]);
    const auto block = std::make_shared<const Reordering>(rows_of(matrix), n);
    return {matrix.sizes(), graph::apply(block, inputs, "")};
  }
  const Value matches = remembered("permutation", sources, {n, n}, [&] {
    return generate_matrix(n, n, [&](std::size_t k, std::size_t j) {
      return graph::apply("logical_eq", {sources[j], static_cast<double>(k)});
    });
  });
  return generate_matrix(rows_of(matrix), n, [&](std::size_t i, std::size_t j) {
    Real chosen = matrix(i, 0);
    for (std::size_t k = 1; k < n; ++k) {
      const graph::Subsite subsite(k + j * n);
      chosen = graph::select(matches(k, j), matrix(i, k), chosen);
    }
    return chosen;
  });
}

}  // namespace

Value solve_general(const Value& square, const Value& rows) {
  const std::size_t n = rows_of(square);
  const Value lu = eliminated(square);
  const Value lower =
      generate_matrix(n, n, [&](std::size_t i, std::size_t j) { return i == j ? 1 : lu(i, j); });
  return solve_upper(lu.reshaped({n, n}),
                     solve_lower(lower, columns_reordered(rows, lu.column(n))));
}

Real determinant_of(const Value& square) {
  const std::size_t n = rows_of(square);
  const Value lu = eliminated(square);
  Real product = 1;
  for (std::size_t k = 0; k < n; ++k) {
    const graph::Subsite subsite(k);
    const Real signed_pivot = lu(k, k) * lu(k, n + 1);
    product = product * signed_pivot;
  }
  return product;
}

Real log_determinant_of(const Value& square) {
  const Value pivots = diagonal_of(eliminated(square));
  return total_of(generate(
      pivots.sizes(), [&](std::size_t k) { return graph::log(graph::apply("abs", {pivots[k]})); }));
}

}  // namespace mixwell::language
