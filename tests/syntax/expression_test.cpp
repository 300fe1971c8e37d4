#include <gtest/gtest.h>

#include "language/syntax/signature.h"
#include "syntax/programs.h"

namespace mixwell::syntax {
namespace {

TEST(Expressions, GroupByStansPrecedence) {
  expect_each(shape_of,
              {
                  {"-2^2", "(-(2 ^ 2))"},
                  {"a^b^c", "(a ^ (b ^ c))"},
                  {"a ^ -b * c", "((a ^ (-b)) * c)"},
                  {"a ^ -b .^ c", "(a ^ (-(b .^ c)))"},
                  {"a - b - c", "((a - b) - c)"},
                  {"a / b .* c", "((a / b) .* c)"},
                  {"i * j %/% 2 % 3", "((i * (j %/% 2)) % 3)"},
                  {"r * -m \\ v", "(r * ((-m) \\ v))"},
                  {"-v' .^ r''' '", "(-((v') .^ ((((r')')')')))"},
                  {"!i == j < a + b", "((!i) == (j < (a + b)))"},
                  {"i || j && a != b", "(i || (j && (a != b)))"},
                  {"i ? a : j ? b : c", "(i ? a : (j ? b : c))"},
                  {"a<-b", "(a < (-b))"},
                  {"exp(v)[1] + [1, 2]'[1] + {a}[1]", "((exp(v)[1] + ([1, 2]')[1]) + {a}[1])"},
                  {"[[1, 2], r]", "matrix[[1, 2], r]"},
              });
}

TEST(Expressions, ReadNumbers) {
  expect_each(shape_of, {{"1_000", "1000"},
                         {"2147483647", "2147483647"},
                         {"1_0.2_5e0_1", "102.5"},
                         {".5", "0.5"},
                         {"1.E-2", "0.01"},
                         {"010", "10"},
                         {"2.*a", "(2 * a)"}});
  expect_refused_in_model({{"a = 2147483648;", "larger than 2147483647"},
                           {"a = 1e999;", "too large"},
                           {"a = 1__0;", "between two digits"},
                           {"a = 2b;", "To multiply"}});
}

TEST(Expressions, HaveStansTypes) {
  expect_each(type_of, {
                           {"1 / 2", "int"},
                           {"1. / 2", "real"},
                           {"1e0", "real"},
                           {"2 ^ 2", "real"},
                           {"a < b", "int"},
                           {"(i ? 1 : 2.5) / 2", "real"},
                           {"i ? is : as", "array[] real"},
                           {"{1, 2.5}", "array[] real"},
                           {"{is, {1}}", "array[,] int"},
                           {"{is, as}", "array[,] real"},
                           {"[]", "row_vector"},
                           {"[1, a]", "row_vector"},
                           {"[r, v']", "matrix"},
                           {"r / m", "row_vector"},
                           {"1 / m", "matrix"},
                       });
  expect_refused_in_model({
      {"print({1, v});", "these are int and vector"},
      {"print([v, v]);", "scalars or row vectors"},
      {"print(i ? v : r);", "branches of ?: must have one type"},
      {"print(a ? 1 : 2);", "A condition must be an int"},
      {"print(i && a);", "must be an int"},
      {"print(v * v);", "element by element, write .*"},
      {"print(a % 2);", "The operator % cannot take (real, int)"},
  });
}

TEST(Expressions, OperatorsCallTheirBuiltins) {
  const auto callee = [](std::string_view expression) {
    return builtin_name(
        last_in_model<Increment>(read(in_model(concat("target += ", expression, ";"))))
            .value.callee);
  };
  expect_each(callee, {{"a / m", "divide"},
                       {"r / m", "mdivide_right"},
                       {"m \\ v", "mdivide_left"},
                       {"v .^ 2", "pow"},
                       {"a >= b", "logical_gte"},
                       {"-a", "minus"}});
}

TEST(Indexing, DropsOneRankForEachSingleIndex) {
  expect_each(type_of, {
                           {"v[1]", "real"},
                           {"v[is]", "vector"},
                           {"r[2:]", "row_vector"},
                           {"v[]", "vector"},
                           {"m[1]", "row_vector"},
                           {"m[:, 1]", "vector"},
                           {"m[1, :2]", "row_vector"},
                           {"m[is, ]", "matrix"},
                           {"m[1, 2]", "real"},
                           {"is[is]", "array[] int"},
                           {"vs[:, 1]", "array[] real"},
                           {"ms[is, 1]", "array[] row_vector"},
                           {"ms[1, , 2]", "vector"},
                       });
  expect_refused_in_model({{"print(v[1, 2]);", "Too many indices"},
                           {"print(a[1]);", "Too many indices"},
                           {"print(v[a]);", "An index must be"},
                           {"print(v[{is}]);", "An index must be"},
                           {"print(v[1:a]);", "The end of a range"}});
}

TEST(Indexing, FoldsOnlyAfterSingleIndices) {
  expect_each(shape_of, {{"ms[1][2][:j]", "ms[1, 2, :j]"},
                         {"m[2:][1]", "m[2:][1]"},
                         {"ms[is][1][2]", "ms[is][1, 2]"},
                         {"v[i ? 1 : 2 : j]", "v[(i ? 1 : 2):j]"}});
}

TEST(Signatures, VectoriseElementwise) {
  expect_each(type_of, {
                           {"exp(1)", "real"},
                           {"exp({is})", "array[,] real"},
                           {"exp(ms)", "array[] matrix"},
                           {"abs(is)", "array[] int"},
                           {"pow(2, vs)", "array[] vector"},
                           {"pow(is, as)", "array[] real"},
                           {"ldexp(m, {is})", "matrix"},
                           {"ldexp(a, is)", "array[] real"},
                           {"choose(is, 2)", "array[] int"},
                       });
  expect_refused_in_model({{"print(pow(v, r));", "cannot take"},
                           {"print(pow(v, is));", "cannot take"},
                           {"print(ldexp(m, is));", "cannot take"},
                           {"print(ldexp(a, b));", "cannot take"}});
}

TEST(Signatures, BindTheTypeVariable) {
  expect_each(type_of, {{"rep_array(vs, 1, 2)", "array[,,] vector"},
                        {"append_array(is, is)", "array[] int"},
                        {"append_array(is, as)", "array[] real"}});
  expect_refused_in_model({{"print(append_array(v, v));", "cannot take"},
                           {"print(append_array(as, vs));", "cannot take"}});
}

TEST(Signatures, GiveArraysOfDrawsForContainers) {
  expect_each(type_of, {{"normal_rng(0, a)", "real"},
                        {"normal_rng(0, r)", "array[] real"},
                        {"poisson_rng(v)", "array[] int"},
                        {"multi_normal_rng(r, m)", "vector"},
                        {"multi_normal_rng(vs, m)", "array[] vector"}});
  expect_refused_in_model({{"m ~ normal(0, 1);", "cannot take (matrix, int, int)"},
                           {"a ~ poisson(1);", "cannot take"}});
}

TEST(Signatures, PreferTheFewestPromotions) {
  expect_each(type_of,
              {{"sum(is)", "int"}, {"sum(as)", "real"}, {"sum(m)", "real"}, {"pi()", "real"}});
}

TEST(Signatures, MustBeWellFormed) {
  for (const char* text : {"", "real", "real(rael)", "any(real)", "real(elementwise)",
                           "real(array[] reals)", "real(real) int(int)", "real(real"}) {
    EXPECT_THROW(parse_signatures("f", text), Error) << text;
  }
}

TEST(Signatures, AreFetchedOnceAndOnlyIfUsed) {
  const SmallLibrary library;
  read_program("model { target += exp(1) + exp(2) + 3; }", "m.stan", library);
  EXPECT_EQ(library.requests, (std::vector<std::string>{"exp", "add"}));
}

}  // namespace
}  // namespace mixwell::syntax
