#include <atomic>
#include <limits>
#include <thread>

#include "api/harness.h"

namespace harness {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::IsNan;
using testing::Pointwise;

constexpr double kInf = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

struct Evaluated {
  Reals lps;
  Reals gradients;
};

Evaluated evaluate(const Model& model, const Reals& points, size_t count = 1, uint32_t flags = 0) {
  Evaluated result{Reals(count), Reals(points.size(), 9)};
  mw_model_log_density(model.get(), points.data(), count, flags, result.lps.data(),
                       result.gradients.data(), Checked());
  return result;
}

std::string refusal(const Model& model, uint32_t flags = 0) {
  return failure(MW_ERROR_ARGUMENT, [&] { evaluate(model, {0}, 1, flags); });
}

Draws draws_of(const Reals& all, size_t chains, const std::vector<const char*>& columns) {
  return {mw_draws_from_array(all.data(), all.size() / chains / columns.size(), chains,
                              columns.data(), columns.size(), Checked()),
          mw_draws_free};
}

Draws derive(const Model& model, const Draws& draws, int64_t seed = 1) {
  return {mw_model_derive(model.get(), draws.get(), seed, Checked()), mw_draws_free};
}

mw_status twice_the_first(const double* x, double* out, mw_call*) {
  out[0] = 2 * x[0];
  return x[0] == 5 ? MW_REJECT : x[0] == 6 ? MW_ABORT : MW_OK;
}

TEST(Evaluation, ListsVariables) {
  Model model("real a; array[4] matrix[2, 3] m; vector[0] none", MW_HAS_GRADIENT);
  model.derived("real d; array[5] int n", twice_the_first);
  std::vector<std::string> seen;
  for (size_t i = 0; const char* name = mw_model_variable(model.get(), i); ++i) {
    seen.push_back(name + (":" + std::to_string(mw_model_variable_role(model.get(), i))));
    for (size_t k = 0; k < mw_model_variable_rank(model.get(), i); ++k) {
      seen.back() += " " + std::to_string(mw_model_variable_sizes(model.get(), i)[k]);
    }
  }
  EXPECT_THAT(seen, ElementsAre("a:0", "m:0 4 2 3", "none:0 0", "d:2", "n:3 5"));
  EXPECT_EQ(mw_model_variable(nullptr, 0), nullptr);
  EXPECT_EQ(mw_model_variable_sizes(model.get(), 5), nullptr);
}

TEST(Evaluation, FlagsChooseTheDensity) {
  Model model("real<lower=0> s", normals({1}));
  const auto expect = [&](double point, uint32_t flags, double lp, double gradient) {
    const Evaluated result = evaluate(model, {point}, 1, flags);
    EXPECT_NEAR(result.lps[0], lp, 1e-14) << flags;
    EXPECT_NEAR(result.gradients[0], gradient, 1e-14) << flags;
  };
  const double u = std::log(2);
  expect(u, 0, -2 + u, -3);
  expect(u, MW_NO_JACOBIAN, -2, -4);
  expect(2, MW_AT_DECLARED, -2, -2);
  model.prior([](const double* x, double* grad) { return (grad[0] = -3) * x[0]; });
  expect(u, 0, -8 + u, -9);
  expect(u, MW_PRIOR_ONLY, -6 + u, -5);
  expect(2, MW_AT_DECLARED, -8, -5);
  expect(2, MW_AT_DECLARED | MW_PRIOR_ONLY, -6, -3);
}

TEST(Evaluation, GradientsMatchDifferences) {
  const Model model("array[2] simplex[3] p; cov_matrix[2] S; unit_vector[2] d",
                    correlated_normals(12, 0.5));
  const Reals u = {0.3, -1, 0.7, 0.2, -0.4, 0.5, 0.1, 1.2, -0.8};
  Reals grid;
  for (size_t i = 0; i < 2 * u.size(); ++i) {
    grid.insert(grid.end(), u.begin(), u.end());
    grid[i * u.size() + i / 2] += i % 2 == 0 ? 1e-5 : -1e-5;
  }
  for (const uint32_t flags : {0U, MW_NO_JACOBIAN}) {
    const Reals lps = evaluate(model, grid, 2 * u.size(), flags).lps;
    const Reals gradient = evaluate(model, u, 1, flags).gradients;
    for (size_t i = 0; i < u.size(); ++i) {
      EXPECT_NEAR(gradient[i], (lps[2 * i] - lps[2 * i + 1]) / 2e-5, 1e-7) << i;
    }
  }
}

TEST(Evaluation, OddDensitiesAreResultsAndAnAbortIsAnError) {
  const Model model("real<lower=0> a", [](const double* x, double* lp, double*, mw_call* call) {
    *lp = x[0] == 1 ? kNan : x[0] == 2 ? kInf : -kInf;
    mw_call_set_message(call, "no licence");
    return x[0] == 4 ? MW_REJECT : x[0] == 5 ? MW_ABORT : MW_OK;
  });
  const Evaluated result = evaluate(model, {1, 2, 3, 4, 0, kNan}, 6, MW_AT_DECLARED);
  EXPECT_THAT(result.lps, ElementsAre(IsNan(), kInf, -kInf, -kInf, -kInf, -kInf));
  EXPECT_THAT(result.gradients, ElementsAre(0, 0, IsNan(), IsNan(), IsNan(), IsNan()));
  EXPECT_THAT(evaluate(model, {1000}).lps, ElementsAre(-kInf));
  EXPECT_EQ(failure(MW_ERROR_DENSITY,
                    [&] {
                      evaluate(model, {1, 5}, 2, MW_AT_DECLARED);
                    }),
            "At the point with index 1 the log density callback aborted (no licence).");
}

TEST(Evaluation, SkipsTheLikelihoodWhereThePriorIsZero) {
  Model model("real a", [](const double*, double*, double*, mw_call*) { return MW_ABORT; });
  model.prior([](const double*, double*) { return -kInf; });
  EXPECT_THAT(evaluate(model, {0}).lps, ElementsAre(-kInf));
}

TEST(Evaluation, RefusesWhatTheModelCannotDo) {
  const Model plain("real a", normals({1}), 0);
  EXPECT_THAT(refusal(plain), HasSubstr("no gradient"));
  EXPECT_THAT(refusal(plain, MW_PRIOR_ONLY), HasSubstr("mw_model_set_prior"));
  EXPECT_THAT(refusal(plain, 8), HasSubstr("flags are 8"));
  EXPECT_THAT(refusal(Model("real a", MW_HAS_GRADIENT)), HasSubstr("no log density callback"));
  double value = 2;
  double lp = 0;
  const auto at = [&](const double* point, size_t count) {
    mw_model_log_density(plain.get(), point, count, 0, &lp, nullptr, Checked());
  };
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { at(nullptr, 1); }), HasSubstr("\"points\" is NULL"));
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { at(&value, SIZE_MAX); }), HasSubstr("too large"));
  at(&value, 1);
  EXPECT_EQ(lp, -2);
}

