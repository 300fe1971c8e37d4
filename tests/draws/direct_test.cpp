#include <algorithm>
#include <functional>
#include <numbers>

#include "draws/fixtures.h"

namespace mixwell::test {
namespace {

using std::numbers::pi;
using Function = std::function<double(double)>;

constexpr std::size_t kDraws = 20000;

struct Curves {
  std::vector<Function> functions;
  std::size_t calls = 0;
};

template <std::size_t kIndex>
mw_status apply(void* user, const double* x, std::size_t n, double* out, mw_call* /*call*/) {
  auto& curves = *static_cast<Curves*>(user);
  ++curves.calls;
  std::transform(x, x + n, out, std::ref(curves.functions[kIndex]));
  return MW_OK;
}

struct Target {
  const char* kind;
  Function curve;
  double lower = -kInfinity;
  double upper = kInfinity;

  Values draw(mw_error** err) const {
    Curves curves{{curve}};
    Values draws(kDraws);
    mw_random random;
    mw_random_inverse(&random, kind, apply<0>, &curves, lower, upper, draws.data(), kDraws, err);
    EXPECT_LT(curves.calls, 300);
    return draws;
  }

  // How far each draw's uniform number lies from the true CDF just around the draw.
  double error(const Function& cdf) const {
    mw_error* err = nullptr;
    const Values draws = draw(&err);
    EXPECT_STREQ(mw_error_message(err), nullptr);
    mw_error_free(err);
    Random random;
    double worst = 0;
    for (const double x : draws) {
      if (!(x >= lower && x <= upper)) return kInfinity;
      const double u = random.uniform();
      for (const double excess :
           {cdf(std::nextafter(x, lower)) - u, u - cdf(std::nextafter(x, upper))}) {
        if (std::isnan(excess)) return kInfinity;
        worst = std::max(worst, excess);
      }
    }
    return worst;
  }

