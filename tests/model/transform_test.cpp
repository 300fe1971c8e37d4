#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "model/spaces.h"
#include "model/transforms/elementwise.h"
#include "support/random.h"

namespace mixwell::spaces {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

constexpr double kStep = 1e-5;

Values normal_values(std::size_t count, std::uint64_t seed) {
  Values values(count);
  Random({.seed = seed}).fill_normal(values);
  for (double& value : values) value *= 0.6;
  return values;
}

template <class Function>
Values numerical_gradient(const Values& u, Function function) {
  Values gradient(u.size());
  for (std::size_t i = 0; i < u.size(); ++i) {
    Values above = u;
    Values below = u;
    above[i] += kStep;
    below[i] -= kStep;
    gradient[i] = (function(above) - function(below)) / (2 * kStep);
  }
  return gradient;
}

double dot(const Values& a, const Values& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// By Gram-Schmidt.
double log_volume(std::vector<Values> rows) {
  double sum = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double squares = dot(rows[i], rows[i]);
    sum += std::log(squares) / 2;
    for (std::size_t j = i + 1; j < rows.size(); ++j) {
      const double along = dot(rows[i], rows[j]) / squares;
      for (std::size_t k = 0; k < rows[j].size(); ++k) rows[j][k] -= along * rows[i][k];
    }
  }
  return sum;
}

class EveryType : public testing::TestWithParam<const char*> {
 protected:
  const ParameterSpace space_ = space_of(GetParam());
  const Values u_ = normal_values(space_.dimension(), 1);
  Point point_{space_, u_};
};

INSTANTIATE_TEST_SUITE_P(
    Transform, EveryType,
    testing::Values("real a, b; real<lower=1> c, d; real<lower=2> e; real f",
                    "vector<upper=-2>[3] v", "row_vector<lower=-1, upper=3>[4] v",
                    "matrix<offset=2, multiplier=3>[2, 3] m", "array[2, 3] real<lower=0> a",
                    "array[2] matrix<lower=0, upper=1>[2, 3] m", "simplex[5] p",
                    "simplex[1] p; real a", "array[2, 3] simplex[3] p", "ordered[4] c",
                    "array[2] positive_ordered[3] c", "array[3] ordered[1] c",
                    "sum_to_zero_vector[5] z", "sum_to_zero_vector[1] z; real a",
                    "array[2] unit_vector[3] d", "cholesky_factor_corr[5] L",
                    "array[2] cholesky_factor_corr[3] L", "cholesky_factor_cov[3] L",
                    "array[2] cholesky_factor_cov[4, 2] L", "corr_matrix[5] R",
                    "array[2] corr_matrix[3] R", "cov_matrix[4] S", "array[2] cov_matrix[2] S",
                    "corr_matrix[1] R; cholesky_factor_corr[1] L; cov_matrix[1] S",
                    "real a; vector[0] v; corr_matrix[0] R; array[0] simplex[3] p; real b"));

TEST_P(EveryType, LandsInside) {
  EXPECT_TRUE(std::isfinite(point_.log_jacobian));
  EXPECT_TRUE(space_.contains(point_.x, point_.scratch));
}

TEST_P(EveryType, PullBackMatchesDifferencesAndIgnoresConstants) {
  Values grad_x = normal_values(space_.size(), 2);
  const Values expected = numerical_gradient(u_, [&](const Values& u) {
    const Point point(space_, u);
    return dot(grad_x, point.x) + point.log_jacobian;
  });
  for (std::size_t i = 0; i < space_.size(); ++i) {
    if (space_.is_constant(i)) grad_x[i] = kNan;
  }
  for (int repeat = 0; repeat < 2; ++repeat) {
    Values grad_u(u_.size(), kNan);
    space_.pull_back(u_, point_.x, grad_x, point_.scratch, grad_u);
    EXPECT_THAT(grad_u, Pointwise(DoubleNear(1e-7), expected));
  }
}

TEST_P(EveryType, UnconstrainInverts) {
  Values u(u_.size(), kNan);
  EXPECT_EQ(space_.unconstrain(point_.x, u), u.size());
  EXPECT_THAT(Point(space_, u).x, Pointwise(DoubleNear(1e-12), point_.x));
}

TEST_P(EveryType, ConstantsAreTheElementsThatNeverMove) {
  const Point other(space_, normal_values(u_.size(), 3));
  for (std::size_t i = 0; i < space_.size(); ++i) {
    EXPECT_EQ(space_.is_constant(i), other.x[i] == point_.x[i]) << space_.element_names()[i];
  }
}

TEST_P(EveryType, RejectsWhatIsNotFinite) {
  for (const double bad : {kNan, kInf, -kInf}) {
    for (std::size_t i = 0; i < u_.size(); ++i) {
      Values u = u_;
      u[i] = bad;
      EXPECT_EQ(Point(space_, u).log_jacobian, -kInf) << bad << " at " << i;
    }
    for (std::size_t i = 0; i < space_.size(); ++i) {
      Values x = point_.x;
      x[i] = bad;
      EXPECT_FALSE(space_.contains(x, point_.scratch)) << bad << " at " << i;
    }
  }
}

TEST_P(EveryType, WhateverIsAcceptedFarOutIsInside) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Values u = normal_values(u_.size(), seed);
    for (double& value : u) value *= std::pow(1.1, seed * seed / 200.0);
    Point point(space_, u);
    if (point.log_jacobian == -kInf) continue;
    EXPECT_TRUE(std::isfinite(point.log_jacobian)) << seed;
    EXPECT_TRUE(space_.contains(point.x, point.scratch)) << seed;
  }
}

