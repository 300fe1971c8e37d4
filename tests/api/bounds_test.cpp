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

}  // namespace
}  // namespace harness