  std::string refusal(std::int32_t code = MW_ERROR_DENSITY) const {
    return error_of([&](mw_error** err) { draw(err); }, code);
  }
};

double bell(double z) { return std::exp(-z * z / 2); }
double phi(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }
double cauchy_cdf(double x) { return 0.5 + std::atan(x) / pi; }

void expect_from_every_curve(const Function& log_density, const Function& cdf,
                             double lower = -kInfinity, double upper = kInfinity) {
  const Function density = [&](double x) { return 7 * std::exp(log_density(x)); };
  const Function lowered = [&](double x) { return log_density(x) - 2000; };
  EXPECT_LT((Target{"density", density, lower, upper}.error(cdf)), 1e-10);
  EXPECT_LT((Target{"log_density", lowered, lower, upper}.error(cdf)), 1e-10);
  EXPECT_LT((Target{"cdf", cdf, lower, upper}.error(cdf)), 1e-10);
}

TEST(Inversion, AppliesAQuantileFunction) {
  const Target cauchy{"quantile", [](double u) { return std::tan(pi * (u - 0.5)); }};
  EXPECT_LT(cauchy.error(cauchy_cdf), 1e-15);
}

TEST(Inversion, FindsAnyLocationAndScale) {
  for (const auto& place : std::vector<std::pair<double, double>>{
           {0, 1}, {1e6, 1e-3}, {-3456.78, 1}, {0, 1e-200}, {3e200, 1e200}, {1.234e-20, 1e-23}}) {
    SCOPED_TRACE(place.first);
    const auto z = [=](double x) { return (x - place.first) / place.second; };
    expect_from_every_curve([=](double x) { return -z(x) * z(x) / 2; },
                            [=](double x) { return phi(z(x)); });
  }
}

TEST(Inversion, ClimbsToANarrowPeakOrAsksForHelp) {
  const auto z = [](double x) { return (x + 1e6 * pi) / 1e-3; };
  const Function cdf = [=](double x) { return phi(z(x)); };
  const Function density = [=](double x) { return bell(z(x)); };
  EXPECT_LT((Target{"log_density", [=](double x) { return -z(x) * z(x) / 2; }}.error(cdf)), 1e-10);
  EXPECT_LT((Target{"cdf", cdf}.error(cdf)), 1e-10);
  EXPECT_LT((Target{"density", density, -3142000, -3141000}.error(cdf)), 1e-10);
  EXPECT_THAT((Target{"density", density}.refusal()), HasSubstr("give its logarithm"));
}

TEST(Inversion, ADensityNearUnderflowIsAccurateOrRefused) {
  const auto scaled = [](double factor) {
    return Target{"density", [=](double x) { return factor * bell(x); }};
  };
  for (const double factor : {1e-300, 1e-306, 1e-309}) EXPECT_LT(scaled(factor).error(phi), 1e-10);
  for (const double factor : {1e-310, 1e-313, 1e-318, 1e-322, 5e-324}) {
    EXPECT_THAT(scaled(factor).refusal(), HasSubstr("Give the log density")) << factor;
  }
  for (const double k : {515, 530, 536}) {
    const Target beta{"density", [=](double x) { return std::pow(x * (1 - x), k); }, 0, 1};
    EXPECT_THAT(beta.refusal(), HasSubstr("Give the log density")) << k;
  }
  // The peak has all its digits, but 0.5% of the mass lies where the tail has underflowed.
  const Target tail{"density", [](double x) { return 1e-298 * std::pow(x, -1.1); }, 1};
  EXPECT_THAT(tail.refusal(), HasSubstr("Give the log density"));
}

TEST(Inversion, FollowsHeavyTails) {
  expect_from_every_curve([](double x) { return -std::log1p(x * x); }, cauchy_cdf);
  expect_from_every_curve([](double x) { return -1.1 * std::log(x); },
                          [](double x) { return 1 - std::pow(x, -0.1); }, 1);
}

TEST(Inversion, IntegratesPoles) {
  expect_from_every_curve([](double x) { return -x - std::log(x) / 2; },
                          [](double x) { return std::erf(std::sqrt(x)); }, 0);
  expect_from_every_curve(
      [](double x) { return -std::log(x * (1 - x)) / 2; },
      [](double x) { return std::atan2(std::sqrt(x), std::sqrt(1 - x)) * 2 / pi; }, 0, 1);
  // Of these, 3% and 0.06% lie nearer to the pole than any double.
  expect_from_every_curve([](double x) { return -0.9 * std::log(1 - x); },
                          [](double x) { return 1 - std::pow(1 - x, 0.1); }, 0, 1);
  expect_from_every_curve([](double x) { return -0.99 * std::log(x); },
                          [](double x) { return std::pow(x, 0.01); }, 0, 1);
  expect_from_every_curve(
      [](double x) { return -std::log(std::abs(x - 2)) / 2; },
      [](double x) { return (1 + std::copysign(std::sqrt(std::abs(x - 2)), x - 2)) / 3; }, 1, 6);
}

TEST(Inversion, WeighsSeparatedModes) {
  for (const auto& means :
       std::vector<std::pair<double, double>>{{-20, 20}, {0, 1255.5}, {1e8, 1e8 + 777}}) {
    const auto mix = [=](double (*of)(double), double x) {
      return 0.3 * of(x - means.first) + 0.7 * of(x - means.second);
    };
    expect_from_every_curve([=](double x) { return std::log(mix(bell, x)); },
                            [=](double x) { return mix(phi, x); });
  }
}

TEST(Inversion, ResolvesStepsGapsAndKinks) {
  const auto share = [](double x, double from, double to) {
    return std::clamp((x - from) / (to - from), 0.0, 1.0);
  };
  expect_from_every_curve(
      [](double x) {
        return std::log((x > -pi && x < 1) / (1 + pi) + 30 * (x > 5.55 && x < 5.65));
      },
      [=](double x) { return (share(x, -pi, 1) + 3 * share(x, 5.55, 5.65)) / 4; });
  expect_from_every_curve(
      [](double x) { return std::log(std::ceil(x)); },
      [](double x) { return std::ceil(x) * (x - (std::ceil(x) - 1) / 2) / 5050; }, 0, 100);
  expect_from_every_curve(
      [](double x) { return -std::abs(x - pi); },
      [](double x) { return x < pi ? std::exp(x - pi) / 2 : 1 - std::exp(pi - x) / 2; });
}

TEST(Inversion, Truncates) {
  const Function between = [](double x) { return (phi(x) - phi(-1)) / (phi(2) - phi(-1)); };
  EXPECT_LT((Target{"cdf", phi, -1, 2}.error(between)), 1e-10);
  EXPECT_LT((Target{"density", bell, -1, 2}.error(between)), 1e-10);
  EXPECT_LT((Target{"cdf", phi, -kInfinity, -20}.error([](double x) { return phi(x) / phi(-20); })),
            1e-10);
  EXPECT_LT((Target{"log_density", [](double x) { return -x * x / 2; }, 30}.error(
                [](double x) { return 1 - phi(-x) / phi(-30); })),
            1e-10);
  EXPECT_THAT((Target{"cdf", phi, 8, 9}.refusal()), HasSubstr("give the log density"));
}

TEST(Inversion, HitsTheAtomsOfACdf) {
  const Target geometric{"cdf",
                         [](double x) { return x < 0 ? 0 : 1 - std::exp2(-std::floor(x) - 1); }};
  Random random;
  for (const double x : geometric.draw(nullptr)) {
    ASSERT_EQ(x, std::floor(-std::log2(1 - random.uniform())));
  }
}

TEST(Inversion, ForgivesOverflowFarFromTheMass) {
  const Function logistic = [](double x) { return std::exp(x) / (1 + std::exp(x)); };
  const Function slope = [=](double x) { return logistic(x) / (1 + std::exp(x)); };
  EXPECT_LT((Target{"cdf", logistic}.error(logistic)), 1e-10);
  EXPECT_LT((Target{"density", slope}.error(logistic)), 1e-10);
  const Function student = [](double x) { return 0.5 + x / (2 * std::sqrt(2 + x * x)); };
  EXPECT_LT((Target{"cdf", student}.error(student)), 1e-10);
  EXPECT_LT((Target{"density", [](double x) { return std::exp(-1 / x) / (x * x); }, 0}.error(
                [](double x) { return std::exp(-1 / x); })),
            1e-10);
}

TEST(Inversion, RefusesWhatIsNoDensity) {
  const auto refusal = [](const Function& curve, double lower, double upper, std::int32_t code) {
    return Target{"density", curve, lower, upper}.refusal(code);
  };
  const auto bad = [&](const Function& curve) { return refusal(curve, -3, 3, MW_ERROR_DENSITY); };
  EXPECT_THAT(bad([](double x) { return std::cos(x); }), HasSubstr("negative"));
  EXPECT_THAT(bad([](double) { return -1; }), HasSubstr("negative"));
  EXPECT_THAT(bad([](double x) { return std::sqrt(x); }), HasSubstr("NaN at -"));
  EXPECT_THAT(bad([](double x) { return x > 1 && x < 1.01 ? kNan : 1; }), HasSubstr("NaN at 1.0"));
  EXPECT_THAT(bad([](double) { return kNan; }), HasSubstr("NaN"));
  EXPECT_THAT(bad([](double) { return 0; }), HasSubstr("zero everywhere"));
  EXPECT_THAT(bad([](double x) { return 2 + std::sin(1e9 * x); }), HasSubstr("too rough"));

  const std::vector<Target> improper = {
      {"density", [](double) { return 1; }},
      {"density", [](double x) { return std::exp(x); }},
      {"density", [](double x) { return 1 / std::sqrt(1 + x * x); }},
      {"density", [](double x) { return 1 / x; }, 1},
      {"density", [](double x) { return 1 / x; }, 0, 1},
      {"density", [](double x) { return 1 / (x * x); }, 0, 1},
      {"density", [](double x) { return 1 / (1 - x); }, 0, 1},
      {"density", [](double x) { return 1 / std::abs(x * x - 2); }, 0, 3},
      {"log_density", [](double x) { return -2 * std::log(x); }, 0},
      {"log_density", [](double x) { return x; }}};
  for (const Target& target : improper) {
    EXPECT_THAT(target.refusal(MW_ERROR_IMPROPER), HasSubstr("not integrable"));
  }
}

TEST(Inversion, RefusesWhatIsNoCdfOrQuantile) {
  EXPECT_THAT((Target{"cdf", bell}.refusal()), HasSubstr("falls"));
  EXPECT_THAT((Target{"cdf", [](double x) { return phi(-x); }}.refusal()), HasSubstr("falls"));
  EXPECT_THAT((Target{"cdf", [](double x) { return std::sin(x); }, 0, 3}.refusal()),
              HasSubstr("falls"));
  EXPECT_THAT((Target{"cdf", [](double x) { return 2 * phi(x); }}.refusal()), HasSubstr("0 to 1"));
  EXPECT_THAT(
      (Target{"cdf", [](double x) { return x > 1 ? kNan : phi(x); }}.refusal(MW_ERROR_IMPROPER)),
      HasSubstr("does not reach 1"));
  EXPECT_THAT((Target{"cdf", [](double) { return kNan; }}.refusal()), HasSubstr("NaN"));
  EXPECT_THAT((Target{"quantile", [](double u) { return std::log(u - 0.5); }}.refusal()),
              HasSubstr("NaN at 0."));
}

TEST(Inversion, ChecksItsArgumentsAndItsCallback) {
  EXPECT_THAT((Target{"pdf", bell}.refusal(MW_ERROR_ARGUMENT)), HasSubstr("log_density"));
  EXPECT_THAT((Target{"quantile", bell, 0, 1}.refusal(MW_ERROR_ARGUMENT)), HasSubstr("no finite"));
  for (const double upper : {1.0, 0.0, kNan, 1 + 1e-15}) {
    EXPECT_THAT((Target{"density", bell, 1, upper}.refusal(MW_ERROR_ARGUMENT)),
                HasSubstr(" 1 and "));
  }
  mw_random random;
  double out = 0;
  EXPECT_THAT(refusal(mw_random_inverse, &random, "cdf", nullptr, nullptr, 0, 1, &out, 1),
              HasSubstr("\"curve\" is NULL"));
  const mw_curve_fn abort = [](void*, const double*, std::size_t, double*, mw_call* call) {
    mw_call_set_message(call, "no table");
    return MW_ABORT;
  };
  const auto aborted = [&](mw_error** err) {
    mw_random_inverse(&random, "density", abort, nullptr, 0, 1, &out, 1, err);
  };
  EXPECT_EQ(error_of(aborted, MW_ERROR_DENSITY), "The density callback aborted (no table).");
}

// A standard normal under a Cauchy envelope, which touches it at 1 if `lift` is 0.
struct Rejection {
  double lift = 0;
  Function log_density = [](double x) { return -x * x / 2; };
  mw_curve_fn propose = apply<2>;
  Values draws = Values(kDraws);

