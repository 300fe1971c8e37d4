// The composed distributions. The expected values are from SciPy and mpmath.
#include "library/harness.h"

namespace library {
namespace {

TEST(Distributions, StandardNormal) {
  expect_values({
      {"real", "std_normal_lpdf(v)", {-5.66306559961402}},
      {"array[3] real",
       "{std_normal_lcdf(v), std_normal_lccdf(a), std_normal_cdf(b)}",
       {-2.63958500183194, -1.48444822991966, 0.0668072012688581}},
  });
  expect_moments({
      {"real", "std_normal_rng()", {0}, {1}},
  });
}

TEST(Distributions, Categories) {
  expect_values({
      {"real", "categorical_lpmf(2 | theta)", {-1.20397280432594}},
      {"real", "categorical_lpmf({3, 1, 3} | theta)", {-2.99573227355399}},
      {"real", "categorical_lpmf({1, 1} | [1, 0]')", {0}},
      {"real", "categorical_logit_lpmf(2 | v)", {-3.48262198310203}},
      {"real", "categorical_logit_lpmf({3, 1, 3} | v)", {-2.1978659493061}},
      {"real", "multinomial_lpmf({2, 0, 5} | theta)", {-3.6400892899445}},
      {"real", "multinomial_lpmf({2, 0} | [1, 0]')", {0}},
      {"real", "multinomial_logit_lpmf({2, 0, 5} | v)", {-1.5838314439908}},
      {"real", "dirichlet_multinomial_lpmf({2, 0, 8} | w)", {-2.17654617509743}},
      {"real", "dirichlet_multinomial_lpmf({0, 0, 0} | w)", {0}},
      {"real", "dirichlet_lpdf(theta | w)", {-0.339849763139529}},
      {"real", "dirichlet_lpdf({theta, softmax(v)} | [1, 2, 3])", {1.65055600969228}},
      {"real", "dirichlet_lpdf(theta | {w, 2 * w})", {-0.786145534113911}},
  });
  expect_rejections({
      {"categorical_lpmf(1 | w)", "theta of categorical_lpmf sums to 4.75"},
      {"categorical_lpmf(1 | [1 - b, b]')",
       "element 2 of the argument theta of categorical_lpmf is -1.5"},
      {"categorical_logit_lpmf(1 | v / 0)", "must be finite"},
      {"dirichlet_lpdf(theta | v)", "alpha of dirichlet_lpdf is -1.25"},
  });
  expect_faults({
      {"categorical_lpmf(4 | theta)", "is 4, but must be from 1 to 3"},
      {"multinomial_lpmf({1, -1, 1} | theta)", "y of multinomial_lpmf is -1"},
      {"multinomial_lpmf({1, 1} | theta)", "sizes in multinomial_lpmf"},
  });
}

TEST(Distributions, DrawsOfCategories) {
  expect_moments({
      {"real", "exp(multinomial_lpmf(multinomial_rng(theta, 1) | theta))", {0.38}, {0.1249}},
      {"int", "categorical_rng(theta)", {2.3}, {0.78102}},
      {"int", "categorical_rng([0, 1, 0]')", {2}, {0}},
      {"int", "categorical_logit_rng(v)", {2.6156}, {0.76829}},
      {"array[3] int", "multinomial_rng(theta, 10)", {2, 3, 5}, {1.2649, 1.4491, 1.5811}},
      {"array[4] int", "multinomial_rng([0, 0, 1, 0]', 10)", {0, 0, 10, 0}, {0, 0, 0, 0}},
      {"int", "multinomial_rng(uniform_simplex(20), 50)[2]", {2.5}, {1.5411}},
      {"array[3] int",
       "multinomial_logit_rng(v, 30)",
       {5.3046, 0.9218, 23.774},
       {2.0897, 0.94524, 2.2213}},
      {"vector[3]", "dirichlet_rng(w)", {0.31579, 0.052632, 0.63158}, {0.19385, 0.093121, 0.20116}},
      {"vector[2]", "dirichlet_rng([1e-5, 3e-5]')", {0.25, 0.75}, {0.433, 0.433}},
      {"array[3] int",
       "dirichlet_multinomial_rng(w, 10)",
       {3.1579, 0.52632, 6.3158},
       {2.3543, 1.131, 2.4431}},
  });
}

TEST(Distributions, OrderedCategories) {
  expect_values({
      {"real", "ordered_logistic_lpmf(1 | a, c)", {-2.35020655891675}},
      {"real", "ordered_logistic_lpmf(2 | a, c)", {-1.2651704097904}},
      {"real", "ordered_logistic_lpmf(4 | a, c)", {-1.50192908134537}},
      {"real", "ordered_logistic_lpmf({3, 1, 3} | v, c)", {-2.83843718212557}},
      {"real", "ordered_logistic_lpmf({2, 3} | v[1:2], {c, 2 * c})", {-3.08987496246065}},
      {"real", "ordered_probit_lpmf(1 | a, c)", {-4.40431538115327}},
      {"real", "ordered_probit_lpmf(2 | a, c)", {-1.21633872793667}},
      {"real", "ordered_probit_lpmf(4 | a, c)", {-2.24762567721432}},
      {"real", "ordered_probit_lpmf({3, 1, 3} | v, c)", {-2.32102058784079}},
      {"real", "ordered_probit_lpmf({2, 3} | v[1:2], {c, 2 * c})", {-4.18882406767197}},
      {"real", "ordered_probit_lpmf(2 | a - 20, c)", {-161.329723222931}},
      {"real", "ordered_probit_lpmf(2 | a + 20, c)", {-214.066728963264}},
  });
  expect_moments({
      {"int", "ordered_logistic_rng(a, c)", {2.7498}, {0.90758}},
      {"int", "ordered_probit_rng(a, c)", {2.7849}, {0.63607}},
  });
  expect_rejections({
      {"ordered_logistic_lpmf(1 | a, v)", "must increase, but -1.25 follows 0.5"},
      {"ordered_probit_lpmf(4 | a / 0, c)", "eta of ordered_probit_lpmf is inf"},
  });
  expect_faults({
      {"ordered_logistic_lpmf(5 | a, c)", "must be from 1 to 4"},
      {"ordered_logistic_lpmf({1, 2} | v, c)", "sizes in ordered_logistic_lpmf"},
  });
}

TEST(Distributions, OrderedLogisticAtExtremes) {
  struct Extreme {
    const char* outcome;
    std::vector<double> eta_and_cutpoints;
    double value;
    std::vector<double> gradient;
  };
  const Extreme kExtremes[] = {
      {"2",
       {-50.0, -1.5, 0.25, 2.0},
       -48.690886866693546,
       {1.0, -1.210322516547289, 0.21032251654728903, 0.0}},
      {"4", {-850.0, -1.5, 0.25, 2.0}, -852.0, {1.0, 0.0, 0.0, -1.0}},
      {"2",
       {0.5, 1.0, 1.0000000000009095},
       -29.174041190758135,
       {0.24491866240392288, -1099511627776.1226, 1099511627775.8776}},
  };
  for (const auto& [outcome, point, value, gradient] : kExtremes) {
    const Evaluation found =
        evaluate("parameters { real eta; vector[" + std::to_string(point.size() - 1) +
                     "] c; } model { " + outcome + " ~ ordered_logistic(eta, c); }",
                 point);
    EXPECT_NEAR(found.log_density, value, 1e-12 * std::abs(value));
    for (std::size_t k = 0; k < point.size(); ++k) {
      EXPECT_NEAR(found.gradient[k], gradient[k], 1e-12 * std::abs(gradient[k]) + 1e-14);
    }
  }
}

TEST(Distributions, Regressions) {
  expect_values({
      {"real", "normal_id_glm_lpdf(w[1:2] | m, a, v, 2)", {-13.0522964275292}},
      {"real", "normal_id_glm_lpdf(w | m[1], c, v, w)", {-131.596820857493}},
      {"real", "bernoulli_logit_glm_lpmf({1, 0} | m, a, v)", {-8.5088179314343}},
      {"real",
       "bernoulli_logit_glm_lpmf(0 | [[1, 2, 3], [4, 5, 6]], w[1:2], v)",
       {-13.5044138496435}},
      {"real", "binomial_logit_glm_lpmf({3, 4} | {5, 4}, m / 4, a, v)", {-2.2618770813271}},
      {"real", "poisson_log_glm_lpmf({3, 0} | m / 4, a, v)", {-16.9912548740227}},
      {"real", "neg_binomial_2_log_glm_lpmf({3, 0} | m, b, v, a)", {-7.72736950552258}},
      {"real", "ordered_logistic_glm_lpmf({2, 4} | m, v, c)", {-3.97138850080795}},
      {"real", "ordered_logistic_glm_lpmf({2, 4} | m[1], v, c)", {-4.09513878537951}},
      {"real",
       "categorical_logit_glm_lpmf({2, 1} | m, w[1:2], v * [1, -0.5])",
       {-7.25071248361983}},
      {"real",
       "categorical_logit_glm_lpmf({2, 1} | m[1], w[1:2], v * [1, -0.5])",
       {-7.25141984466868}},
      {"real", "poisson_log_glm_lpmf(rep_array(1, 0) | m[1:0], a, v)", {0}},
  });
  expect_moments({
      {"array[2] int",
       "bernoulli_logit_glm_rng(m / 4, c[1:2], v / 2)",
       {0.26894, 0.77184},
       {0.44341, 0.41964}},
  });
  expect_rejections({
      {"normal_id_glm_lpdf(a | m, a, v, b)", "sigma of normal is -1.5"},
  });
  expect_faults({
      {"bernoulli_logit_glm_lpmf({1, 2} | m, a, v)",
       "observation 2 of bernoulli_logit_glm_lpmf is 2"},
      {"poisson_log_glm_lpmf({1, 2, 3} | m, a, v)", "must match, but are 3 and 2"},
      {"poisson_log_glm_lpmf(1 | m, a, v[1:2])", "cannot be multiplied"},
  });
}

TEST(Distributions, DerivedFamilies) {
  expect_values({
      {"real", "rayleigh_lpdf(theta | a)", {-2.11824324038707}},
      {"real", "frechet_lpdf(2 + theta | 12 * a, 2)", {-0.912502303020741}},
      {"real", "loglogistic_lpdf(theta | a, 9)", {-13.7452708075022}},
      {"real", "inv_chi_square_lpdf(theta | 40 * a)", {-55.8270269829606}},
      {"real", "scaled_inv_chi_square_lpdf(theta | 30, a)", {-10.6853646621572}},
      {"real", "beta_proportion_lpdf(theta | a, 6)", {-5.54582324980183}},
      {"real", "pareto_type_2_lpdf(theta | b, a, 20)", {-67.9931557299593}},
      {"real", "skew_normal_lpdf(theta | a, 2, b)", {-4.25639729214428}},
      {"real", "exp_mod_normal_lpdf(theta | b, a, 2)", {-6.12927478292736}},
      {"real", "discrete_range_lpmf({-1, 3} | -1, {3, 4})", {-3.40119738166216}},
      {"real", "discrete_range_lpmf(4 | -1, 3)", {-kInfinity}},
  });
  expect_moments({
      {"real", "rayleigh_rng(a)", {0.93999}, {0.49135}},
      {"real", "frechet_rng(12 * a, 2)", {2.1555}, {0.33815}},
      {"real", "loglogistic_rng(a, 9)", {0.76545}, {0.15817}},
      {"real", "inv_chi_square_rng(40 * a)", {0.035714}, {0.0099054}},
      {"real", "scaled_inv_chi_square_rng(30, a)", {0.60268}, {0.16715}},
      {"real", "beta_proportion_rng(a, 6)", {0.75}, {0.16366}},
      {"real", "pareto_type_2_rng(b, a, 20)", {-1.4605}, {0.041609}},
      {"real", "skew_normal_rng(a, 2, b)", {-0.57776}, {1.4957}},
      {"real", "exp_mod_normal_rng(b, a, 2)", {-1}, {0.90139}},
      {"array[2] int", "discrete_range_rng({-1, 2}, 3)", {1, 2.5}, {1.4142, 0.5}},
  });
  expect_rejections({
      {"scaled_inv_chi_square_lpdf(a | 3, b)", "s of scaled_inv_chi_square is -1.5"},
      {"beta_proportion_lpdf(a | 2 * a, 1)", "strictly between 0 and 1"},
      {"pareto_type_2_lpdf(b | a, 9, 1)", "must be at least 0.75"},
  });
  expect_faults({
      {"discrete_range_lpmf(1 | 2, 1)", "must be at least 2"},
  });
}

}  // namespace
}  // namespace library
