// The covariance functions of Gaussian processes.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "language/library/algebra/operand.h"
#include "language/library/algebra/product.h"
#include "language/library/argument_checks.h"

namespace mixwell::language {
namespace {

// A call's one or two sets of points, each point a row, and the arguments that follow them.
class Points {
 public:
  explicit Points(const Arguments& arguments)
      : arguments_(arguments), sets_(arguments[1].rank() == 0 ? 1 : 2) {
    first = set(0);
    second = one_set() ? first : set(1);
    if (pairs_exist() && dimension() != columns_of(second)) {
      fault("the points of ", arguments.name, " must have one size, but have ", dimension(),
            " and ", columns_of(second));
    }
  }

  bool one_set() const { return sets_ == 1; }
  bool pairs_exist() const { return rows_of(first) > 0 && rows_of(second) > 0; }
  std::size_t dimension() const { return columns_of(first); }

  // Argument k of those after the points.
  const Value& setting(std::size_t k, std::string_view name,
                       const distributions::Domain& domain = distributions::kPositive) const {
    require_in(domain, arguments_[sets_ + k], {arguments_.name, name});
    return arguments_[sets_ + k];
  }
  std::string_view function() const { return arguments_.name; }

  // correlation(differences) is asked only of points that may differ, since a distance has no
  // derivative at zero.
  template <class Correlation>
  Value covariances(Correlation correlation) const {
    const Real variance = graph::square(setting(0, "sigma")[0]);
    Value differences(Sizes{1, dimension()});
    const auto element = [&](std::size_t i, std::size_t j) {
      bool same = true;
      for (std::size_t d = 0; d < dimension(); ++d) {
        const graph::Subsite subsite = position(d, dimension());
        differences.set(d, first(i, d).same_as(second(j, d)) ? 0 : first(i, d) - second(j, d));
        same = same && differences[d].is(0);
      }
      return same ? variance : variance * correlation(differences);
    };
    if (one_set()) return generate_symmetric(rows_of(first), element);
    return generate_matrix(rows_of(first), rows_of(second), element);
  }

  Value first;
  Value second;

 private:
  Value set(std::size_t k) const {
    const Value& given = arguments_[k];
    MatrixOperand{arguments_.name, "input", given}.require_numbers();
    return given.rank() == 2 ? given : given.reshaped({given.size(), 1});
  }

  const Arguments& arguments_;
  std::size_t sets_;
};

Real squared_length(const Value& differences) {
  return differences.size() == 1 ? graph::square(differences[0]) : squared_norms(differences)[0];
}

Real length(const Value& differences) {
  return differences.size() == 1 ? graph::apply("abs", {differences[0]})
                                 : graph::sqrt(squared_length(differences));
}

// Distances in length scales. Between data, they are constants times a few nodes.
class Ruler {
 public:
  explicit Ruler(const Points& points) {
    const Value& scales = points.setting(1, "length_scale");
    if (scales.rank() > 0 && points.pairs_exist() && scales.size() != points.dimension()) {
      fault(points.function(), " has ", scales.size(), " length scales for points of size ",
            points.dimension());
    }
    inverses_ = generate(scales.sizes(), [&](std::size_t d) { return 1.0 / scales[d]; });
    weights_ = generate(scales.sizes(), [&](std::size_t d) { return graph::square(inverses_[d]); });
  }

  Real squared_distance(const Value& differences) const {
    if (weights_.rank() == 0) return squared_length(differences) * weights_[0];
    const Value squares =
        generate(weights_.sizes(), [&](std::size_t d) { return graph::square(differences[d]); });
    return graph::dot(squares.strided(), weights_.strided());
  }

  Real distance(const Value& differences) const {
    return weights_.rank() == 0 ? length(differences) * inverses_[0]
                                : graph::sqrt(squared_distance(differences));
  }

 private:
  Value inverses_;
  Value weights_;
};

Real exp_quad(const Ruler& ruler, const Value& differences) {
  return graph::exp(-0.5 * ruler.squared_distance(differences));
}

Real exponential(const Ruler& ruler, const Value& differences) {
  return graph::exp(-ruler.distance(differences));
}

Real matern32(const Ruler& ruler, const Value& differences) {
  const Real r = std::numbers::sqrt3 * ruler.distance(differences);
  const Real decay = graph::exp(-r);
  return (1.0 + r) * decay;
}

Real matern52(const Ruler& ruler, const Value& differences) {
  const Real r = std::sqrt(5.0) * ruler.distance(differences);
  const Real decay = graph::exp(-r);
  const Real linear = 1.0 + r;
  return (linear + graph::square(r) / 3.0) * decay;
}

template <Real (*correlation)(const Ruler&, const Value&)>
Value stationary(const Arguments& arguments) {
  const Points points(arguments);
  const Ruler ruler(points);
  return points.covariances(
      [&](const Value& differences) { return correlation(ruler, differences); });
}

Value periodic(const Arguments& arguments) {
  const Points points(arguments);
  const Real weight = -2.0 / graph::square(points.setting(1, "length_scale")[0]);
  const Real frequency = std::numbers::pi / points.setting(2, "period")[0];
  return points.covariances([&](const Value& differences) {
    const Real sine = graph::apply("sin", {length(differences) * frequency});
    return graph::exp(graph::square(sine) * weight);
  });
}

Value dot_prod(const Arguments& arguments) {
  const Points points(arguments);
  const Real sigma = points.setting(0, "sigma", distributions::kNonNegative)[0];
  for (const Value& set : arguments.values.first(arguments.size() - 1))
    MatrixOperand{arguments.name, "input", set}.require_finite();
  if (!points.pairs_exist()) return Value(Sizes{rows_of(points.first), rows_of(points.second)});
  const Real variance = graph::square(sigma);
  const Value products = points.one_set() ? times_own_transpose(points.first)
                                          : matrix_product(points.first, transposed(points.second));
  const auto element = [&](std::size_t i, std::size_t j) { return variance + products(i, j); };
  if (points.one_set()) return generate_symmetric(rows_of(products), element);
  return generate_matrix(rows_of(products), columns_of(products), element);
}

#define MIXWELL_OF_VECTORS(rest) \
  "matrix(array[] vector, " rest "); matrix(array[] vector, array[] vector, " rest ")"
#define MIXWELL_OF_POINTS(rest)                                              \
  "matrix(array[] real, " rest "); matrix(array[] real, array[] real, " rest \
  "); " MIXWELL_OF_VECTORS(rest)
constexpr std::string_view kStationary =
    MIXWELL_OF_POINTS("real sigma, real length_scale") "; " MIXWELL_OF_VECTORS(
        "real sigma, array[] real length_scale");

constexpr auto kFunctions = std::to_array<Function>({
    {"gp_exp_quad_cov", kStationary, stationary<exp_quad>},
    {"gp_exponential_cov", kStationary, stationary<exponential>},
    {"gp_matern32_cov", kStationary, stationary<matern32>},
    {"gp_matern52_cov", kStationary, stationary<matern52>},
    {"gp_periodic_cov", MIXWELL_OF_POINTS("real sigma, real length_scale, real period"), periodic},
    {"gp_dot_prod_cov", MIXWELL_OF_POINTS("real sigma"), dot_prod},
});

}  // namespace

std::span<const Function> covariance_functions() { return kFunctions; }

}  // namespace mixwell::language