TEST(Transform, LogJacobianIsTheLogDeterminantOverTheFreeElements) {
  const std::vector<std::pair<const char*, std::vector<std::size_t>>> cases = {
      {"real<lower=1> a; real<upper=1> b; real<lower=-1, upper=3> c", {0, 1, 2}},
      {"vector<offset=1, multiplier=2.5>[2] v", {0, 1}},
      {"ordered[3] c; positive_ordered[2] d", {0, 1, 2, 3, 4}},
      {"simplex[4] p", {0, 1, 2}},
      {"array[2] simplex[3] p", {0, 1, 2, 3}},
      {"cholesky_factor_corr[4] L", {1, 2, 3, 6, 7, 11}},
      {"corr_matrix[4] R", {1, 2, 3, 6, 7, 11}},
      {"cholesky_factor_cov[3, 2] L", {0, 1, 2, 4, 5}},
      {"cov_matrix[3] S", {0, 1, 2, 4, 5, 8}},
  };
  for (const auto& [text, free_elements] : cases) {
    const ParameterSpace space = space_of(text);
    const Values u = normal_values(space.dimension(), 4);
    ASSERT_EQ(free_elements.size(), u.size()) << text;
    std::vector<Values> jacobian;
    for (const std::size_t i : free_elements) {
      jacobian.push_back(
          numerical_gradient(u, [&](const Values& v) { return Point(space, v).x[i]; }));
    }
    EXPECT_NEAR(Point(space, u).log_jacobian, log_volume(jacobian), 1e-7) << text;
  }
}

TEST(Transform, PullBackWeighsTheJacobian) {
  std::vector<std::unique_ptr<Transform>> transforms;
  transforms.push_back(make_elementwise({.upper = 1}, 3));
  transforms.push_back(make_elementwise({.lower = 0, .upper = 1}, 3));
  for (const Type& type : all_types()) {
    if (!type.is_structured()) continue;
    transforms.push_back(type.make_transform({3, type.form == Form::kVector ? 1U : 3U}));
  }
  for (const auto& transform : transforms) {
    const Values u = normal_values(transform->dimension(), 5);
    const Values grad_x = normal_values(transform->size(), 6);
    Values x(transform->size());
    Values scratch(transform->scratch_size());
    const auto weighted = [&](const Values& at) {
      const double log_jacobian =
          transform->constrain(at.data(), x.data(), scratch.data()).log_jacobian;
      return dot(grad_x, x) + 0.25 * log_jacobian;
    };
    const Values expected = numerical_gradient(u, weighted);
    weighted(u);
    Values grad_u(u.size());
    transform->pull_back(u.data(), x.data(), {grad_x.data(), 0.25}, scratch.data(), grad_u.data());
    EXPECT_THAT(grad_u, Pointwise(DoubleNear(1e-7), expected));
  }
}

void expect_maps(const char* text, const Values& u, const Values& x) {
  EXPECT_THAT(Point(space_of(text), u).x, Pointwise(DoubleNear(1e-14), x)) << text;
}

