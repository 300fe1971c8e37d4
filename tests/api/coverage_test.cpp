// Mass that an approximation never proposes, and so its Pareto k cannot see.
#include "api/approximate.h"

namespace harness {
namespace {

constexpr int kSeeds = 20;

// `others` adds that many standard normals.
Model text(const std::string& parameters, const std::string& model, int others = 0) {
  const std::string all = "parameters { " + parameters + " vector[" + std::to_string(others) +
                          "] z; } model { z ~ std_normal(); " + model + " }";
  return Model(mw_model_from_text(all.c_str(), nullptr, Checked()));
}

void expect_warned(const Approximation& method, const Model& model) {
  for (int seed = 1; seed <= kSeeds; ++seed) {
    EXPECT_THAT(warning(method(model, {{"seed", seed}}), MW_WARNING_PARETO_K),
                HasSubstr("cannot be trusted"))
        << method.name << " with seed " << seed;
  }
}

TEST(Coverage, AKinkASpikeAndHeavyTailsAreNoticed) {
  for (const int others : {0, 20}) {
    SCOPED_TRACE(others);
    expect_warned(laplace,
                  text("real b;", "b ~ double_exponential(0, 1); 0.3 ~ normal(b, 1);", others));
    expect_warned(
        laplace,
        text("real x;", "target += log_mix(0.1, normal_lpdf(x | 0, 0.01), normal_lpdf(x | 0, 1));",
             others));
    expect_warned(laplace, text("real x;", "x ~ cauchy(0, 1);", others));
  }
}

TEST(Coverage, CurvedAndEndlessRidgesAreNoticed) {
  const Model banana =
      text("real x; real y;", "x ~ normal(1, sqrt(0.5)); y ~ normal(x^2, sqrt(0.005));");
  for (const Approximation& method : {laplace, pathfinder}) expect_warned(method, banana);
  for (const int others : {0, 20}) {
    SCOPED_TRACE(others);
    expect_warned(pathfinder, text("real a; real b;", "1 ~ normal(a + b, 1);", others));
  }
}

// The wide part has 30% of the mass, and is 200 times as wide.
TEST(Coverage, TheMissedShareIsMeasured) {
  const Model model(
      "vector[3] x;",
      [](const double* x, double* /*gradient*/) {
        const double squares = x[0] * x[0] + x[1] * x[1] + x[2] * x[2];
        return std::log(0.7 * std::exp(-squares / 2) + 0.3 / 8e6 * std::exp(-squares / 8e4));
      },
      0);
  const std::string message = warning(laplace(model), MW_WARNING_PARETO_K);
  ASSERT_THAT(message, HasSubstr("put about "));
  EXPECT_NEAR(std::stod(message.substr(message.find("about ") + 6)), 30, 10);
}

TEST(Coverage, NearlyNormalPosteriorsRaiseNoAlarm) {
  const Model skewed = text("real<lower=0> s; real<lower=0, upper=1> p; real t;",
                            "s ~ gamma(10, 2); p ~ beta(8, 20); t ~ student_t(20, 0, 1);", 5);
  const Model correlated("vector[10] x;", correlated_normals(10, 0.9));
  for (const Approximation& method : {laplace, pathfinder}) {
    for (int seed = 1; seed <= kSeeds; ++seed) {
      for (const Model* model : {&skewed, &correlated}) {
        EXPECT_THAT(all_warnings(method(*model, {{"seed", seed}})),
                    testing::Not(HasSubstr("too narrow")));
      }
    }
  }
}

}  // namespace
}  // namespace harness
