// The compiled program against the plain evaluator, and its gradient against differences.
#include <cmath>
#include <cstdlib>

#include "language/loaded.h"
#include "language/program_writer.h"

namespace mixwell::language {
namespace {

std::vector<Given> random_data(std::size_t n, Random& random) {
  // Sometimes from a few values only, so that rows repeat and merge.
  const bool coarse = random.chance(0.4);
  const auto column = [&](std::size_t count, std::uint64_t levels, double first) {
    Reals values = normal_numbers(count, random);
    for (double& value : values) {
      if (levels > 0) value = first + static_cast<double>(random() % levels);
    }
    return values;
  };
  return {{"y", column(n, coarse ? 2 : 0, -0.25)},
          {"X", column(4 * n, coarse ? 2 : 0, 0), {n, 4}},
          {"g", column(n, 4, 1)},
          {"k", column(n, 2, 0)}};
}

// Returns whether the density was smooth enough along this direction to tell.
bool check_slope(Loaded& model, const Reals& x, const Reals& gradient, const Reals& direction) {
  const auto at = [&](double step) {
    Reals moved = x;
    for (std::size_t i = 0; i < x.size(); ++i) moved[i] += step * direction[i];
    return model.plain(moved).lp;
  };
  constexpr double kStep = 1e-6;
  const double narrow = (at(kStep) - at(-kStep)) / (2 * kStep);
  const double wide = (at(2 * kStep) - at(-2 * kStep)) / (4 * kStep);
  const double tolerance = 1e-6 * (1 + std::abs(narrow)) + 1e-8 * std::abs(at(0));
  if (!(std::abs(narrow - wide) < tolerance)) return false;
  double slope = 0;
  for (std::size_t i = 0; i < x.size(); ++i) slope += gradient[i] * direction[i];
  EXPECT_NEAR(slope, narrow, 10 * tolerance);
  return true;
}

TEST(RandomPrograms, AgreeWithThePlainEvaluator) {
  const char* longer = std::getenv("MIXWELL_RANDOM_PROGRAMS");
  const std::uint64_t programs = longer != nullptr ? std::strtoull(longer, nullptr, 10) : 600;
  std::uint64_t slopes = 0;
  std::uint64_t rejections = 0;
  for (std::uint64_t seed = 0; seed < programs && !HasFailure(); ++seed) {
    Random random({.seed = seed});
    const std::size_t n = std::array{1, 3, 9, 40, 40, 300}[seed % 6];
    const std::string text = ProgramWriter(random).program();
    SCOPED_TRACE(concat("seed ", seed, ", N = ", n, text.substr(text.find("\nmodel"))));
    Loaded model(text, random_data(n, random));
    ASSERT_TRUE(model.derived_is_traced());

    for (int point = 0; point < 2; ++point) {
      const Reals x = normal_numbers(6 + n, random);
      EXPECT_THAT(model.derived(x),
                  testing::Pointwise(testing::DoubleNear(1e-8), model.derived(x, true)));
      Reals gradient;
      const double lp = model.lp(x, &gradient);
      const double expected = model.plain(x).lp;
      EXPECT_EQ(model.lp(x), lp);
      if (expected == -HUGE_VAL) {
        EXPECT_EQ(lp, expected);
        ++rejections;
        continue;
      }
      EXPECT_NEAR(lp, expected, 1e-9 * (1 + std::abs(expected)));
      slopes += check_slope(model, x, gradient, normal_numbers(x.size(), random)) ? 1 : 0;
    }
  }
  EXPECT_GT(slopes, programs * 3 / 2);
  EXPECT_GT(rejections, 0);
}

}  // namespace
}  // namespace mixwell::language
