// The warning for a bound that cuts the likelihood off.
#include "api/harness.h"

namespace harness {
namespace {

// 50 observations of this sd around 0.
Model scale_model(const char* declaration, double sd) {
  return {declaration, [sd](const double* x, double* grad) {
            const double ratio = sd * sd / (x[0] * x[0]);
            grad[0] = 50 * (ratio - 1) / x[0];
            return -50 * (std::log(x[0]) + ratio / 2);
          }};
}

Model normal_at(const char* declaration, double mean, double sd) {
  return {declaration, [=](const double* x, double* grad) {
            const double offset = x[0] - mean;
            return normals({sd})(&offset, grad);
          }};
}

std::string bound_warning(const Model& model) { return warning(sample(model), MW_WARNING_BOUND); }

TEST(Bounds, WarnWhereTheyDecideTheEstimate) {
  EXPECT_THAT(bound_warning(scale_model("real<lower=0, upper=100> sigma;", 150)),
              HasSubstr("sigma pile up against its upper bound of 100"));
  EXPECT_THAT(bound_warning(scale_model("real<lower=0, upper=100> sigma;", 102)),
              HasSubstr("upper"));
  EXPECT_THAT(bound_warning(normal_at("real<lower=10, upper=20> mu;", 7, 1)),
              HasSubstr("lower bound of 10"));
}

TEST(Bounds, StayQuietOtherwise) {
  EXPECT_EQ(bound_warning(scale_model("real<lower=0, upper=100> sigma;", 75)), "");
  EXPECT_EQ(bound_warning(normal_at("real<lower=10, upper=20> near;", 10.3, 0.1)), "");
  EXPECT_EQ(bound_warning(normal_at("real<lower=10, upper=20> flat;", 0, 1000)), "");
  EXPECT_EQ(bound_warning(normal_at("real<lower=0, upper=100> scale;", 0, 1)), "");
  EXPECT_EQ(bound_warning(normal_at("real<lower=0, upper=1> probability;", 1, 0.01)), "");
  EXPECT_EQ(bound_warning(normal_at("real<lower=10> one_sided;", 7, 1)), "");
}

TEST(Bounds, TheWarningSurvivesSelectionSavingAndCsv) {
  const Draws all = sample(scale_model("real<lower=0, upper=100> sigma;", 150));
  const Draws selected(mw_draws_select(all.get(), "sigma", Checked()), mw_draws_free);
  const Handle<mw_bytes> saved(mw_draws_save(selected.get(), Checked()), mw_bytes_free);
  const Draws loaded(
      mw_draws_load(mw_bytes_data(saved.get()), mw_bytes_size(saved.get()), Checked()),
      mw_draws_free);
  const Handle<mw_bytes> csv(
      mw_draws_to_csv(loaded.get(), 0, MW_CSV_ALL, 1000, nullptr, nullptr, Checked()),
      mw_bytes_free);
  const Draws read(mw_draws_from_csv(reinterpret_cast<const char*>(mw_bytes_data(csv.get())),
                                     mw_bytes_size(csv.get()), Checked()),
                   mw_draws_free);
  EXPECT_THAT(warning(read, MW_WARNING_BOUND), HasSubstr("upper bound of 100"));
}

TEST(Bounds, MayComeFromData) {
  const Model model(mw_model_from_text(R"(
    transformed data { vector[2] top = [50, 3]'; }
    parameters { vector<lower=1, upper=top>[2] a; }
    model { a ~ normal(5, 0.5); })",
                                       nullptr, Checked()));
  EXPECT_THAT(bound_warning(model), HasSubstr("a[2] pile up against its upper bound of 3,"));
}

Model from_text(const std::string& parameters, const std::string& statements) {
  const std::string text = "parameters {" + parameters + "} model {" + statements + "}";
  return Model(mw_model_from_text(text.c_str(), nullptr, Checked()));
}

TEST(Bounds, ThatGuardANaturalLimitCountAsIt) {
  EXPECT_EQ(bound_warning(normal_at("real<lower=0.01, upper=100> s;", 0, 1)), "");
  EXPECT_EQ(bound_warning(normal_at("real<lower=0.001, upper=0.999> p;", 1, 0.05)), "");
  EXPECT_EQ(bound_warning(from_text("real<lower=0.01, upper=100> s;", "s ~ normal(0, 1);")), "");
  EXPECT_EQ(bound_warning(from_text("real<lower=0.001, upper=1e6> s;", "s ~ exponential(1);")), "");
  EXPECT_THAT(bound_warning(normal_at("real<lower=0.01, upper=100> s;", 0, 0.003)),
              HasSubstr("lower bound of 0.01"));
}

TEST(Bounds, OfTextAreJudgedByTheDensityBeyondThem) {
  EXPECT_THAT(
      bound_warning(from_text("real<lower=0, upper=1> s;", "rep_vector(1.5, 12) ~ normal(0, s);")),
      HasSubstr("s pile up against its upper bound of 1,"));
  EXPECT_THAT(bound_warning(from_text("real<lower=0, upper=100> mu;", "-30 ~ normal(mu, 2);")),
              HasSubstr("lower bound of 0,"));
  EXPECT_THAT(bound_warning(from_text("real<lower=-1, upper=1> mu;", "5 ~ normal(mu, 0.3);")),
              HasSubstr("upper bound of 1,"));

  EXPECT_EQ(bound_warning(from_text("real<lower=0, upper=1> p;", "20 ~ binomial(20, p);")), "");
  const std::string schools = "real mu; real<lower=0, upper=100> tau; vector[8] t;";
  const std::string effects = "[28, 8, -3, 7, -1, 1, 18, 12] ~ normal(";
  const std::string errors = ", [15, 10, 16, 11, 9, 11, 10, 18]);";
  EXPECT_EQ(bound_warning(from_text(schools, "t ~ normal(mu, tau);" + effects + "t" + errors)), "");
  EXPECT_EQ(
      bound_warning(from_text(schools, "t ~ std_normal();" + effects + "mu + tau * t" + errors)),
      "");
}

TEST(Bounds, GiveOneWarningHoweverThePullsAreCut) {
  const Model model = from_text("real<lower=0, upper=100> mu;", "-30 ~ normal(mu, 2);");
  std::vector<Draws> parts;
  Sampler run = sampler(model);
  for (int k = 0; k < 100; ++k) {
    parts.push_back(pull(run, 1));
    run = restore(model, checkpoint(run));
  }
  EXPECT_NE(warning(join(parts), MW_WARNING_BOUND), "");
  EXPECT_EQ(warning(join(parts), MW_WARNING_BOUND), bound_warning(model));

  const std::string both = all_warnings(
      sample(from_text("real<lower=0, upper=100> a, b;", "[-30, 130] ~ normal([a, b], 2);")));
  EXPECT_THAT(both, HasSubstr("pile up"));
  EXPECT_EQ(both.find("pile up"), both.rfind("pile up"));
}

TEST(Bounds, OfAnIntegerWarnIfItsRangeIsWide) {
  const auto integer_at = [](const char* declaration, double mean) {
    return bound_warning(Model(
        declaration, [=](const double* x, double*) { return -std::pow(x[0] - mean, 2) / 200; }, 0));
  };
  EXPECT_THAT(integer_at("int<lower=1, upper=100> n;", 150), HasSubstr("upper bound of 100"));
  EXPECT_THAT(integer_at("int<lower=1, upper=100> n;", 900), HasSubstr("upper bound of 100"));
  EXPECT_EQ(integer_at("int<lower=1, upper=100> n;", -50), "");
  EXPECT_EQ(integer_at("int<lower=0, upper=100> n;", -50), "");
  EXPECT_EQ(integer_at("int<lower=1, upper=10> n;", 150), "");
}

}  // namespace
}  // namespace harness
