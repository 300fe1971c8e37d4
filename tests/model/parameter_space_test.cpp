#include <gmock/gmock.h>

#include <cmath>
#include <set>
#include <tuple>

#include "model/spaces.h"

namespace mixwell::spaces {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

template <class Result>
std::vector<Result> each_coordinate(std::string_view text,
                                    Result (ParameterSpace::*query)(std::size_t) const) {
  const ParameterSpace space = space_of(text);
  std::vector<Result> results(space.dimension());
  for (std::size_t i = 0; i < results.size(); ++i) results[i] = (space.*query)(i);
  return results;
}

TEST(ParameterSpace, MayBeEmpty) {
  const ParameterSpace space = space_of("");
  EXPECT_EQ(space.size(), 0);
  EXPECT_EQ(space.dimension(), 0);
  EXPECT_EQ(space.constrain({}, {}, {}), 0);
  EXPECT_TRUE(space.contains({}, {}));
  EXPECT_EQ(space.unconstrain({}, {}), 0);
}

TEST(ParameterSpace, CoordinatesAreArrayMajorAndValuesHaveTheFirstIndexFastest) {
  EXPECT_THAT(Point(space_of("array[2, 3] real a"), {11, 12, 13, 21, 22, 23}).x,
              ElementsAre(11, 21, 12, 22, 13, 23));
  EXPECT_THAT(Point(space_of("real a; array[2] matrix[2, 2] m; real b"),
                    {1, 111, 121, 112, 122, 211, 221, 212, 222, 2})
                  .x,
              ElementsAre(1, 111, 211, 121, 221, 112, 212, 122, 222, 2));
  EXPECT_THAT(Point(space_of("array[2, 2] ordered[2] c"), {110, 0, 120, 0, 210, 0, 220, 0}).x,
              ElementsAre(110, 210, 120, 220, 111, 211, 121, 221));
}

TEST(ParameterSpace, NamesTheOwnerOfEachCoordinate) {
  EXPECT_THAT(each_coordinate("real a; simplex[1] one; vector[0] none; array[2] vector[2] v; "
                              "corr_matrix[2] R; array[2, 2] simplex[2] p; simplex[1] last",
                              &ParameterSpace::coordinate_name),
              ElementsAre("a", "v[1,1]", "v[1,2]", "v[2,1]", "v[2,2]", "R", "p[1,1]", "p[1,2]",
                          "p[2,1]", "p[2,2]"));
}

TEST(ParameterSpace, KeysMatchOnlyWhereTheMeaningDoes) {
  const auto shared = [](const char* before, const char* after) {
    std::set<std::string> keys;
    std::size_t total = 0;
    for (const char* text : {before, after}) {
      const auto own = each_coordinate(text, &ParameterSpace::coordinate_key);
      EXPECT_EQ(std::set(own.begin(), own.end()).size(), own.size());
      keys.insert(own.begin(), own.end());
      total += own.size();
    }
    return total - keys.size();
  };
  EXPECT_EQ(shared("vector[2] b; real<lower=0> s", "real<lower=0> s; array[3] real b"), 3);
  EXPECT_EQ(shared("array[2] simplex[3] p", "real a; array[3] simplex[3] p"), 4);
  EXPECT_EQ(shared("real s", "real<lower=0> s"), 0);
  EXPECT_EQ(shared("simplex[3] p", "simplex[4] p"), 0);
  EXPECT_EQ(shared("simplex[3] p", "sum_to_zero_vector[3] p"), 0);
}

TEST(ParameterSpace, KnowsWhichCoordinatesAreUnbounded) {
  EXPECT_THAT(each_coordinate("real a; real<lower=0> b; real<multiplier=2> c; ordered[1] d; "
                              "real<upper=inf> e",
                              &ParameterSpace::is_unbounded),
              ElementsAre(true, false, true, false, true));
}

TEST(ParameterSpace, FindsTheFirstVariableWithAnEquality) {
  const std::string untied =
      "real<lower=0> a; ordered[3] b; cov_matrix[1] c; array[0] simplex[2] d; ";
  EXPECT_EQ(space_of(untied).first_tied_variable(), "");
  for (const char* type : {"simplex", "sum_to_zero_vector", "array[2] unit_vector", "corr_matrix",
                           "cov_matrix", "cholesky_factor_corr", "cholesky_factor_cov"}) {
    EXPECT_EQ(space_of(untied + type + "[2] tied; simplex[2] later").first_tied_variable(), "tied");
  }
}

TEST(ParameterSpace, SignatureIsCanonicalText) {
  const std::string canonical =
      "real<lower=0, upper=1.5> a; real<lower=0, upper=1.5> b; array[2,3] cov_matrix[2] S; "
      "cholesky_factor_cov[2,2] L; vector[0] v;";
  EXPECT_EQ(space_of("real < upper = 15e-1,lower=-0.0>a,b; // two\n array [2, 3] cov_matrix[2] S;"
                     "cholesky_factor_cov[2] L; /* none */ vector<lower=-inf>[0] v")
                .signature(),
            canonical);
  EXPECT_EQ(space_of(canonical).signature(), canonical);
}

TEST(ParameterSpace, UnconstrainSetsOnlyWhatIsGiven) {
  const ParameterSpace space = space_of("array[2, 2] real<lower=0> a; array[2] simplex[2] p");
  Values u(6, 9);
  EXPECT_EQ(space.unconstrain(Values{kNan, 2, kNan, kNan, kNan, 0.5, kNan, 0.5}, u), 2);
  EXPECT_THAT(u, Pointwise(DoubleNear(1e-15), Values{9, 9, std::log(2), 9, 9, 0}));
}

TEST(ParameterSpace, UnconstrainWhereValidSkipsTheRest) {
  const ParameterSpace space = space_of("vector<lower=0>[2] a; array[3] simplex[2] p");
  Values u(5, 9);
  EXPECT_EQ(space.unconstrain_where_valid(Values{-1, 1, 0.5, 0.5, 0.5, kNan, 0.6, 0.5}, u), 2);
  EXPECT_THAT(u, ElementsAre(9, 0, 9, 9, 0));
}

TEST(ParameterSpace, EqualitiesHoldToOnePartInAHundredMillion) {
  const ParameterSpace space = space_of("simplex[2] p");
  Values scratch(space.scratch_size());
  EXPECT_TRUE(space.contains(Values{0.5, 0.5 + 0.9e-8}, scratch));
  EXPECT_FALSE(space.contains(Values{0.5, 0.5 + 1.1e-8}, scratch));
}

std::string unconstrain_failure(const ParameterSpace& space, const Values& x) {
  Values u(space.dimension());
  return failure_of(MW_ERROR_ARGUMENT, [&] { space.unconstrain(x, u); });
}

TEST(ParameterSpace, NamesEachBrokenConstraint) {
  const std::vector<std::tuple<std::string, Values, std::string>> cases = {
      {"real a", {kInf}, "a is inf, but it must be finite"},
      {"real<lower=0> s", {0}, "s is 0, but it must be greater than 0"},
      {"array[2] vector<upper=1>[2] v", {0, 1, 0, 0}, "v[2,1] is 1, but it must be less than 1"},
      {"ordered[2] c", {2, 2}, "c[2] is 2, but it must be greater than the element before it, 2"},
      {"positive_ordered[2] c", {0, 2}, "c[1] is 0, but it must be greater than 0"},
      {"simplex[2] p", {1, 0}, "p[2] is 0, but it must be greater than 0"},
      {"array[2] simplex[2] p", {0.5, 0.25, 0.5, 0.5}, "p[2] must sum to 1, but it sums to 0.75"},
      {"simplex[1] p", {2}, "p must sum to 1, but it sums to 2"},
      {"simplex[2] p",
       {0.5, kNan},
       "p[2] is missing, but it must be given along with the rest of its vector or matrix"},
      {"sum_to_zero_vector[2] z", {1, 2}, "z must sum to 0, but it sums to 3"},
      {"unit_vector[2] d", {3, 4}, "d must have length 1, but its length is 5"},
      {"cholesky_factor_cov[2,2] L", {1, 0, 3, 1}, "L[1,2] is 3, but it must be 0"},
      {"cholesky_factor_corr[2] L", {1, 0, 0, -1}, "L[2,2] is -1, but it must be greater than 0"},
      {"cholesky_factor_corr[2] L",
       {1, 3, 0, 4},
       "L[2,2] is 4, but it must end a row of length 1, and its row has length 5"},
      {"corr_matrix[2] R", {1, 0, 0, 2}, "R[2,2] is 2, but it must be 1"},
      {"corr_matrix[2] R",
       {1, 1, 1, 1},
       "R must be positive definite, but it stops being so at row 2"},
      {"cov_matrix[2] S",
       {2, 2, 2, 2},
       "S must be positive definite, but it stops being so at row 2"},
      {"cov_matrix[2] S",
       {1, 0.5, 0.25, 1},
       "S[2,1] is 0.5, but it must equal its mirror image across the diagonal, 0.25"},
  };
  for (const auto& [text, x, cause] : cases) {
    const ParameterSpace space = space_of(text);
    EXPECT_EQ(unconstrain_failure(space, x),
              concat(cause, ". Give values that fit \"", text, "\"."));
    Values scratch(space.scratch_size());
    EXPECT_FALSE(space.contains(x, scratch)) << text;
  }
}

TEST(ParameterSpace, RefusesValuesWhoseCoordinatesOverflow) {
  EXPECT_THAT(unconstrain_failure(space_of("real<multiplier=1e-300> a"), {1e10}),
              testing::StartsWith("a is 1e+10, but it must be less extreme"));
}

}  // namespace
}  // namespace mixwell::spaces
