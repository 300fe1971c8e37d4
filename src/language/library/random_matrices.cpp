// The distributions of correlation and covariance matrices, all worked out on Cholesky factors.
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "language/library/algebra/cholesky.h"
#include "language/library/algebra/product.h"
#include "language/library/algebra/triangular.h"
#include "language/library/argument_checks.h"
#include "language/library/family_terms.h"

namespace mixwell::language {
namespace {

// Whether a distribution's matrices are given and returned whole, or as their factors.
enum class Given : std::uint8_t { kWhole, kFactor };
enum class Wishart : std::uint8_t { kPlain, kInverse };

Value factor_of(const MatrixOperand& matrix, Given given) {
  matrix.order();
  matrix.require_not_empty();
  if (given == Given::kWhole) return cholesky_factor(matrix);
  matrix.require_cholesky_factor();
  return matrix.value;
}

// The log of the product of L[i, i] ^ (n - i + extra), counting i from `first`. The Jacobian of
// L L' has this form.
Real log_falling_powers(const Value& factor, std::size_t first, Real extra) {
  const std::size_t n = rows_of(factor);
  return total_of(generate({n - first}, [&](std::size_t k) {
    const std::size_t i = first + k;
    return (static_cast<double>(n - i) + extra) * graph::log(factor(i, i));
  }));
}

Real lkj_shape(const Arguments& arguments) {
  require_in(distributions::kPositive, arguments[1], {arguments.name, "eta"});
  return arguments[1][0];
}

// Lewandowski, Kurowicka and Joe (2009): the volume is a product of beta functions.
Real lkj_log_volume(std::size_t n, Real eta) {
  return total_of(generate({n - 1}, [&](std::size_t i) {
    const double half = static_cast<double>(i + 1) / 2;
    const Real shape = eta + (half - 0.5);
    return 2 * half * graph::apply("lbeta", {shape, 0.5});
  }));
}

template <Given given>
Value lkj_density(const Arguments& arguments) {
  const Real eta = lkj_shape(arguments);
  const MatrixOperand variate = {arguments.name, "variate", arguments[0]};
  const std::size_t n = variate.order();
  if (n == 0) return Real(0);
  const Real power = 2.0 * eta - 2.0;
  const Real log_volume = lkj_log_volume(n, eta);
  if (given == Given::kFactor) {
    variate.require_lower_triangular();
    return log_falling_powers(variate.value, 1, power - 1.0) - log_volume;
  }
  variate.require_unit_diagonal();
  return power * log_diagonal_sum(cholesky_factor(variate)) - log_volume;
}

// The partial correlations are independent betas on (-1, 1).
template <Given given>
Value lkj_draw(const Arguments& arguments) {
  const Real eta = lkj_shape(arguments);
  const std::size_t n = known_size(arguments[0][0]);
  Value factor(Sizes{n, n}, 0);
  Value unspent(Sizes{n}, 1);  // of each row's squared length
  for (std::size_t j = 0; j < n; ++j) {
    const graph::Subsite subsite(j);
    factor.set(j, j, graph::sqrt(unspent[j]));
    const Real shape = eta + static_cast<double>(n - j) / 2 - 1.0;
    for (std::size_t i = j + 1; i < n; ++i) {
      const Real beta = draw("beta", {shape, shape});
      const Real partial = 2.0 * beta - 1.0;
      factor.set(i, j, partial * graph::sqrt(unspent[i]));
      const Real share = 1.0 - graph::square(partial);
      unspent.set(i, unspent[i] * share);
    }
  }
  if (given == Given::kFactor) return factor;
  const Value whole = times_own_transpose(factor);
  return generate_symmetric(n,
                            [&](std::size_t i, std::size_t j) { return i == j ? 1 : whole(i, j); });
}

struct WishartArguments {
  WishartArguments(const Arguments& arguments, Given given)
      : scale(factor_of({arguments.name, "scale", arguments.values.back()}, given)),
        n(rows_of(scale)),
        nu(arguments[arguments.size() - 2][0]) {
    if (!graph::holds(nu > static_cast<double>(n - 1))) {
      graph::reject("the argument nu of ", arguments.name, " is ", nu.stored(),
                    ", but must be greater than ", n - 1);
    }
  }

