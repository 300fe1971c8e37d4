// The multivariate normal and Student distributions.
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

// What the last argument is.
enum class Spread : std::uint8_t { kCovariance, kFactor, kPrecision };

// The Cholesky factor of the covariance, or of the precision.
Value factor_of(const Arguments& arguments, Spread spread) {
  constexpr std::array kNames = {"covariance", "Cholesky factor", "precision"};
  const MatrixOperand matrix = {arguments.name, kNames[static_cast<std::size_t>(spread)],
                                arguments.values.back()};
  if (spread != Spread::kFactor) {
    matrix.require_not_empty();
    return cholesky_factor(matrix);
  }
  matrix.order();
  matrix.require_cholesky_factor();
  return matrix.value;
}

// A vector or an array of them, with one in each row.
Value as_rows(const MatrixOperand& vectors, std::size_t n) {
  const Value& value = vectors.value;
  const std::size_t count = value.rank() == 2 ? rows_of(value) : 1;
  if (count > 0 && value.sizes().back() != n) {
    fault(vectors.title(), " has size ", value.sizes().back(), ", but the matrix is ", n, " x ", n);
  }
  return value.reshaped({count, n});
}

Value locations(const Arguments& arguments, std::size_t n) {
  const MatrixOperand location = {arguments.name, "location", arguments[arguments.size() - 2]};
  location.require_finite();
  return as_rows(location, n);
}

Real degrees_of_freedom(const Arguments& arguments) {
  const Value& nu = arguments[arguments.size() - 3];
  require_in(distributions::kPositive, nu, {arguments.name, "nu"});
  return nu[0];
}

Value residuals(const Arguments& arguments, std::size_t n) {
  const MatrixOperand variate = {arguments.name, "variate", arguments[0]};
  variate.require_numbers();
  const Value y = as_rows(variate, n);
  const Value mu = locations(arguments, n);
  const bool one_y = variate.value.rank() == 1;
  const bool one_mu = arguments[arguments.size() - 2].rank() == 1;
  if (!one_y && !one_mu) require_same_sizes({rows_of(y)}, {rows_of(mu)}, arguments.name);
  return generate_matrix(rows_of(one_y ? mu : y), n, [&](std::size_t i, std::size_t j) {
    const graph::Subsite subsite = position(j, n);
    return y(one_y ? 0 : i, j) - mu(one_mu ? 0 : i, j);
  });
}

// What the densities share.
struct Standardised {
  Standardised(const Arguments& arguments, Spread spread) {
    const Value factor = factor_of(arguments, spread);
    const Value rows = residuals(arguments, rows_of(factor));
    const bool precision = spread == Spread::kPrecision;
    squared_distances =
        squared_norms(precision ? times_lower(rows, factor) : solve_lower(factor, rows));
    log_volume = (precision ? -1.0 : 1.0) * log_diagonal_sum(factor);
    dimension = static_cast<double>(rows_of(factor));
    count = static_cast<double>(rows_of(rows));
  }

  Value squared_distances;
  Real log_volume;
  double dimension;
  double count;
};

template <Spread spread>
Value normal_density(const Arguments& arguments) {
  const Standardised z(arguments, spread);
  if (z.count == 0) return Real(0);
  const Real each = z.log_volume + z.dimension / 2 * std::log(2 * std::numbers::pi);
  const Real normaliser = z.count * each;
  return -0.5 * total_of(z.squared_distances) - normaliser;
}

template <Spread spread>
Value student_density(const Arguments& arguments) {
  const Real nu = degrees_of_freedom(arguments);
  const Standardised z(arguments, spread);
  if (z.count == 0 || z.dimension == 0) return Real(0);
  const double half = z.dimension / 2;
  // A difference of log gammas would cancel when nu is large.
  const Real half_nu = nu / 2.0;
  const Real gamma_ratio = graph::apply("lgamma", {half}) - graph::apply("lbeta", {half_nu, half});
  const Real log_nu_pi = graph::log(nu) + std::log(std::numbers::pi);
  const Real scaled_volume = half * log_nu_pi + z.log_volume;
  const Real normaliser = gamma_ratio - scaled_volume;
  const Value logs = generate(z.squared_distances.sizes(), [&](std::size_t i) {
    return graph::apply("log1p", {z.squared_distances[i] / nu});
  });
  const Real decay = (half_nu + half) * total_of(logs);
  return z.count * normaliser - decay;
}

// Each draw is a location plus a normal vector times stretch().
template <class Stretch>
Value draw_around_locations(const Arguments& arguments, Spread spread, Stretch stretch) {
  const Value factor = factor_of(arguments, spread);
  const std::size_t n = rows_of(factor);
  const Value mu = locations(arguments, n);
  const Value white = generate(mu.sizes(), [](std::size_t) { return draw("normal", {0, 1}); });
  const Value shaped = spread == Spread::kPrecision ? solve_upper(transposed(factor), white)
                                                    : matrix_product(white, transposed(factor));
  const Value stretches = generate({rows_of(mu)}, [&](std::size_t) { return stretch(); });
  const Value draws = generate_matrix(rows_of(mu), n, [&](std::size_t i, std::size_t j) {
    return mu(i, j) + stretches[i] * shaped(i, j);
  });
  return arguments.result.array_rank > 0 ? draws : draws.reshaped({n});
}

template <Spread spread>
Value normal_draws(const Arguments& arguments) {
  return draw_around_locations(arguments, spread, [] { return Real(1); });
}

template <Spread spread>
Value student_draws(const Arguments& arguments) {
  const Real nu = degrees_of_freedom(arguments);
  return draw_around_locations(arguments, spread,
                               [&] { return graph::sqrt(nu / draw("chi_square", {nu})); });
}

constexpr std::string_view kNormal =
    "real(vectors or row_vectors y | vectors or row_vectors mu, matrix)";
constexpr std::string_view kStudent =
    "real(vectors or row_vectors y | real nu, vectors or row_vectors mu, matrix)";
constexpr std::string_view kNormalDraws = "vectors(vectors or row_vectors mu, matrix)";
constexpr std::string_view kStudentDraws = "vectors(real nu, vectors or row_vectors mu, matrix)";

constexpr auto kFunctions = std::to_array<Function>({
    {"multi_normal_lpdf", kNormal, normal_density<Spread::kCovariance>},
    {"multi_normal_cholesky_lpdf", kNormal, normal_density<Spread::kFactor>},
    {"multi_normal_prec_lpdf", kNormal, normal_density<Spread::kPrecision>},
    {"multi_student_t_lpdf", kStudent, student_density<Spread::kCovariance>},
    {"multi_student_t_cholesky_lpdf", kStudent, student_density<Spread::kFactor>},
    {"multi_normal_rng", kNormalDraws, normal_draws<Spread::kCovariance>},
    {"multi_normal_cholesky_rng", kNormalDraws, normal_draws<Spread::kFactor>},
    {"multi_normal_prec_rng", kNormalDraws, normal_draws<Spread::kPrecision>},
    {"multi_student_t_rng", kStudentDraws, student_draws<Spread::kCovariance>},
    {"multi_student_t_cholesky_rng", kStudentDraws, student_draws<Spread::kFactor>},
});

}  // namespace

std::span<const Function> multi_normal_functions() { return kFunctions; }

}  // namespace mixwell::language
