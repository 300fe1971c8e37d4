#include <gtest/gtest.h>

#include "syntax/programs.h"

namespace mixwell::syntax {
namespace {

std::string defining(std::string_view functions, std::string_view model = "") {
  return concat("functions { ", functions, " } parameters { real p; } model { ", model, " }");
}

TEST(Functions, MayRecurseAndComeInAnyOrder) {
  const Program program = read(defining(
      "int odd(int k); int even(int n) { return n ? odd(n - 1) : 1; }"
      "int odd(int n) { int m = n - 1; return n ? even(m) : zero(); } int zero() { return 0; }"));
  ASSERT_EQ(program.functions.size(), 3);
  EXPECT_TRUE(program.externals.empty());
  EXPECT_EQ(program.functions[0].arguments.at(0).variable.name, "n");
  EXPECT_EQ(program.functions[0].frame_size, 2);
  EXPECT_EQ(program.frame_size, 1);
}

TEST(Functions, OverloadByTheFewestPromotions) {
  const auto chosen = [](std::string_view call) {
    const Program program =
        read(defining("real f(real x, real y); real f(int x, real y); real f(array[] real x); real "
                      "exp(real x, real y); real pi(); real add(real x, real y);",
                      concat("target += ", call, ";")));
    const Callee callee = last_in_model<Increment>(program).value.callee;
    return callee.is_user ? concat(callee.index) : builtin_name(callee);
  };
  expect_each(chosen, {{"f(p, 1)", "0"},
                       {"f(1, 1)", "1"},
                       {"f({1})", "2"},
                       {"exp(1, 2)", "3"},
                       {"exp(1)", "exp"},
                       {"pi()", "4"},
                       {"p + p", "add"}});
  expect_refused({{defining("real f(int x, real y); real f(real x, int y);", "target += f(1, 1);"),
                   "equally well"},
                  {defining("real f(real x); int f(real y);"), "must differ in their arguments"},
                  {defining("void f() { } void f() { }"), "already declared"}});
}

TEST(Functions, ReturnOnEveryPath) {
  expect_accepted({defining("real f(int n) { if (n) return 1; else if (n) reject(\"no\"); else { "
                            "fatal_error(n); } }"),
                   defining("array[] real f() { while (1) { for (k in 1:2) break; return {1}; } }"),
                   defining("void f() { return; }", "f();")});
  expect_refused(
      {{defining("real f(int n) { if (n) return 1; }"), "without returning"},
       {defining("real f(int n) { for (k in 1:n) return 1; }"), "without returning"},
       {defining("real f(int n) { while (1) { if (n) break; return 1; } }"), "without returning"},
       {defining("int f() { return 0.5; }"), "return int, but this returns real"},
       {defining("real f() { return; }"), "this returns void"},
       {defining("void f() { }", "target += f();"), "returns nothing"}});
}

TEST(Functions, ObeyTheirSuffixes) {
  expect_accepted(
      {defining("real f_rng() { return normal_rng(0, 1); }"),
       defining("void f_lp(real x) { x ~ normal(0, 1); target += target(); }", "f_lp(p);"),
       defining("real f_lpdf(real y, real m) { return normal_lupdf(y | m, 1); } real f_lcdf(real "
                "y, real m); real f_lccdf(real y, real m);",
                "p ~ f(1) T[0, 1]; target += f_lupdf(p | 1);"),
       "functions { real f_lp(); } transformed parameters { real x = f_lp(); }"});
  expect_refused({{defining("real f() { return normal_rng(0, 1); }"), "end in _rng"},
                  {defining("void f(real x) { x ~ normal(0, 1); }"), "end in _lp"},
                  {defining("void f_lp(); void g() { f_lp(); }"), "end in _lp"},
                  {defining("real f_lpdf(int y);"), "End its name in _lpmf"},
                  {defining("real f_lpmf(real y);"), "End its name in _lpdf"},
                  {defining("int f_lcdf(real y);"), "must return real"},
                  {defining("real f_lpdf();"), "needs its variate"},
                  {defining("real f_lupdf(real y);"), "cannot end in _lupdf"},
                  {defining("", "target += normal_lpdf(p, 0, 1);"), "takes a bar"},
                  {defining("", "target += pow(p | 2);"), "no bar"}});
}

TEST(Functions, TakeTheDistributionThatSuitsTheVariate) {
  const std::string both = "real f_lpdf(real y); real f_lpmf(int y);";
  EXPECT_TRUE(last_in_model<Tilde>(read(defining(both, "1 ~ f();"))).is_discrete);
  EXPECT_FALSE(last_in_model<Tilde>(read(defining(both, "p ~ f();"))).is_discrete);
}

TEST(Functions, KeepParametersOutOfDataArguments) {
  expect_accepted(
      {defining("real f(data real x); real g(data real x, int n) { return f(x * n); }",
                "target += f(2.5);"),
       concat(defining("real f(data real x);"), "generated quantities { real x = f(p); }")});
  expect_refused(
      {{defining("real f(data real x);", "target += f(exp(p));"), "marked as data"},
       {defining("real f(data real x); real g(real x) { return f(x); }"), "marked as data"},
       {defining("real f(vector[2] x);"), "no sizes or constraints"}});
}

TEST(Externals, HaveTheirResultSizesRead) {
  const Program program = read(
      defining("void f() { } matrix solve(real x, array[] real t);", "target += solve(p, {1});"));
  ASSERT_EQ(program.externals, std::vector<std::uint32_t>{1});
  const Function& solve = program.functions[1];
  NodeId next_id = program.id_count;
  const auto sizes_from = [&](std::string_view text) {
    return read_result_sizes(text, program, solve, SmallLibrary(), next_id);
  };

  const std::vector<Expression> sizes = sizes_from("size(t), 2");
  ASSERT_EQ(sizes.size(), 2);
  const Expression& t = sizes[0].children.at(0);
  EXPECT_EQ(t.slot, 1);
  EXPECT_EQ(t.id, program.id_count);
  EXPECT_EQ(t.location, solve.location);
  EXPECT_EQ(next_id, program.id_count + 3);
  for (const char* text : {"", "2", "x, 2", "size(p), 2", "1, 2 3"})
    EXPECT_THROW(sizes_from(text), Error) << text;
}

}  // namespace
}  // namespace mixwell::syntax