  double run(mw_error** err = nullptr) {
    Curves curves{{log_density, [&](double x) { return lift - 0.5 + std::log(2 / (1 + x * x)); },
                   [](double u) { return std::tan(pi * (u - 0.5)); }}};
    mw_random random;
    return mw_random_rejection(&random, apply<0>, apply<1>, propose, &curves, draws.data(),
                               draws.size(), err);
  }

  std::string refusal() {
    return error_of([&](mw_error** err) { run(err); }, MW_ERROR_DENSITY);
  }
};

TEST(Rejection, DrawsFromTheDensityAtTheKnownRate) {
  const mw_curve_fn from_own_stream = [](void*, const double*, std::size_t n, double* out,
                                         mw_call* call) {
    mw_random* random = mw_call_random(call);
    std::generate_n(out, n, [=] { return std::tan(pi * mw_random_uniform(random)); });
    return MW_OK;
  };
  for (const mw_curve_fn propose : {&apply<2>, from_own_stream}) {
    Rejection rejection{.propose = propose};
    EXPECT_NEAR(rejection.run(), std::sqrt(std::numbers::e / (2 * pi)), 0.01);
    std::ranges::sort(rejection.draws);
    EXPECT_EQ(std::ranges::adjacent_find(rejection.draws), rejection.draws.end());
    for (std::size_t i = 0; i < kDraws; ++i) {  // Kolmogorov's test at 0.1%
      ASSERT_NEAR(phi(rejection.draws[i]), (i + 0.5) / kDraws, 1.95 / std::sqrt(kDraws));
    }
  }
}

TEST(Rejection, AllowsRoundingButNoLowEnvelope) {
  const Function equal = [](double x) { return std::log(2 * std::exp(-0.5)) - std::log1p(x * x); };
  EXPECT_EQ(Rejection{.log_density = equal}.run(), 1);
  EXPECT_THAT(Rejection{.lift = -0.01}.refusal(),
              testing::ContainsRegex("below the density at -?(0.99|1.00).* at least 0.01,"));
}

TEST(Rejection, EndsWhenItCannotSucceed) {
  EXPECT_THAT(Rejection{.lift = 30}.refusal(),
              AllOf(HasSubstr("Only 0 of"), HasSubstr("least 30 ")));
  EXPECT_THAT(Rejection{.log_density = [](double) { return -kInfinity; }}.refusal(),
              HasSubstr("zero at them all"));
  EXPECT_THAT(Rejection{.log_density = [](double x) { return std::log(x); }}.refusal(),
              HasSubstr("log density is NaN at -"));
}

}  // namespace
}  // namespace mixwell::test
