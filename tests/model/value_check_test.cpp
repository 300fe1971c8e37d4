#include "model/value_check.h"

#include <tuple>

#include "model/spaces.h"

namespace mixwell::spaces {
namespace {

std::string verdict(std::string_view text, const Values& item, std::size_t index = 0) {
  const Declaration declaration = parse_declarations(text, Declares::kDerived)[0];
  const ValueCheck check(declaration);
  Values scratch(check.scratch_size(), kNan);
  const auto violation = check(item.data(), scratch.data());
  return violation ? describe_violation(declaration, index, item.data(), *violation) : "";
}

TEST(ValueCheck, AdmitsEdgesThatAParameterCannotReach) {
  const std::vector<std::pair<std::string, Values>> cases = {
      {"vector[2] v", {kNan, kInf}},
      {"real<multiplier=2> a", {kNan}},
      {"vector<lower=0>[2] v", {0, kInf}},
      {"vector<lower=0, upper=1>[2] v", {0, 1}},
      {"simplex[3] p", {0, 1 + 0.9e-8, 0}},
      {"ordered[3] c", {-kInf, 0, kInf}},
      {"positive_ordered[2] c", {0, kInf}},
      {"positive_ordered[0] c", {}},
      {"sum_to_zero_vector[2] z", {1, -1}},
      {"unit_vector[2] d", {0.6, 0.8}},
      {"cholesky_factor_corr[2] L", {1, 0.6, 0, 0.8}},
      {"cholesky_factor_cov[2,1] L", {kInf, -3}},
      {"cov_matrix[2] S", {2, 1, 1, 2}},
  };
  for (const auto& [text, item] : cases) EXPECT_EQ(verdict(text, item), "") << text;
}

TEST(ValueCheck, NamesWhatIsBroken) {
  const std::vector<std::tuple<std::string, Values, std::string>> cases = {
      {"real<lower=0> s", {kNan}, "s is nan, but it must be at least 0"},
      {"int<upper=3> n", {4}, "n is 4, but it must be at most 3"},
      {"simplex[2] p", {1.5, -0.5}, "p[2] is -0.5, but it must be at least 0"},
      {"simplex[2] p", {kInf, 0}, "p must sum to 1, but it sums to inf"},
      {"ordered[2] c", {1, 1}, "c[2] is 1, but it must be greater than the element before it, 1"},
      {"positive_ordered[1] c", {-1}, "c[1] is -1, but it must be at least 0"},
      {"cholesky_factor_cov[2] L", {1, 0, 1e-12, 1}, "L[1,2] is 1e-12, but it must be 0"},
      {"cholesky_factor_corr[2] L", {1, 0, 1e-12, 1}, "L[1,2] is 1e-12, but it must be 0"},
      {"cholesky_factor_cov[1] L", {kNan}, "L[1,1] is nan, but it must be greater than 0"},
      {"corr_matrix[2] R",
       {1, 2, 2, 1},
       "R must be positive definite, but it stops being so at row 2"},
  };
  for (const auto& [text, item, sentence] : cases) EXPECT_EQ(verdict(text, item), sentence);
}

TEST(ValueCheck, NamesTheItemOfAnArray) {
  EXPECT_EQ(verdict("array[2, 3] simplex[2] p", {0.5, 0.25}, 3),
            "p[2,2] must sum to 1, but it sums to 0.75");
  EXPECT_EQ(verdict("array[3] vector<lower=0>[2] v", {0, -1}, 2),
            "v[3,2] is -1, but it must be at least 0");
}

}  // namespace
}  // namespace mixwell::spaces
