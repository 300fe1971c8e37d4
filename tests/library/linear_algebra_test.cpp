// The expected values are NumPy's and SciPy's.
#include "library/matrix_harness.h"

namespace library::matrices {
namespace {

constexpr Known kAlgebra[] = {
    {"A * B", {-3.112513249181, -6.783901158256}},
    {"A * A'", {-2.4699225539, 11.05742774706}},
    {"D * A", {2.374205020058, 8.047517074836}},
    {"A * D", {-0.2758825520441, -24.14430513293}},
    {"B' * A", {-3.102387449762, -10.88487201683}},
    {"wave(300, n, 7) * A * wave(n, 40, 8) * wave(40, n, 9)", {-266.0413038024, -2541.276984539}},
    {"crossprod(B)", {-4.006314997801, -8.835730439079}},
    {"tcrossprod(B)", {1.76464680963, -9.261393507836}},
    {"multiply_lower_tri_self_transpose(B)", {0.910134339716, -6.328663816269}},
    {"multiply_lower_tri_self_transpose(B')", {-0.2074059108674, -0.2074059108674}},
    {"quad_form(A, B)", {-10.27700825889, 1.916168263778}},
    {"quad_form(A, v)", {-3.987057766947, -8.568706393861}},
    {"quad_form_sym(S, B)", {-6.967289300974, -8.104460215858}},
    {"trace_quad_form(A, B)", {0.1193203779735, -11.3132328476}},
    {"trace_gen_quad_form(A[1:3, 1:3], A, B)", {7.786240951267, 9.695681224438}},
    {"matrix_power(A, 0)", {-0.1969318929263, -1.491207449928}},
    {"matrix_power(A, 5)", {-4.186904314928, 281.5528227177}},
    {"matrix_exp(A)", {0.4086556111969, -53.17754647067}},
    {"matrix_exp(A / 100)", {-0.2098931582045, -1.595700235036}},
    {"matrix_exp(-20 * S) * 1e6", {6.560410748662, -0.1069022486465}},
    {"(A + L) \\ v", {-1.149032856619, 2.405175275391}},
    {"(A + L) \\ B", {0.1804557024228, 3.731747889192}},
    {"D \\ B", {0.6168996129423, -8.099589505033}},
    {"v' / (A + L)", {-1.865066288503, 1.135402043597}},
    {"B' / (A + L)", {-2.848701778539, 10.01085690386}},
    {"mdivide_left_tri_low(S, v)", {1.492688537919, 3.215824626737}},
    {"mdivide_left_tri_low(S, B)", {1.44589886505, 0.2211650861128}},
    {"mdivide_right_tri_low(B', S)", {-0.4487227756722, -1.871002360954}},
    {"mdivide_left_spd(S, B)", {1.811532507839, 0.1157541159264}},
    {"mdivide_right_spd(v', S)", {0.8524255570331, -0.2182113588879}},
    {"inverse(A + L)", {-2.296423433599, 1.237491235239}},
    {"inverse_spd(S)", {0.1073455387756, -1.22196584706}},
    {"chol2inv(L)", {0.1073455387756, -1.22196584706}},
    {"determinant(A)", {-0.4063231206085, 9.501969459688}},
    {"determinant(-A)", {-0.4063231206085, -9.501969459688}},
    {"log_determinant(A + L)", {1.283798105226, 11.37067799034}},
    {"log_determinant_spd(S)", {0.1659569933607, -0.08499800547358}},
    {"cholesky_decompose(S + R)", {0.03152520430519, -2.413644658016}},
    {"eigenvalues_sym(A + A')", {0.710143345656, -36.38019088396}},
    {"eigenvalues_sym(a * identity_matrix(n))", {4.554427024952, 0.2836037356649}},
    {"square(eigenvectors_sym(A + A'))", {0.8132489231385, 1.26822151908}},
    {"singular_values(B)", {3.679277524193, 7.958321751917}},
    {"singular_values(B')", {3.679277524193, 7.958321751917}},
    {"qr_Q(D[, 1:3])", {1.48752572763, 0.6609454056347}},
    {"qr_R(D[, 1:3])", {-0.8636925154574, -1.994818766325}},
    {"qr_thin_Q(D[, 1:3])", {0.4582531953918, 0.4282101747495}},
    {"qr_thin_R(D[, 1:3])", {-0.8636925154574, -1.994818766325}},
    {"qr_thin_Q(D[1:3])", {0.3400452438272, 0.3400452438272}},
    {"qr_thin_R(D[1:3])", {-0.4550791514329, 1.060628056092}},
};

constexpr Known kCovariances[] = {
    {"gp_exp_quad_cov(scales, a, b)", {4.223362784926, 6.471488653377}},
    {"gp_exp_quad_cov(to_array_1d(D[1]), scales, a, b)", {1.912589998351, 3.65544706069}},
    {"gp_exp_quad_cov(y, mu, a, scales)", {2.630067389713, 1.287679572149}},
    {"gp_exponential_cov(scales, a, b)", {3.558485522944, 3.844724506466}},
    {"gp_exponential_cov({D[, 1], D[, 2], D[, 1]}, a, scales)",
     {1.463771741059, -0.04530800207857}},
    {"gp_matern32_cov(y, a, scales)", {2.420789561125, 0.3173054024504}},
    {"gp_matern32_cov(y, y, a, b)", {1.071788914808, -0.4745657241563}},
    {"gp_matern52_cov(y, mu, a, b)", {0.9973648191643, 0.4201764416501}},
    {"gp_periodic_cov(scales, a, b, a * b)", {3.906746777504, 5.766990220987}},
    {"gp_periodic_cov(y, mu, a, b, 3)", {3.818134551823, 2.68260332531}},
    {"gp_dot_prod_cov(scales, a)", {40.43252146924, 37.40472142416}},
    {"gp_dot_prod_cov(y, mu, a)", {-0.6313667413131, 0.5537386141642}},
};

constexpr Refused kRefused[] = {
    {"B * A", "a 4 x 3 matrix cannot be multiplied by a 4 x 4 one"},
    {"inverse(B)", "the matrix of inverse is 4 x 3, but must be square"},
    {"A \\ B'", "the divisor of mdivide_left is 4 x 4, but must be 3 x 3"},
    {"cholesky_decompose([[1, 2], [3, 9]])",
     "has 3 at [2,1], but must be symmetric, and has 2 opposite"},
    {"eigenvalues_sym(A)", "must be symmetric"},
    {"eigenvalues_sym(S / 0)", "the matrix of eigenvalues_sym must be finite"},
    {"quad_form_sym(A, v)", "must be symmetric"},
    {"chol2inv(S)", "must be lower triangular"},
    {"matrix_power(A, -1)", "the argument n of matrix_power is -1"},
    {"gp_exp_quad_cov(y, 0, 1)", "the argument sigma of gp_exp_quad_cov is 0"},
    {"gp_matern32_cov(y, 1, {1.0, 2.0})", "has 2 length scales for points of size 4"},
    {"gp_matern52_cov(y, {[1, 2]'}, 1, 1)", "must have one size, but have 4 and 2"},
    {"gp_periodic_cov({not_a_number()}, 1, 1, 1)", "must be a number"},
};

TEST(LinearAlgebra, HasKnownValuesAndGradients) {
  for (const Known& known : kAlgebra) expect_known(known);
}

TEST(Covariances, HaveKnownValuesAndGradients) {
  for (const Known& known : kCovariances) expect_known(known);
}

TEST(LinearAlgebra, SaysWhatIsWrong) {
  for (const Refused& refused : kRefused) expect_refused(refused);
  for (const int order : kOrders)
    expect_refused({"inverse_spd(-S)", "the matrix of inverse_spd is not positive definite"},
                   order);
  EXPECT_THAT([] { Program::on_parameters("target += qr_R(A);", 2); },
              testing::ThrowsMessage<std::runtime_error>(
                  testing::HasSubstr("qr_R depends on a parameter")));
}

TEST(LinearAlgebra, TakesEmptyAndSingularMatrices) {
  expect_known({"determinant(A[2:1, 2:1])", {1, 1}});
  for (const char* expression :
       {"inverse(A[2:1, 2:1])", "inverse_spd(A[2:1, 2:1])", "matrix_exp(A[2:1, 2:1])",
        "eigenvectors_sym(A[2:1, 2:1])", "singular_values(A[2:1])", "qr_thin_Q(D[2:1])",
        "A[, 2:1] * A[2:1]", "A \\ B[, 2:1]", "gp_matern32_cov(y[2:1], a, b)",
        "gp_dot_prod_cov(y[2:1], y, a)", "determinant(rep_matrix(1, n, n))"}) {
    expect_known({expression, {0, 0}});
  }
}

// The values are CmdStan's.
TEST(LinearAlgebra, GivesEigenvectorsStansSigns) {
  const std::string statements =
      "matrix[n, n] V = eigenvectors_sym(A + A');"
      "for (i in 1:n) for (j in 1:n) target += V[i, j] * sin(i + 2.7 * j * j);";
  EXPECT_NEAR(Program::on_parameters(statements, 3).at({}), -0.759418123323, 1e-9);
  EXPECT_NEAR(Program::on_parameters(statements, 4).at({}), -0.165301171097, 1e-9);
  EXPECT_NEAR(Program::on_parameters(statements, 19).at({}), 0.373563130358, 1e-9);
}

TEST(LinearAlgebra, ReusesAFactorOnlyWhereItWasChecked) {
  for (const int order : kOrders) {
    const std::string branch =
        "matrix[n, n] M = t[2] * S; if (t[1] > 0) target += log_determinant_spd(M);";
    const Program inside = Program::on_parameters(branch, order);
    EXPECT_EQ(inside.at({-0.1, -1, 0}), 0);
    EXPECT_EQ(inside.at({0.1, -1, 0}), -INFINITY);
    inside.expect_gradient_at({-0.1, -1, 0});
    const Program after =
        Program::on_parameters(branch + "target += log_determinant_spd(M);", order);
    EXPECT_EQ(after.at({-0.1, -1, 0}), -INFINITY);
    const Program alone = Program::on_parameters("target += log_determinant_spd(t[2] * S);", order);
    EXPECT_NEAR(after.at({-0.1, 2, 0}), alone.at({-0.1, 2, 0}), 1e-12);
    EXPECT_NEAR(after.at({0.1, 2, 0}), 2 * alone.at({0.1, 2, 0}), 1e-12);
  }
}

// Each pass feeds the next, so factorisations lie on a cycle of instructions.
TEST(LinearAlgebra, RunsInsideARecurrence) {
  for (const int order : kOrders) {
    const Program program = Program::on_parameters(
        "matrix[n, n] P = S; for (k in 1:4) P = inverse_spd(inverse(P) + R); target += "
        "weighed(inverse(P) - inverse(S) - 4 * R) + P[1, 1] - inverse(inverse(S) + 4 * R)[1, 1]; "
        "target += a * log_determinant(P) + a * log_determinant(inverse(S) + 4 * R);",
        order);
    EXPECT_NEAR(program.at({0.1, 0.2, 0.3}), 0, 1e-11);
    program.expect_gradient_at({0.1, 0.2, 0.3});
  }
}

}  // namespace
}  // namespace library::matrices
