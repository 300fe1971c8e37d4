#include <cmath>

#include "distributions/cdf.h"
#include "graph/math.h"
#include "pointwise.h"
#include "reference_rows.h"

namespace pointwise {
namespace {

using namespace mixwell::distributions;
using testing::Each;
using testing::IsNan;

Outcome log_tail(std::string_view family, Tail tail, const Values& operands) {
  return evaluate(cdf_kernel(family_named(family), tail), operands);
}

// All the probability is in this tail.
void expect_certain(std::string_view family, Tail tail, const Values& operands) {
  SCOPED_TRACE(std::string(family) + testing::PrintToString(operands));
  const Outcome full = log_tail(family, tail, operands);
  const Outcome empty = log_tail(family, opposite(tail), operands);
  EXPECT_EQ(full.value, 0);
  EXPECT_EQ(empty.value, -kInfinity);
  EXPECT_THAT(full.partials, Each(0));
  EXPECT_THAT(empty.partials, Each(0));
}

// Stan has none for the families on the log and logit scales.
bool has_tails(const Family& family) {
  return !family.signature.name.ends_with("_log") && !family.signature.name.ends_with("_logit");
}

std::vector<std::string> families_with_tails() {
  std::vector<std::string> names;
  for (const Family& family : families()) {
    if (has_tails(family)) names.emplace_back(family.signature.name);
  }
  return names;
}

class EveryTail : public testing::TestWithParam<std::string> {
 protected:
  // The first reference row, with one operand changed.
  Values typical_but(std::size_t operand, double x) const {
    Values operands = rows_named(name_ + "_lcdf").at(0).args;
    operands[operand] = x;
    return operands;
  }

  const std::string name_ = GetParam();
  const Family& family_ = family_named(name_);
};

TEST_P(EveryTail, MatchesTheReference) {
  expect_reference(cdf_kernel(family_, Tail::kLower), name_ + "_lcdf", 1e-10);
  expect_reference(cdf_kernel(family_, Tail::kUpper), name_ + "_lccdf", 1e-10);
}

TEST_P(EveryTail, ReachesItsLimits) {
  expect_certain(name_, Tail::kUpper, typical_but(0, -kInfinity));
  expect_certain(name_, Tail::kLower, typical_but(0, kInfinity));
  if (family_.domain(0).contains(-1)) return;
  expect_certain(name_, Tail::kUpper, typical_but(0, -1));
  if (!family_.domain(0).whole) expect_certain(name_, Tail::kUpper, typical_but(0, 0));
}

TEST_P(EveryTail, IsNaNForInvalidOperands) {
  for (std::size_t k = 0; k < family_.operand_count; ++k) {
    for (const double x : {kNaN, kInfinity, -1.0, 0.0, 1.5}) {
      if (k == 0 ? !std::isnan(x) : family_.domain(k).contains(x)) continue;
      Values operands = typical_but(k, x);
      EXPECT_THAT(log_tail(name_, Tail::kLower, operands).value, IsNan()) << k << ": " << x;
      if (k > 0) operands[0] = kInfinity;
      EXPECT_THAT(log_tail(name_, Tail::kUpper, operands).value, IsNan()) << k << ": " << x;
    }
  }
}

TEST_P(EveryTail, AddsUpToOneAtExtremes) {
  std::vector<Values> choices(family_.operand_count);
  for (std::size_t k = 0; k < choices.size(); ++k) {
    for (const double x : {-1.7e308, 0.0, 5e-324, 1e-20, 0.5, 1.0, 2e7, 0x1p53, 1.7e308}) {
      if (family_.domain(k).contains(x)) choices[k].push_back(x);
    }
  }
  for (const Values& point : grid(choices)) {
    if (name_ == "uniform" && point[1] >= point[2]) continue;
    const Outcome lower = log_tail(name_, Tail::kLower, point);
    const Outcome upper = log_tail(name_, Tail::kUpper, point);
    SCOPED_TRACE(testing::PrintToString(point));
    ASSERT_NEAR(std::exp(lower.value) + std::exp(upper.value), 1, 1e-11);
    ASSERT_THAT(lower.partials, Each(testing::Not(IsNan())));
    ASSERT_THAT(upper.partials, Each(testing::Not(IsNan())));
  }
}

INSTANTIATE_TEST_SUITE_P(Families, EveryTail, testing::ValuesIn(families_with_tails()),
                         [](const auto& instance) { return instance.param; });

TEST(Tails, ExistOnlyWhereStanHasThem) {
  for (const Family& family : families()) {
    EXPECT_EQ(cdf_kernel(family, Tail::kUpper) != nullptr, has_tails(family))
        << family.signature.name;
  }
}

TEST(Tails, EndWhereTheArgumentsSay) {
  expect_certain("uniform", Tail::kUpper, {-2, -1, 3});
  expect_certain("uniform", Tail::kLower, {3, -1, 3});
  expect_certain("pareto", Tail::kUpper, {1, 2, 3});
  expect_certain("beta", Tail::kLower, {1, 2, 3});
  expect_certain("bernoulli", Tail::kLower, {1, 0.3});
  expect_certain("binomial", Tail::kLower, {0, 0, 0.3});
  expect_certain("beta_binomial", Tail::kLower, {11, 10, 2, 3});
  EXPECT_THAT(log_tail("uniform", Tail::kLower, {5, 3, 3}).value, IsNan());
}

TEST(Tails, HaveOneSidedPartialsAtCertainty) {
  expect_certain("poisson", Tail::kLower, {1, 0});
  expect_certain("binomial", Tail::kUpper, {3, 5, 1});
  EXPECT_EQ(log_tail("poisson", Tail::kLower, {0, 0}).partials[1], -1);
  EXPECT_EQ(log_tail("bernoulli", Tail::kLower, {0, 0}).partials[1], -1);
  EXPECT_EQ(log_tail("binomial", Tail::kLower, {0, 5, 0}).partials[2], -5);
  EXPECT_EQ(log_tail("binomial", Tail::kUpper, {4, 5, 1}).partials[2], 5);
}

TEST(Tails, NormaliseFarTruncations) {
  const auto truncated = [](double y, Tail tail, double inner, double outer) {
    const Values logs = {log_tail("normal", tail, {inner, 0, 1}).value,
                         log_tail("normal", tail, {outer, 0, 1}).value};
    const double mass = evaluate(mixwell::graph::math_kernel("log_diff_exp"), logs).value;
    return static_cast<double>(family_named("normal").density({y, 0, 1}, kAllTerms).value - mass);
  };
  EXPECT_NEAR(truncated(12.25, Tail::kUpper, 12, 13), -0.53951208821537178, 1e-12);
  EXPECT_NEAR(truncated(-60.5, Tail::kLower, -60, -62), -26.030377852637534, 1e-11);
}

}  // namespace
}  // namespace pointwise