TEST(Evaluation, OverlappingCallsHaveTheirOwnIndexOrTakeTurns) {
  constexpr size_t kThreads = 4;
  for (const uint32_t flags : {MW_THREAD_SAFE, 0U}) {
    std::vector<std::atomic<int>> users(flags == 0 ? 1 : kThreads);
    const RawLogDensity alone = [&](const double* x, double* lp, double*, mw_call* call) {
      std::atomic<int>& count = users.at(mw_call_chain(call));
      EXPECT_EQ(++count, 1);
      std::this_thread::yield();
      *lp = x[0];
      --count;
      return MW_OK;
    };
    const Model model("real a", alone, flags | MW_HAS_GRADIENT);
    std::vector<std::thread> threads(kThreads);
    for (size_t k = 0; k < kThreads; ++k) {
      threads[k] = std::thread([&model, a = static_cast<double>(k)] {
        for (int i = 0; i < 50; ++i) EXPECT_THAT(evaluate(model, {a, a}, 2).lps, Each(a));
      });
    }
    for (std::thread& thread : threads) thread.join();
  }
}

TEST(Evaluation, ConstrainsAndUnconstrains) {
  const Model model("real<lower=1> a; simplex[2] p", 0U);
  const Reals points = {0, 0, std::log(2), std::log(3) / std::sqrt(2), 1000, 0};
  Reals declared(9);
  mw_model_constrain(model.get(), points.data(), 3, declared.data(), Checked());
  EXPECT_THAT(declared, Pointwise(testing::NanSensitiveDoubleNear(1e-15),
                                  Reals{2, 0.5, 0.5, 3, 0.75, 0.25, kNan, kNan, kNan}));
  Reals back(6);
  const auto invert = [&] {
    mw_model_unconstrain(model.get(), declared.data(), 3, back.data(), Checked());
  };
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, invert),
              AllOf(HasSubstr("index 2"), HasSubstr("a is NaN")));
  declared[6] = 1;
  declared[7] = declared[8] = 0.5;
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, invert),
              HasSubstr("a is 1, but it must be greater than 1"));
  declared[6] = 2;
  invert();
  EXPECT_THAT(back, Pointwise(DoubleNear(1e-15), Reals{0, 0, points[2], points[3], 0, 0}));
}

