#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "model/density.h"
#include "model/spaces.h"
#include "model/transforms/varying.h"

namespace mixwell::spaces {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

// constant + slope * x[input]
struct Term {
  double constant;
  double slope = 0;
  std::size_t input = 0;
};
using Field = std::vector<Term>;  // a single term is shared

// Its slopes pass through the scratch, which shows whether that survives until pull_back.
class LinearRange final : public VaryingRange {
 public:
  LinearRange(bool bounds, const Field& first, const Field& second)
      : layout_{bounds, first.size() == 1, second.size() == 1}, terms_(first) {
    terms_.insert(terms_.end(), second.begin(), second.end());
    for (const Term& term : terms_) {
      if (term.slope != 0) inputs_.push_back(term.input);
    }
  }

  RangeLayout layout() const override { return layout_; }
  std::string text() const override { return layout_.bounds ? "<bounds>" : "<scale>"; }
  std::span<const std::size_t> inputs() const override { return inputs_; }
  std::size_t scratch_size() const override { return terms_.size(); }

  bool evaluate(const double* x, double* ranges, double* slopes) const override {
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      slopes[i] = terms_[i].slope;
      ranges[i] = terms_[i].constant + (slopes[i] == 0 ? 0 : slopes[i] * x[terms_[i].input]);
    }
    return inputs_.empty() || x[inputs_[0]] != kRejected;
  }

  void pull_back(const double* adjoints, double* slopes, double* grad_x) const override {
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      if (slopes[i] != 0) grad_x[terms_[i].input] += slopes[i] * adjoints[i];
    }
  }

  static constexpr double kRejected = -77;

 private:
  RangeLayout layout_;
  Field terms_;
  std::vector<std::size_t> inputs_;
};

using Ranges = std::vector<std::pair<std::size_t, std::shared_ptr<const VaryingRange>>>;

auto bounds(const Field& lower, const Field& upper) {
  return std::make_shared<LinearRange>(true, lower, upper);
}
auto scale(const Field& offset, const Field& multiplier) {
  return std::make_shared<LinearRange>(false, offset, multiplier);
}
Term x_at(std::size_t input) { return {0, 1, input}; }

ParameterSpace varying_space(std::string_view text, const Ranges& ranges) {
  std::vector<Declaration> declarations = parse_declarations(text, Declares::kParameters);
  for (const auto& [variable, range] : ranges) declarations[variable].varying = range;
  return ParameterSpace(std::move(declarations));
}

// real<lower=0, upper=1> alpha; real<lower=0, upper=1 - alpha> beta;
ParameterSpace triangle() {
  return varying_space("real<lower=0, upper=1> alpha; real beta", {{1, bounds({{0}}, {{1, -1}})}});
}

ParameterSpace noncentred() {
  return varying_space("real mu; real tau; vector[2] theta", {{2, scale({x_at(0)}, {x_at(1)})}});
}

Values wave(std::size_t size, double step) {
  Values values(size);
  for (std::size_t i = 0; i < size; ++i) values[i] = std::sin(step * (i + 1.0));
  return values;
}

// Checks the gradient against differences, and that unconstrain and contains agree with constrain.
void expect_consistent(const ParameterSpace& space) {
  const Values u = wave(space.dimension(), 2.3);
  const Values grad_x = wave(space.size(), 0.9);
  for (const double weight : {1.0, 0.0}) {
    const auto lp = [&](std::size_t i, double step) {
      Values moved = u;
      moved[i] += step;
      const Point point(space, moved);
      return std::inner_product(grad_x.begin(), grad_x.end(), point.x.begin(),
                                weight * point.log_jacobian);
    };
    Point point(space, u);
    Values gradient(u.size(), kNan);
    space.pull_back(u, point.x, grad_x, point.scratch, gradient, weight);
    for (std::size_t i = 0; i < u.size(); ++i) {
      EXPECT_NEAR(gradient[i], (lp(i, 1e-5) - lp(i, -1e-5)) / 2e-5, 1e-7) << i << " " << weight;
    }
  }
  Point point(space, u);
  Values back(u.size());
  EXPECT_EQ(space.unconstrain(point.x, back), u.size());
  EXPECT_THAT(back, Pointwise(DoubleNear(1e-12), u));
  EXPECT_TRUE(space.contains(point.x, point.scratch));
}