  Value scale;  // its factor
  std::size_t n;
  Real nu;
};

template <Wishart kind, Given given>
Value wishart_density(const Arguments& arguments) {
  const auto [scale, n, nu] = WishartArguments(arguments, given);
  const MatrixOperand variate = {arguments.name, "variate", arguments[0]};
  variate.require_order(n);
  const Value factor = factor_of(variate, given);
  // The two kinds differ only in which factor is divided by the other.
  const Value& above = kind == Wishart::kPlain ? factor : scale;
  const Value& below = kind == Wishart::kPlain ? scale : factor;
  const double order = static_cast<double>(n);
  const Real trace = total_of(squared_norms(solve_lower(below, transposed(above))));
  const Real log_ratio = log_diagonal_sum(above) - log_diagonal_sum(below);
  const Real power = nu * (log_ratio - order / 2 * std::numbers::ln2);
  const Real kernel = power - trace / 2.0;
  const Real log_gamma = graph::apply("lmgamma", {order, nu / 2.0});
  const Real normaliser = log_gamma + (order + 1) * log_diagonal_sum(factor);
  const Real density = kernel - normaliser;
  if (given == Given::kWhole) return density;
  const Real jacobian = log_falling_powers(factor, 0, 0) + order * std::numbers::ln2;
  return density + jacobian;
}

// Bartlett's triangle A gives a standard Wishart matrix A A'. With its degrees of freedom in the
// opposite order, A' A is one, and the inverse of A is then the factor of that matrix's inverse.
template <Wishart kind, Given given>
Value wishart_draw(const Arguments& arguments) {
  const WishartArguments wishart(arguments, given);
  const std::size_t n = wishart.n;
  const Value bartlett = generate_matrix(n, n, [&](std::size_t i, std::size_t j) {
    if (i != j) return i < j ? 0 : draw("normal", {0, 1});
    const std::size_t lost = kind == Wishart::kPlain ? i : n - 1 - i;
    return graph::sqrt(draw("chi_square", {wishart.nu - static_cast<double>(lost)}));
  });
  const Value factor =
      lower_part(kind == Wishart::kPlain ? matrix_product(wishart.scale, bartlett)
                                         : solve_upper(transposed(bartlett), wishart.scale));
  return given == Given::kFactor ? factor : times_own_transpose(factor);
}

constexpr std::string_view kLkj = "real(matrix y | real eta)";
constexpr std::string_view kLkjDraw = "matrix(int K, real eta)";
constexpr std::string_view kWishart = "real(matrix W | real nu, matrix S)";
constexpr std::string_view kWishartDraw = "matrix(real nu, matrix S)";

using enum Given;
using enum Wishart;

constexpr auto kFunctions = std::to_array<Function>({
    {"lkj_corr_lpdf", kLkj, lkj_density<kWhole>},
    {"lkj_corr_cholesky_lpdf", kLkj, lkj_density<kFactor>},
    {"lkj_corr_rng", kLkjDraw, lkj_draw<kWhole>},
    {"lkj_corr_cholesky_rng", kLkjDraw, lkj_draw<kFactor>},
    {"wishart_lpdf", kWishart, wishart_density<kPlain, kWhole>},
    {"wishart_cholesky_lpdf", kWishart, wishart_density<kPlain, kFactor>},
    {"inv_wishart_lpdf", kWishart, wishart_density<kInverse, kWhole>},
    {"inv_wishart_cholesky_lpdf", kWishart, wishart_density<kInverse, kFactor>},
    {"wishart_rng", kWishartDraw, wishart_draw<kPlain, kWhole>},
    {"wishart_cholesky_rng", kWishartDraw, wishart_draw<kPlain, kFactor>},
    {"inv_wishart_rng", kWishartDraw, wishart_draw<kInverse, kWhole>},
    {"inv_wishart_cholesky_rng", kWishartDraw, wishart_draw<kInverse, kFactor>},
});

}  // namespace

std::span<const Function> random_matrix_functions() { return kFunctions; }

}  // namespace mixwell::language