TEST(Derive, MatchesParametersByName) {
  Model model("real a; vector[2] b", 0U);
  const Draws some = draws_of({1, 2}, 1, {"b[1]", "other"});
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { derive(model, some); }), HasSubstr("no derived"));
  model.derived("real d", twice_the_first);
  EXPECT_THAT(failure(MW_ERROR_ARGUMENT, [&] { derive(model, some); }),
              HasSubstr("no column for a, b[2]."));
  const Draws result = derive(
      model, draws_of({1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, 2, {"b[2]", "d", "lp__", "a", "b[1]"}));
  EXPECT_THAT(names(result), ElementsAre("lp__", "a", "b[1]", "b[2]", "d"));
  EXPECT_THAT(values(result), ElementsAre(5, 6, 7, 8, 9, 10, 1, 2, 14, 16));
}

TEST(Derive, RejectionsAreNanAndAnAbortIsAnError) {
  Model model("real a", 0U);
  model.derived("real d", twice_the_first);
  EXPECT_THAT(values(derive(model, draws_of({1, 5, kInf}, 1, {"a"})), "d"),
              ElementsAre(2, IsNan(), IsNan()));
  EXPECT_EQ(failure(MW_ERROR_DENSITY,
                    [&] {
                      derive(model, draws_of({1, 1, 6, 1}, 2, {"a"}));
                    }),
            "At draw 1 of chain 2 the derived callback aborted.");
}

TEST(Derive, RestoresEqualitiesThatPrintingBroke) {
  Model model("simplex[3] p; cholesky_factor_corr[2] L", 0U);
  model.derived("real sum; real squares", [](const double* x, double* out, mw_call*) {
    out[0] = x[0] + x[1] + x[2];
    out[1] = x[4] * x[4] + x[6] * x[6];
    return MW_OK;
  });
  const auto at = [&](double third) {
    return derive(model,
                  draws_of({third, third, third, 1, 0.707107, 0, 0.707107}, 1,
                           {"p[1]", "p[2]", "p[3]", "L[1,1]", "L[2,1]", "L[1,2]", "L[2,2]"}));
  };
  EXPECT_NEAR(values(at(0.333333), "sum")[0], 1, 1e-14);
  EXPECT_NEAR(values(at(0.333333), "squares")[0], 1, 1e-14);
  EXPECT_EQ(values(at(0.333333), "p[1]")[0], 0.333333);
  EXPECT_EQ(values(at(0.25), "sum")[0], 0.75);
}

}  // namespace
}  // namespace harness