TEST(Transform, VectorsHaveTheirClosedForms) {
  using std::numbers::ln2;
  using std::numbers::sqrt2;
  expect_maps(
      "real<lower=1> a; real<upper=1> b; real<lower=-1, upper=2> c, d; "
      "real<offset=1, multiplier=3> e",
      {ln2, ln2, ln2, -ln2, 2}, {3, -1, 1, 0, 7});
  expect_maps("ordered[3] c; positive_ordered[2] d", {-1, 0, ln2, ln2, 0}, {-1, 0, 2, 2, 3});
  expect_maps("sum_to_zero_vector[3] z", {sqrt2, 2 * std::sqrt(6)}, {3, 1, -4});
  expect_maps("simplex[3] p", {sqrt2 * ln2, 0}, {4 / 7.0, 1 / 7.0, 2 / 7.0});
  expect_maps("unit_vector[2] d", {3, -4}, {0.6, -0.8});
  EXPECT_EQ(Point(space_of("unit_vector[2] d"), {3, -4}).log_jacobian, -12.5);
  EXPECT_EQ(Point(space_of("sum_to_zero_vector[3] z"), {3, -4}).log_jacobian, 0);
}

TEST(Transform, MatricesTakeTheirCoordinatesInStansOrder) {
  using std::numbers::ln2;  // whose tanh is 0.6
  expect_maps("cholesky_factor_cov[3, 2] L", {0, 5, ln2, 6, 7}, {1, 5, 6, 0, 2, 7});
  expect_maps("cov_matrix[3] S", {0, 0, ln2, 3, 0, 0}, {1, 0, 3, 0, 4, 0, 3, 0, 10});
  expect_maps("cholesky_factor_corr[4] L", {0, 0, ln2, 0, 0, 0},
              {1, 0, 0, 0, 0, 1, 0.6, 0, 0, 0, 0.8, 0, 0, 0, 0, 1});
  expect_maps("corr_matrix[4] R", {0, 0, ln2, 0, 0, 0},
              {1, 0, 0, 0.6, 0, 1, 0, 0, 0, 0, 1, 0, 0.6, 0, 0, 1});
}

TEST(Transform, IntervalJacobianIsAccurateBeyondWhereTheValueRounds) {
  const auto interval = make_elementwise({.lower = -1, .upper = 3}, 1);
  for (const auto& [u, expected] :
       {std::pair{45.0, -43.613705638880109}, {-800.0, -798.61370563888011}}) {
    double x = 0;
    double scratch = 0;
    const Constrained result = interval->constrain(&u, &x, &scratch);
    EXPECT_DOUBLE_EQ(result.log_jacobian, expected);
    EXPECT_FALSE(result.inside);
  }
}

TEST(Transform, ValuesNearABoundKeepTheirPrecision) {
  EXPECT_DOUBLE_EQ(Point(space_of("real<lower=-1, upper=0> a"), {100}).x[0], -std::exp(-100));
  EXPECT_DOUBLE_EQ(Point(space_of("cholesky_factor_corr[2] L"), {30}).x[3], 1 / std::cosh(30));
}

TEST(Transform, TheWidestIntervalDoesNotOverflow) {
  const ParameterSpace space = space_of("real<lower=-1e308, upper=1e308> a");
  Point point(space, {3});
  EXPECT_NEAR(point.x[0] / 1e308, std::tanh(1.5), 1e-15);
  const double slope = 0.5 / std::pow(std::cosh(1.5), 2);
  EXPECT_NEAR(point.log_jacobian, std::log(1e308 * slope), 1e-12);
  Values result(1);
  space.pull_back(Values{3}, point.x, Values{1e-307}, point.scratch, result);
  EXPECT_NEAR(result[0], 10 * slope - std::tanh(1.5), 1e-14);
  space.unconstrain(point.x, result);
  EXPECT_NEAR(result[0], 3, 1e-12);
}

TEST(Transform, RejectsPointsThatRoundOutOfTheInterior) {
  const std::vector<std::pair<const char*, Values>> cases = {
      {"real<lower=0> a", {-800}},
      {"real<lower=0> a", {710}},
      {"real<upper=1> a", {-40}},
      {"real<lower=-1, upper=3> a", {45}},
      {"real<multiplier=1e300> a", {1e10}},
      {"ordered[2] c", {1, -40}},
      {"ordered[2] c", {1, 710}},
      {"positive_ordered[1] c", {-800}},
      {"simplex[2] p", {600}},
      {"array[2] simplex[2] p", {600, 0}},
      {"sum_to_zero_vector[3] z", {1.7e308, 1.7e308}},
      {"unit_vector[2] d", {0, 0}},
      {"unit_vector[2] d", {1e200, 0}},
      {"cholesky_factor_corr[2] L", {800}},
      {"cholesky_factor_cov[1] L", {-800}},
      {"corr_matrix[2] R", {25}},
      {"cov_matrix[1] S", {400}},
      {"cov_matrix[2] S", {0, 1, -25}},
  };
  for (const auto& [text, u] : cases)
    EXPECT_EQ(Point(space_of(text), u).log_jacobian, -kInf) << text;
}

}  // namespace
}  // namespace mixwell::spaces