TEST(VaryingRange, BoundsFollowAnEarlierParameter) {
  const Point point(triangle(), {std::log(3), 0});
  EXPECT_THAT(point.x, Pointwise(DoubleNear(1e-15), Values{0.75, 0.125}));
  EXPECT_NEAR(point.log_jacobian, std::log(0.75 * 0.25) + std::log(0.25 * 0.25), 1e-14);
  expect_consistent(triangle());
}

TEST(VaryingRange, BoundsByElementMatchTheFixedOnes) {
  const ParameterSpace fixed = space_of(
      "real<lower=1> a; real<upper=2> b; real<lower=-3, upper=4> c; real d; "
      "real<lower=-1e308, upper=1e308> e");
  const ParameterSpace space = varying_space(
      "vector[5] v",
      {{0, bounds({{1}, {-kInf}, {-3}, {-kInf}, {-1e308}}, {{kInf}, {2}, {4}, {kInf}, {1e308}})}});
  const Values u = wave(5, 1);
  EXPECT_EQ(Point(space, u).x, Point(fixed, u).x);
  EXPECT_NEAR(Point(space, u).log_jacobian, Point(fixed, u).log_jacobian, 1e-12);
  for (std::size_t i = 0; i < 5; ++i) EXPECT_EQ(space.is_unbounded(i), i == 3);
  EXPECT_EQ(space.coordinate_key(2), "v[3]<lower=-3, upper=4>");
}

TEST(VaryingRange, SumsTheLogsOfManyExtremeMultipliers) {
  for (const double multiplier : {1e-200, 0.01, 1e100}) {
    const ParameterSpace space =
        varying_space("vector[1000] v", {{0, scale({{0}}, Field(1000, {multiplier}))}});
    EXPECT_NEAR(Point(space, Values(1000)).log_jacobian / std::log(multiplier), 1000, 1e-10);
  }
}

TEST(VaryingRange, EachFieldMayBeSharedOrNot) {
  for (const Field& first : {Field{x_at(0)}, Field{x_at(0), {-1}, {-2, -1, 1}}}) {
    for (const Field& second : {Field{{2, 1, 2}}, Field{{2, 1, 1}, {3, 2, 2}, {4}}}) {
      const char* text = "real<upper=0> a; vector<lower=0>[2] b; vector[3] v";
      expect_consistent(varying_space(text, {{2, bounds(first, second)}}));
      expect_consistent(varying_space(text, {{2, scale(first, second)}}));
    }
  }
}

TEST(VaryingRange, GradientsPassThroughChainsAndStructuredVariables) {
  expect_consistent(varying_space(
      "array[2] simplex[2] p; cov_matrix[2] S; real a; vector[3] b; real c; real d; real e",
      {{2, bounds({x_at(1)}, {{1, 1, 4}})},
       {3, bounds({x_at(8), {-kInf}, {-kInf}}, {{kInf}, x_at(5), {kInf}})},
       {4, scale({x_at(10)}, {x_at(9)})},
       {6, bounds({x_at(12)}, {{kInf}})}}));
}

TEST(VaryingRange, RangesAreInTheOrderOfTheValues) {
  const ParameterSpace space =
      varying_space("real<lower=0> s; array[2] vector[2] v",
                    {{1, scale({{10}, {20}, {30}, {40}}, {x_at(0), {1}, {0, 2}, {1}})}});
  EXPECT_THAT(Point(space, {0, 1, 2, 3, 4}).x, ElementsAre(1, 11, 23, 34, 44));
  expect_consistent(space);
}

