// Constants, shapes, slices and sorting. The expected values are from NumPy.
#include "library/harness.h"

namespace library {
namespace {

TEST(Containers, Scalars) {
  expect_values({
      {"array[5] real",
       "{pi(), e(), sqrt2(), log2(), log10()}",
       {3.14159265358979, 2.71828182845905, 1.4142135623731, 0.693147180559945, 2.30258509299405}},
      {"array[3] real",
       "{not_a_number(), positive_infinity(), negative_infinity()}",
       {kNaN, kInfinity, -kInfinity}},
      {"real", "machine_precision() * 2^52", {1}},
      {"vector[3]", "log2(w)", {0.584962500721156, -2, 1.58496250072116}},
      {"real", "log10(a)", {-0.1249387366083}},
      {"real", "std_normal_qf(a)", {0.674489750196082}},
      {"vector[3]", "ldexp(v, 3)", {4, -10, 16}},
      {"real", "ldexp(a * 2^-1000, 1030) / 2^30", {0.75}},
      {"array[4] int", "choose({5, 3, 0, 33}, {2, 4, 0, 16})", {10, 0, 1, 1166803110}},
      {"array[2] int", "{min(2, -3), max(2, -3)}", {-3, 2}},
  });
  expect_constant_values({
      {"array[3] int", "to_int({a, b, 2.9})", {0, -1, 2}},
  });
  expect_values({
      {"array[2] real", "{min(a, b), max(a, 2)}", {-1.5, 2}},
  });
  expect_rejections({
      {"to_int(a * 1e10)", "x of to_int is"},
  });
  expect_faults({
      {"rep_vector(a, -1)", "a size is -1"},
  });
}

TEST(Containers, Sizes) {
  expect_values({
      {"array[4] int", "{size(m), size({v, w}), size(a), num_elements({v, w})}", {6, 2, 1, 6}},
      {"array[6] int",
       "{rows(m), cols(m), rows(v), cols(v), rows(v'), cols(v')}",
       {2, 3, 3, 1, 1, 3}},
      {"array[3] int", "dims({m})", {1, 2, 3}},
      {"array[2] int", "dims(v)", {3, 1}},
      {"array[3] int", "dims({v', w'})", {2, 1, 3}},
      {"array[1] int", "dims(rep_array(v, 0))", {0}},
      {"array[0] int", "dims(a)", {}},
  });
}

TEST(Containers, Conversions) {
  expect_values({
      {"vector[6]", "to_vector(m)", {1, 4, 2, 5, 3, 6}},
      {"row_vector[2]", "to_row_vector({1, 2})", {1, 2}},
      {"matrix[3, 1]", "to_matrix(v)", {0.5, -1.25, 2}},
      {"matrix[1, 3]", "to_matrix(v')", {0.5, -1.25, 2}},
      {"matrix[2, 3]", "to_matrix({v', w'})", {0.5, -1.25, 2, 1.5, 0.25, 3}},
      {"matrix[2, 2]", "to_matrix({{1, 2}, {3, 4}})", {1, 2, 3, 4}},
      {"matrix[3, 2]", "to_matrix(m, 3, 2)", {1, 5, 4, 3, 2, 6}},
      {"matrix[3, 2]", "to_matrix(m, 3, 2, 0)", {1, 4, 2, 5, 3, 6}},
      {"matrix[2, 3]", "to_matrix({1, 2, 3, 4, 5, 6}, 2, 3, 0)", {1, 2, 3, 4, 5, 6}},
      {"array[6] real", "to_array_1d(m)", {1, 4, 2, 5, 3, 6}},
      {"array[2, 3] real", "to_array_2d(m)", {1, 2, 3, 4, 5, 6}},
      {"array[6] real", "to_array_1d(to_array_2d(m))", {1, 2, 3, 4, 5, 6}},
      {"array[12] int",
       "to_array_1d({{{1, 2, 3}, {4, 5, 6}}, {{7, 8, 9}, {10, 11, 12}}})",
       {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}},
  });
  expect_faults({
      {"to_matrix(v, 2, 2)", "cannot make a 2 x 2 matrix of 3 elements"},
  });
}

TEST(Containers, Patterns) {
  expect_values({
      {"vector[2]", "rep_vector(a, 2)", {0.75, 0.75}},
      {"row_vector[0]", "rep_row_vector(a, 0)", {}},
      {"matrix[1, 2]", "rep_matrix(a, 1, 2)", {0.75, 0.75}},
      {"matrix[3, 2]", "rep_matrix(v, 2)", {0.5, 0.5, -1.25, -1.25, 2, 2}},
      {"matrix[2, 3]", "rep_matrix(v', 2)", {0.5, -1.25, 2, 0.5, -1.25, 2}},
      {"array[1, 2, 1] int", "rep_array(7, 1, 2, 1)", {7, 7}},
      {"array[2] matrix[2, 3]", "rep_array(m, 2)", {1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6}},
      {"array[3] vector[2]",
       "{zeros_vector(2), ones_vector(2), one_hot_vector(2, 2)}",
       {0, 0, 1, 1, 0, 1}},
      {"array[3] row_vector[2]",
       "{zeros_row_vector(2), ones_row_vector(2), one_hot_row_vector(2, 1)}",
       {0, 0, 1, 1, 1, 0}},
      {"array[3, 2] real",
       "{zeros_array(2), ones_array(2), one_hot_array(2, 2)}",
       {0, 0, 1, 1, 0, 1}},
      {"array[3, 2] int",
       "{zeros_int_array(2), ones_int_array(2), one_hot_int_array(2, 2)}",
       {0, 0, 1, 1, 0, 1}},
      {"vector[4]", "uniform_simplex(4)", {0.25, 0.25, 0.25, 0.25}},
      {"matrix[2, 2]", "identity_matrix(2)", {1, 0, 0, 1}},
      {"matrix[3, 3]", "diag_matrix(v)", {0.5, 0, 0, 0, -1.25, 0, 0, 0, 2}},
      {"matrix[2, 2]", "symmetrize_from_lower_tri(m[:, 1:2])", {1, 4, 4, 5}},
  });
  expect_constant_values({
      {"vector[4]", "linspaced_vector(4, b, a)", {-1.5, -0.75, 0, 0.75}},
      {"row_vector[1]", "linspaced_row_vector(1, b, a)", {0.75}},
      {"array[0] real", "linspaced_array(0, b, a)", {}},
      {"array[4] int", "linspaced_int_array(4, 1, 9)", {1, 3, 5, 7}},
      {"array[5] int", "linspaced_int_array(5, 2, 3)", {2, 2, 2, 3, 3}},
  });
  expect_rejections({
      {"linspaced_vector(2, a, b)[1]",
       "high of linspaced_vector is -1.5, but must be at least 0.75"},
  });
  expect_faults({
      {"symmetrize_from_lower_tri(m)", "needs a square matrix, not a 2 x 3 one"},
  });
}

TEST(Containers, Slices) {
  expect_values({
      {"vector[2]", "head(v, 2)", {0.5, -1.25}},
      {"row_vector[2]", "tail(v', 2)", {-1.25, 2}},
      {"vector[0]", "tail(v, 0)", {}},
      {"array[2] vector[3]", "tail({v, w, c}, 2)", {1.5, 0.25, 3, -1.5, 0.25, 2}},
      {"array[2] int", "segment({4, 5, 6, 7}, 2, 2)", {5, 6}},
      {"row_vector[3]", "row(m, 2)", {4, 5, 6}},
      {"vector[2]", "col(m, 3)", {3, 6}},
      {"row_vector[2]", "sub_row(m, 2, 2, 2)", {5, 6}},
      {"vector[1]", "sub_col(m, 2, 3, 1)", {6}},
      {"matrix[1, 2]", "block(m, 2, 2, 1, 2)", {5, 6}},
      {"matrix[2, 2]", "block(m, 1, 2, 2, 2)", {2, 3, 5, 6}},
      {"vector[2]", "diagonal(m)", {1, 5}},
      {"vector[2]", "diagonal({m, -m}[2])", {-1, -5}},
      {"vector[3]", "reverse(v)", {2, -1.25, 0.5}},
      {"array[2] vector[3]", "reverse({v, w})", {1.5, 0.25, 3, 0.5, -1.25, 2}},
  });
  expect_faults({
      {"head(v, 4)", "head asks for 4 from index 1 on, but the size is 3"},
      {"tail(v, 4)", "tail asks for 4"},
      {"segment(v, 0, 2)", "from index 0"},
      {"row(m, 3)", "an index in row is 3, but the size is 2"},
      {"block(m, 1, 3, 2, 2)", "block asks for 2 from index 3"},
  });
}

TEST(Containers, Joins) {
  expect_values({
      {"vector[4]", "append_row(a, v)", {0.75, 0.5, -1.25, 2}},
      {"vector[4]", "append_row(v, 1)", {0.5, -1.25, 2, 1}},
      {"vector[6]", "append_row(v, w)", {0.5, -1.25, 2, 1.5, 0.25, 3}},
      {"matrix[3, 3]", "append_row(m, v')", {1, 2, 3, 4, 5, 6, 0.5, -1.25, 2}},
      {"matrix[3, 2]", "append_col(v, w)", {0.5, 1.5, -1.25, 0.25, 2, 3}},
      {"matrix[2, 4]", "append_col(v[1:2], m)", {0.5, 1, 2, 3, -1.25, 4, 5, 6}},
      {"row_vector[4]", "append_col(v', a)", {0.5, -1.25, 2, 0.75}},
      {"array[3] real", "append_array({1, 2}, {a})", {1, 2, 0.75}},
      {"array[3] vector[3]",
       "append_array({v}, {w, c})",
       {0.5, -1.25, 2, 1.5, 0.25, 3, -1.5, 0.25, 2}},
      {"array[1] vector[3]", "append_array(rep_array([a]', 0), {w})", {1.5, 0.25, 3}},
  });
  expect_faults({
      {"append_col(m, v)", "cannot join the sizes 2 x 3 and 3 x 1"},
      {"append_array({v}, {v[1:2]})", "cannot join"},
  });
}

TEST(Containers, Order) {
  expect_values({
      {"array[3] int", "{rank(v, 1), rank(v, 2), rank({2, 2, 1}, 1)}", {1, 0, 1}},
  });
  expect_constant_values({
      {"vector[3]", "sort_asc(v)", {-1.25, 0.5, 2}},
      {"array[3] int", "sort_desc({1, 3, 2})", {3, 2, 1}},
      {"array[3] int", "sort_indices_asc(v)", {2, 1, 3}},
      {"array[3] int", "sort_indices_desc({1, 3, 1})", {2, 1, 3}},
      {"real", "quantile(v, 0.3)", {-0.2}},
      {"array[4] real", "quantile(v, {0.0, 0.5, 0.9, 1.0})", {-1.25, 0.5, 1.7, 2}},
  });
  expect_faults({
      {"sort_asc({1, not_a_number()})", "element 2 of the argument x of sort_asc is nan"},
      {"rank(v, 4)", "an index in rank is 4"},
  });
  EXPECT_THAT(
      [] {
        evaluate("parameters { vector[2] x; } model { target += sort_asc(x)[1]; }", {1, 2});
      },
      testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("the order in sort_asc")));
}

}  // namespace
}  // namespace library
