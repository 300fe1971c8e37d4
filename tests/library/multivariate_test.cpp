// The expected densities are SciPy's, or from the formula of Lewandowski, Kurowicka and Joe.
#include "library/matrix_harness.h"

namespace library::matrices {
namespace {

constexpr Known kDensities[] = {
    {"multi_normal_lpdf(v | mu[1], S)", {-10.5182816645, -28.52579115722}},
    {"multi_normal_lpdf(y | mu, S)", {-19.30095804267, -78.42271575113}},
    {"multi_normal_lpdf(v' | mu, S)", {-24.76804983329, -82.15412243071}},
    {"multi_normal_lpdf(y[2:1] | v, S)", {0, 0}},
    {"multi_normal_cholesky_lpdf(y | mu[2], L)", {-17.99667139518, -73.38874314143}},
    {"multi_normal_prec_lpdf(y | mu, S)", {-15.49272081473, -75.63116128145}},
    {"multi_student_t_lpdf(y | a, mu[1], S)", {-21.6959275917, -89.68387596118}},
    {"multi_student_t_lpdf(y | 1e15, mu[1], S)", {-21.46479128883, -85.59588829314}},
    {"multi_student_t_cholesky_lpdf(v | a, mu[1], L)", {-9.276088536114, -29.89754094991}},
    {"lkj_corr_lpdf(R | a)", {-1.917494283244, 58.84855393268}},
    {"lkj_corr_lpdf(R | a - 0.3)", {-2.459358808494, 54.18706995424}},
    {"lkj_corr_cholesky_lpdf(C | a)", {-1.975013286879, 58.23514384446}},
    {"wishart_lpdf(S | n + a, R)", {-12.79132098953, -334.0332537108}},
    {"inv_wishart_lpdf(S | n + a, R)", {-14.33436289006, -336.8153298507}},
    {"wishart_cholesky_lpdf(L | n + a, C)", {-10.06150368495, -321.2000516028}},
    {"inv_wishart_cholesky_lpdf(L | n + a, C)", {-11.60454558548, -323.9821277426}},
};

constexpr Refused kRefused[] = {
    {"multi_normal_lpdf(v | v, -S)",
     "the covariance of multi_normal_lpdf is not positive definite"},
    {"multi_normal_lpdf(v | v / 0, S)", "must be finite"},
    {"multi_normal_lpdf(v[1:2] | v, S)",
     "the variate of multi_normal_lpdf has size 2, but the matrix is 4 x 4"},
    {"multi_normal_lpdf(y | mu[1:2], S)", "must match, but are 3 and 2"},
    {"multi_normal_prec_lpdf(v | v, A)", "must be symmetric"},
    {"multi_normal_cholesky_lpdf(v | v, S)", "must be lower triangular"},
    {"multi_normal_cholesky_lpdf(v | v, -L)", "must have a positive diagonal"},
    {"multi_student_t_lpdf(v | 0, v, S)", "the argument nu of multi_student_t_lpdf is 0"},
    {"lkj_corr_lpdf(S | 1)", "must have ones on its diagonal"},
    {"lkj_corr_cholesky_lpdf(C | 0)", "the argument eta of lkj_corr_cholesky_lpdf is 0"},
    {"wishart_lpdf(S | 3, R)", "is 3, but must be greater than 3"},
    {"inv_wishart_lpdf(S[1:2, 1:2] | 9, R)", "is 2 x 2, but must be 4 x 4"},
};

// Statements that leave a matrix X, and its expectation.
struct Moment {
  const char* statements;
  const char* mean;
};

constexpr Moment kMoments[] = {
    {"X = rep_matrix(multi_normal_rng(v, S), n);", "rep_matrix(v, n)"},
    {"X = outer(multi_normal_rng(mu, S)[3] - mu[3]);", "S"},
    {"X = outer(multi_normal_cholesky_rng(v', L) - v);", "S"},
    {"X = outer(multi_normal_prec_rng(v, S) - v);", "inverse(S)"},
    {"X = outer(multi_student_t_rng(12, v, S) - v);", "1.2 * S"},
    {"X = outer(multi_student_t_cholesky_rng(12, y, L)[2] - y[2]);", "1.2 * S"},
    {"X = lkj_corr_rng(n, a);", "identity_matrix(n)"},
    {"X = square(lkj_corr_rng(n, a));",
     "(1 + (2 * a + n - 2) * identity_matrix(n)) / (2 * a + n - 1)"},
    {"X = square(tcrossprod(lkj_corr_cholesky_rng(n, 1)));",
     "(1 + n * identity_matrix(n)) / (n + 1)"},
    {"X = wishart_rng(4.5, S);", "4.5 * S"},
    {"X = square(wishart_rng(5, S) - 5 * S);", "5 * (square(S) + outer(diagonal(S)))"},
    {"X = multiply_lower_tri_self_transpose(wishart_cholesky_rng(6, L));", "6 * S"},
    {"X = inverse(inv_wishart_rng(6, S));", "6 * inverse(S)"},
    {"X = multiply_lower_tri_self_transpose(inv_wishart_cholesky_rng(12, L));", "S / (11 - n)"},
};

TEST(Multivariate, HasKnownDensitiesAndGradients) {
  for (const Known& known : kDensities) expect_known(known);
}

TEST(Multivariate, SaysWhatIsWrong) {
  for (const Refused& refused : kRefused) expect_refused(refused);
}

TEST(Multivariate, RejectsParametersOutsideTheDomain) {
  for (const char* statement :
       {"y ~ multi_normal(v, t[1] * S);", "y ~ multi_normal_cholesky(v, t[1] * L);",
        "y ~ multi_normal(v, S + (t[1] < 0) * A / 100);",
        "y ~ multi_normal(v * exp(-1000 * t[1]), S);", "y ~ multi_student_t(t[1], v, S);",
        "S ~ wishart(n - 1 + t[1], R);"}) {
    for (const int order : kOrders) {
      const Program program = Program::on_parameters(statement, order);
      EXPECT_TRUE(std::isfinite(program.at({0.5, 0, 0}))) << statement;
      EXPECT_EQ(program.at({-0.8, 0, 0}), -INFINITY) << statement;
    }
  }
}

// Enough passes for a large factor to go from blocks to lanes.
TEST(Multivariate, IsTheSameInALoop) {
  const std::string many = "array[12] vector[n] z; for (i in 1:12) z[i] = A[, 1] * i / 12 + v;";
  for (const char* statement : {" ~ multi_normal(mu[2], S);", " ~ multi_normal_prec(mu[2], S);"}) {
    for (const int order : kOrders) {
      const Program loop = Program::on_parameters(many + "for (x in z) x" + statement, order);
      const Program whole = Program::on_parameters(many + "z" + statement, order);
      EXPECT_NEAR(loop.at({0.1, 0.2, 0}), whole.at({0.1, 0.2, 0}), 1e-10);
      loop.expect_gradient_at({0.1, 0.2, 0});
    }
  }
}

TEST(Multivariate, DrawsHaveTheirMoments) {
  constexpr int kOrder = 3;
  for (const Moment& moment : kMoments) {
    const Program program("transformed data { vector[3] t = [0, 0, 0]';" + cast(kOrder) +
                          "} parameters { real z; } model { z ~ normal(0, 1); } generated "
                          "quantities { matrix[n, n] X;" +
                          moment.statements + "X -= " + moment.mean + "; }");
    const Handle<mw_options> options(checked(mw_options_new), mw_options_free);
    checked(mw_options_set_int, options.get(), "seed", 1);
    const Handle<mw_sampler> sampler(checked(mw_sampler_new, program.model(), options.get()),
                                     mw_sampler_free);
    const Handle<mw_draws> draws(checked(mw_sampler_pull, sampler.get(), 5000), mw_draws_free);
    const double root_count = std::sqrt(5000.0 * static_cast<double>(mw_draws_chains(draws.get())));
    for (int i = 0; i < kOrder * kOrder; ++i) {
      const std::string name =
          "X[" + std::to_string(1 + i % kOrder) + "," + std::to_string(1 + i / kOrder) + "]";
      const auto statistic = [&](const char* which) {
        return checked(mw_draws_statistic, draws.get(), name.c_str(), which);
      };
      EXPECT_NEAR(statistic("mean"), 0, 4.5 * statistic("sd") / root_count + 1e-12)
          << moment.statements << " " << name;
    }
  }
}

}  // namespace
}  // namespace library::matrices