TEST(VaryingRange, ItsTransformInvertsAWholeArray) {
  const auto transform = make_varying({false, false, true}, std::vector<std::size_t>{2}, 2);
  Values scratch = {10, 20, 30, 40, 2};
  scratch.resize(transform->scratch_size());
  Values u(4);
  transform->unconstrain(Values{12, 26, 34, 48}.data(), scratch.data(), u.data());
  EXPECT_THAT(u, ElementsAre(1, 2, 3, 4));
}

TEST(VaryingRange, AnInvalidRangeHasNothingInside) {
  const std::vector<std::pair<std::shared_ptr<const VaryingRange>, double>> cases = {
      {bounds({x_at(0)}, {{1}}), 1},    {bounds({x_at(0)}, {{1}}), 2},
      {bounds({{kNan}}, {{kInf}}), 0},  {bounds({{-kInf}}, {{kNan}}), 0},
      {bounds({{kInf}}, {{kInf}}), 0},  {bounds({x_at(0)}, {{1}}), LinearRange::kRejected},
      {scale({{0}}, {x_at(0)}), 0},     {scale({{0}}, {x_at(0), x_at(0)}), -1},
      {scale({{0}}, {{1}, {kNan}}), 0}, {scale({{0}}, {{kInf}}), 0},
      {scale({{0}, {kInf}}, {{1}}), 0}};
  for (const auto& [range, a] : cases) {
    const ParameterSpace space = varying_space("real a; vector[2] v", {{1, range}});
    Point point(space, {a, 0.5, 0.5});
    EXPECT_EQ(point.log_jacobian, -kInf);
    EXPECT_THAT(space.why_no_range(point.x), HasSubstr("allows no value"));
    const Values x = {a, 0.5, 0.5};
    EXPECT_FALSE(space.contains(x, point.scratch));
    Values u(3);
    EXPECT_LT(space.unconstrain_where_valid(x, u), 3);
    EXPECT_THAT(failure_of(MW_ERROR_ARGUMENT, [&] { space.unconstrain(x, u); }),
                HasSubstr("allows no value"));
  }
}

TEST(VaryingRange, UnconstrainNeedsWhatTheRangeReads) {
  Values u(4, 9);
  const Values x = {1, kNan, 3, kNan};
  EXPECT_EQ(
      failure_of(MW_ERROR_ARGUMENT, [&] { noncentred().unconstrain(x, u); }),
      "theta is given, but its range <scale> depends on tau, which is not. Give tau as well.");
  EXPECT_EQ(noncentred().unconstrain_where_valid(x, u), 1);
  EXPECT_EQ(noncentred().unconstrain(Values{1, kNan, kNan, kNan}, u), 1);
  EXPECT_EQ(noncentred().unconstrain(Values{1, 4, 3, kNan}, u), 3);
  EXPECT_THAT(u, ElementsAre(1, 4, 0.5, 9));
  EXPECT_EQ(triangle().unconstrain_where_valid(Values{-1, 0.5}, u), 0);
  EXPECT_EQ(
      failure_of(MW_ERROR_ARGUMENT,
                 [&] {
                   triangle().unconstrain(Values{0.75, 0.5}, u);
                 }),
      "beta is 0.5, but it must be less than 0.25. Give values that fit \"real<bounds> beta\".");
}

TEST(VaryingRange, ShowsInKeysAndTheSignature) {
  EXPECT_EQ(noncentred().signature(), "real mu; real tau; vector<scale>[2] theta;");
  EXPECT_EQ(noncentred().coordinate_key(3), "theta[2]<scale>");
  EXPECT_TRUE(noncentred().is_unbounded(3));
  EXPECT_FALSE(triangle().is_unbounded(1));
}

TEST(VaryingRange, ADensityNamesTheInvalidRange) {
  Model model;
  model.space = std::make_shared<const ParameterSpace>(noncentred());
  Density density(model, false, 0);
  mixwell::Point point{{1, -2, 0, 0}, {}};
  EXPECT_FALSE(density.open(point, Coordinates::kUnconstrained));
  EXPECT_EQ(
      density.describe_outcome(),
      "the range <scale> of theta[1] comes to <offset=1, multiplier=-2>, which allows no value");
}

}  // namespace
}  // namespace mixwell::spaces
