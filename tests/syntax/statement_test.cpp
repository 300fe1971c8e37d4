#include <gtest/gtest.h>

#include <algorithm>

#include "model/type.h"
#include "syntax/programs.h"

namespace mixwell::syntax {
namespace {

TEST(Declarations, KeepTheirParts) {
  const Program program = read(
      "data { int N; } parameters { array[N, 2] vector<upper=N + 1, lower=0>[3] x, y; "
      "cholesky_factor_cov[N] L; }");
  const auto& declarations = program.block(BlockKind::kParameters).declarations;
  ASSERT_EQ(declarations.size(), 3);
  const Declaration& y = *declarations[1];
  EXPECT_EQ(y.variable.name, "y");
  EXPECT_EQ(to_string(y.variable.type), "array[,] vector");
  EXPECT_EQ(y.array_sizes.size(), 2);
  EXPECT_EQ(y.element_sizes.at(0).value, 3);
  EXPECT_EQ(y.upper->op, Operator::kAdd);
  EXPECT_EQ(y.lower->value, 0);
  EXPECT_EQ(y.offset, nullptr);
  EXPECT_EQ(declarations[2]->keyword->name, "cholesky_factor_cov");
  EXPECT_EQ(declarations[2]->variable.type, kMatrix);
}

TEST(Declarations, FollowStansRules) {
  expect_accepted({"", "data { vector[2] l; ; } parameters { vector<lower=l>[2] x; }",
                   "parameters { real x; real<offset=x, multiplier=2> y; }",
                   "transformed parameters { { int k; } }",
                   "model { real x; } generated quantities { real x; }",
                   "generated quantities { int n = poisson_rng(2); { vector[n] x; } }",
                   "transformed data { array[1] real exp = {1}; }"});
  expect_refused({
      {"parameters { array[2] int k; }", "cannot declare ints"},
      {"transformed parameters { int k; }", "cannot declare ints"},
      {"data { real x = 1; }", "Move this to transformed data"},
      {"data { real x; x = 1; }", "only declarations"},
      {"data { int<lower=0.5> k; }", "must have type int, not real"},
      {"data { vector[2] l; matrix<lower=l>[2, 2] x; }", "real or matrix, not vector"},
      {"data { real<lower=0, lower=1> x; }", "given twice"},
      {"data { real<lower=0, offset=1> x; }", "not both"},
      {"data { int<offset=1> x; }", "no offset"},
      {"data { simplex<lower=0>[2] x; }", "no further constraints"},
      {"data { matrix[2] x; }", "takes 2 sizes, not 1"},
      {"data { real[2] x; }", "takes no size"},
      {"data { vector[2.0] x; }", "A size must be an int"},
      {"data { real lower; }", "reserved word"},
      {"data { real x__; }", "two underscores"},
      {"generated quantities { int n = 2; vector[n] x; }", "only on data"},
      {"transformed data { vector[1 + poisson_rng(2)] x; }", "cannot be random"},
      {"model { real<lower=0> x; }", "cannot be constrained"},
      {"model { simplex[2] x; }", "Write vector for simplex"},
      {"model { int k = 1.5; }", "type real cannot be assigned to one of type int"},
      {"model { } data { }", "out of place"},
  });
}

TEST(Scopes, EndWithTheirBlocksAndForbidShadowing) {
  expect_refused_in_model({
      {"{ real x; } print(x);", "not declared"},
      {"if (i) real x; print(x);", "not declared"},
      {"profile(\"p\") { real x; } print(x);", "not declared"},
      {"for (k in 1:2) ; print(k);", "not declared"},
      {"real x = x;", "not declared"},
      {"{ real a; }", "already declared at m.stan:1:23"},
      {"for (i in 1:2) ;", "already declared"},
  });
}

TEST(Scopes, GiveEachVariableItsOwnSlot) {
  const Program program =
      read("data { real x; } model { { real y; } for (k in 1:2) ; real y; y = x; }");
  EXPECT_EQ(program.frame_size, 4);
  EXPECT_EQ(last_in_model<Assignment>(program).target.slot, 3);
  EXPECT_EQ(last_in_model<Assignment>(program).value.slot, 0);
}

TEST(Ids, AreDenseAfterFolding) {
  const Program program = read("model { matrix[1, 1] x; x[1][1] = 2; }");
  std::vector<NodeId> ids;
  const auto collect = [&](const Expression& node) { ids.push_back(node.id); };
  const ProgramBlock& model = program.block(BlockKind::kModel);
  for (const Statement& statement : model.statements) ids.push_back(statement.id);
  for (const Expression& size : model.declarations[0]->element_sizes) collect(size);
  const auto& assignment = last_in_model<Assignment>(program);
  collect(assignment.target);
  for_each_part(assignment.target, collect);
  collect(assignment.value);
  std::sort(ids.begin(), ids.end());
  EXPECT_EQ(ids, (std::vector<NodeId>{0, 1, 2, 3, 4, 5, 6, 7, 8}));
  EXPECT_EQ(program.id_count, 9);
}

TEST(Assignments, CarryTheirOperator) {
  const Program program = read(in_model("array[2] vector[2] x; x[1][is] .*= v;"));
  const auto& assignment = last_in_model<Assignment>(program);
  EXPECT_EQ(assignment.op, Operator::kEltMultiply);
  EXPECT_EQ(builtin_name(assignment.callee), "elt_multiply");
  EXPECT_EQ(assignment.target.children.at(0).kind, ExpressionKind::kVariable);
  EXPECT_EQ(assignment.target.indices.at(0).kind, IndexKind::kSingle);
  EXPECT_EQ(assignment.target.indices.at(1).kind, IndexKind::kMulti);
}

TEST(Assignments, NeedAWritablePlaceOfTheRightType) {
  expect_refused_in_model({
      {"v[1] = 1;", "belongs to the data block"},
      {"for (x in v) x = 1;", "loop variable"},
      {"exp(v)[1] = 1;", "Only a variable"},
      {"vector[2] x; x[1:2][1] = 1;", "cannot follow a range"},
      {"int k; k += 0.5;", "type real cannot be assigned"},
      {"vector[2] x; x = r;", "row_vector cannot be assigned"},
  });
  expect_refused(
      {{"parameters { real x; } model { x = 1; }", "parameters block"},
       {"transformed data { real x; } generated quantities { x = 1; }", "transformed data block"},
       {"functions { void f(real x) { x = 1; } }", "Copy it"}});
}

TEST(Branches, MakeOneChainAndTakeTheNearestElse) {
  const Program program = read(in_model("if (i) ; else if (j) if (i) ; else ;"));
  const auto& chain = last_in_model<If>(program);
  EXPECT_EQ(chain.conditions.size(), 2);
  ASSERT_EQ(chain.bodies.size(), 2);
  EXPECT_EQ(std::get<If>(chain.bodies[1].node).bodies.size(), 2);
}

TEST(Loops, TypeTheirVariable) {
  const auto element = [](std::string_view container) {
    return to_string(
        last_in_model<Foreach>(read(in_model(concat("for (x in ", container, ") break;"))))
            .variable.type);
  };
  expect_each(element, {{"is", "int"}, {"m", "real"}, {"vs", "vector"}, {"{as}", "array[] real"}});
}

TEST(Statements, FollowStansRules) {
  expect_refused_in_model({
      {"if (a) ;", "A condition must be an int"},
      {"while (a) ;", "A condition must be an int"},
      {"for (k in 1:a) ;", "The end of a loop"},
      {"for (k in i) ;", "a container or a range"},
      {"while (i) ; continue;", "only in a loop"},
      {"return;", "only in a function"},
      {"exp(1);", "is not used"},
      {"a + b;", "not a statement"},
      {"print(normal_rng(0, 1));", "only in transformed data"},
  });
  expect_refused(
      {{"transformed parameters { 1 ~ normal(0, 1); }", "only in the model block"},
       {"generated quantities { target += 1; }", "only in the model block"},
       {"generated quantities { real x = target(); }", "only in the model block"},
       {"generated quantities { real x = normal_lupdf(1 | 0, 1); }", "only in the model block"}});
}

TEST(Print, KeepsStringsAndValuesInOrder) {
  const Program program = read(in_model("reject(\"\u03c3 // is \", a);"));
  const auto& print = last_in_model<Print>(program);
  EXPECT_EQ(print.kind, PrintKind::kReject);
  EXPECT_EQ(print.items.at(0).name, "\u03c3 // is ");
  EXPECT_EQ(print.items.at(1).type, kReal);
}

TEST(Tilde, CallsTheDensity) {
  const auto callee = [](std::string_view statement) {
    return builtin_name(last_in_model<Tilde>(read(in_model(statement))).density.callee);
  };
  expect_each(callee,
              {{"i ~ normal(0, 1);", "normal_lpdf"},
               {"is ~ poisson(v);", "poisson_lpmf"},
               {"{a, b} ~ std_normal();", "std_normal_lpdf"},
               {"target += normal_lupdf(a | 0, 1); [a] ~ normal(0, 1) T[,];", "normal_lpdf"}});
}

TEST(Tilde, ResolvesTruncation) {
  const Program program = read(in_model("is ~ poisson(a) T[1, ];"));
  const auto& tilde = last_in_model<Tilde>(program);
  EXPECT_TRUE(tilde.is_discrete);
  EXPECT_EQ(tilde.upper, nullptr);
  EXPECT_EQ(builtin_name(tilde.lower->lcdf), "poisson_lcdf");
  EXPECT_EQ(builtin_name(tilde.lower->lccdf), "poisson_lccdf");
  expect_refused_in_model(
      {{"i ~ poisson(1) T[, 2.5];", "must be an int"},
       {"v ~ normal(0, 1) T[v, ];", "must be a scalar"},
       {"a ~ std_normal() T[0, 1];", "needs the function \"std_normal_lcdf\""}});
}

}  // namespace
}  // namespace mixwell::syntax
