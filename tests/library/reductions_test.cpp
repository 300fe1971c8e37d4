// Reductions and products. The expected values are from NumPy and SciPy.
#include "library/harness.h"

namespace library {
namespace {

TEST(Reductions, SumsAndMoments) {
  expect_values({
      {"array[5] real",
       "{sum(m), prod(v), mean(m), variance(v), sd(m)}",
       {21, -1.25, 3.5, 2.64583333333333, 1.87082869338697}},
      {"array[4] int",
       "{sum({1, 2, 4}), prod({2, 3, 4}), min({3, 1, 2}), max({3, 1, 2})}",
       {7, 24, 1, 3}},
      {"array[4] real", "{min(v), max(m), norm1(v), norm2(v)}", {-1.25, 6, 3.75, 2.41091269024824}},
      {"array[3] real",
       "{distance(v, w'), squared_distance(v, w), squared_distance(a, b)}",
       {2.06155281280883, 4.25, 5.0625}},
      {"vector[3]", "cumulative_sum(v)", {0.5, -0.75, 1.25}},
      {"array[3] int", "cumulative_sum({1, 2, 3})", {1, 3, 6}},
      {"real", "variance({a})", {0}},
  });
  expect_constant_values({
      {"real", "variance([1, 2, 3] + 1e9)", {1}},
  });
}

TEST(Reductions, LongContainers) {
  expect_values({
      {"real", "prod(2 + linspaced_vector(37, b, a) / 2) / 1e9", {1.88491183670948}},
      {"real", "max(sin(3 * linspaced_vector(37, b, a)))", {0.997494986604054}},
      {"real", "sd(linspaced_vector(37, b, a))", {0.676522203380397}},
      {"real", "cumulative_sum(linspaced_vector(37, b, a))[30]", {-17.8125}},
      {"real", "log_sum_exp(linspaced_vector(37, b, a))", {3.44941106398958}},
      {"real", "softmax(linspaced_vector(37, b, a))[20]", {0.0232392861480894}},
  });
}

TEST(Reductions, EmptyContainers) {
  expect_values({
      {"array[4] real",
       "{sum(v[1:0]), prod(v[1:0]), min(v[1:0]), max(v[1:0])}",
       {0, 1, kInfinity, -kInfinity}},
      {"real", "log_sum_exp(v[1:0])", {-kInfinity}},
      {"vector[0]", "softmax(v[1:0])", {}},
      {"vector[0]", "cumulative_sum(v[1:0])", {}},
  });
  expect_faults({
      {"mean(v[1:0])", "mean needs at least one element"},
      {"sd(v[1:0])", "sd needs"},
      {"max(rep_array(1, 0))", "max needs"},
      {"log_softmax(v[1:0])", "log_softmax needs"},
  });
}

TEST(Reductions, IntsDoNotOverflow) {
  expect_faults({
      {"sum({2000000000, 2000000000})", "overflows"},
      {"prod({2000000000, 2000000000})", "overflows"},
      {"cumulative_sum({2000000000, 2000000000})", "overflows"},
      {"choose(40, 20)", "choose(40, 20) does not fit"},
  });
}

TEST(Reductions, LogScale) {
  expect_values({
      {"array[3] real",
       "{log_sum_exp(a, b), log_sum_exp(m), log_sum_exp({a})}",
       {0.850206558916747, 6.45619331601812, 0.75}},
      {"vector[3]", "log_sum_exp(v, a)", {1.32593941987884, 0.876928011042972, 2.25192908134537}},
      {"real", "log_sum_exp(v + 800) - 800", {2.23262198310203}},
      {"real", "log_sum_exp({negative_infinity(), a, b - positive_infinity()})", {0.75}},
      {"real", "log_sum_exp(v + negative_infinity())", {-kInfinity}},
      {"vector[3]", "softmax(v)", {0.176820182107444, 0.0307267403264364, 0.792453077566119}},
      {"vector[3]",
       "softmax([a, negative_infinity(), b]')",
       {0.904650535100891, 0, 0.0953494648991095}},
      {"vector[3]", "log_softmax(v)", {-1.73262198310203, -3.48262198310203, -0.232621983102033}},
      {"real", "log_mix(a, b, 2)", {0.700426444736078}},
      {"real", "log_mix(theta, v)", {1.41347746563065}},
      {"real", "log_mix(theta, {v, w})", {3.84042955244205}},
  });
  expect_constant_values({
      {"vector[3]",
       "softmax(v + 1e12)",
       {0.176820182107444, 0.0307267403264364, 0.792453077566119}},
  });
  expect_rejections({
      {"log_mix(w, v)", "element 1 of the argument theta of log_mix is 1.5"},
  });
  expect_faults({
      {"log_mix(theta, {a, b})", "sizes in log_mix"},
  });
}

TEST(Reductions, Products) {
  expect_values({
      {"array[3] real",
       "{dot_product(v, w'), dot_product({a, b}, {1, 2}), dot_self(v)}",
       {6.4375, -2.25, 5.8125}},
      {"vector[2]", "rows_dot_product(m, m + 1)", {20, 92}},
      {"row_vector[3]", "columns_dot_product(m, m + 1)", {22, 36, 54}},
      {"vector[3]", "rows_dot_self(v)", {0.25, 1.5625, 4}},
      {"row_vector[1]", "columns_dot_self(v)", {5.8125}},
      {"real", "trace(m)", {6}},
      {"matrix[2, 3]", "add_diag(m, a)", {1.75, 2, 3, 4, 5.75, 6}},
      {"matrix[2, 3]", "add_diag(m, v[1:2])", {1.5, 2, 3, 4, 3.75, 6}},
      {"matrix[2, 3]", "diag_pre_multiply(v[1:2], m)", {0.5, 1, 1.5, -5, -6.25, -7.5}},
      {"matrix[2, 3]", "diag_post_multiply(m, v')", {0.5, -2.5, 6, 2, -6.25, 12}},
      {"matrix[2, 2]", "quad_form_diag(m[:, 1:2], v[1:2])", {0.25, -1.25, -2.5, 7.8125}},
  });
  expect_faults({
      {"dot_product(v, w[1:2])", "sizes in dot_product must match, but are 3 and 2"},
      {"add_diag(m, v)", "sizes in add_diag"},
      {"quad_form_diag(m, v)", "sizes in quad_form_diag"},
      {"distance(v, w[1:2])", "sizes in distance"},
  });
}

TEST(Reductions, SparseMatrices) {
  expect_values({
      {"vector[2]", "csr_matrix_times_vector(2, 3, v, {1, 3, 2}, {1, 3, 4}, w)", {-3, 0.5}},
      {"matrix[2, 3]",
       "csr_to_dense_matrix(2, 3, v, {1, 3, 2}, {1, 3, 4})",
       {0.5, 0, -1.25, 0, 2, 0}},
      {"vector[2]", "csr_matrix_times_vector(2, 3, [2, 3]', {1, 3}, {1, 1, 3}, w)", {0, 12}},
  });
  expect_constant_values({
      {"vector[3]", "csr_extract_w([[0, 7, 8], [0, 0, 0], [9, 0, 0]])", {7, 8, 9}},
      {"array[3] int", "csr_extract_v([[0, 7, 8], [0, 0, 0], [9, 0, 0]])", {2, 3, 1}},
      {"array[4] int", "csr_extract_u([[0, 7, 8], [0, 0, 0], [9, 0, 0]])", {1, 3, 3, 4}},
  });
  expect_faults({
      {"csr_to_dense_matrix(2, 3, v, {1, 4, 2}, {1, 3, 4})", "is 4, but the size is 3"},
      {"csr_to_dense_matrix(2, 3, v, {1, 3, 2}, {1, 5, 4})", "must rise from 1 to 4"},
  });
}

}  // namespace
}  // namespace library
