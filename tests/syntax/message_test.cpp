#include <gtest/gtest.h>

#include "syntax/programs.h"

namespace mixwell::syntax {
namespace {

TEST(Messages, ShowTheLineAndACaret) {
  EXPECT_EQ(error_of("\xef\xbb\xbf"
                     "data { real sigma; }\r\nmodel {\r\n\t/* \u03c3 */ print(sigam);\r\n}"),
            "m.stan:3:16: The variable \"sigam\" is not declared here. Did you mean \"sigma\"?\n"
            "  \t/* \u03c3 */ print(sigam);\n"
            "  \t              ^");
}

TEST(Messages, ClipLongLinesAndHideBadBytes) {
  const Source source(concat(std::string(500, 'a'), "\xe9", std::string(500, 'b')), "m.stan");
  EXPECT_EQ(source.annotate(500, "Here."),
            concat("m.stan:1:501: Here.\n  ...", std::string(80, 'a'), "?", std::string(79, 'b'),
                   "...\n", std::string(85, ' '), "^"));
}

TEST(Messages, PointWhereSomethingIsMissing) {
  expect_refused({{"data {\n  real x\n\n  real y;\n}", "m.stan:2:9: Expected \";\""},
                  {"model {\n  { print(1);\n}", "m.stan:1:7: This \"{\" is never closed"},
                  {"model { /* }", "comment never ends"},
                  {"model { print(\"a);\n}", "string never ends"},
                  {"model { print(1", "the end of the text"}});
}

TEST(Messages, SuggestTheNearestName) {
  expect_refused_in_model({{"print(exq(1));", "Did you mean \"exp\"?"},
                           {"a ~ norml(0, 1);", "Did you mean \"normal\"?"},
                           {"a ~ normal_lpdf(0, 1);", "Write \"normal\""},
                           {"vectr[2] x;", "Did you mean \"vector\"?"},
                           {"Real x;", "Did you mean \"real\"?"},
                           {"rael<lower=0> x;", "Did you mean \"real\"?"},
                           {"real<lowr=0> x;", "Did you mean \"lower\"?"},
                           {"if (i = 1) ;", "write \"==\""}});
  expect_refused({{"generated quantites { }", "Did you mean \"generated quantities\"?"}});
}

TEST(Messages, ListTheCandidates) {
  expect_refused_in_model({{"print(rep_array(v, a));",
                            "\"rep_array\" cannot take (vector, real). The candidates are:\n"
                            "    array[] T rep_array(T, int)\n"
                            "    array[,] T rep_array(T, int, int)"}});
}

TEST(Messages, TranslateOldSyntax) {
  expect_refused_in_model({{"real x[3];", "Write \"array[...] real x\""},
                           {"real x; x <- a > b;", "Assign with \"=\""},
                           {"real x <- 1;", "Assign with \"=\""},
                           {"# note", "Start a comment with \"//\""},
                           {"increment_log_prob(a);", "target +="},
                           {"print(lp__);", "target()"},
                           {"print(poisson_log(i, a));", "poisson_lpmf(y | ...)"},
                           {"print(normal_ccdf_log(a, b, c));", "normal_lccdf(y | ...)"}});
  expect_refused(
      {{"functions { real f(real[] x); }", "Write \"array[] real\""},
       {"functions { real f_log(real y); } model { 1 ~ f(); }", "End its name in _lpdf"}});
}

TEST(Messages, NameWhatIsUnsupported) {
  expect_refused_in_model({{"print(ode_rk45_tol(f, v));", "\"ode_rk45_tol\" is not supported"},
                           {"target += reduce_sum(f, as, 1);", "\"reduce_sum\" is not supported"},
                           {"tuple(int, real) x;", "tuple is not supported"},
                           {"print((1, 2));", "Tuples are not supported"},
                           {"print(a.1);", "Tuples are not supported"},
                           {"array[2] complex z;", "complex is not supported"},
                           {"print(2i);", "Complex numbers are not supported"},
                           {"sum_to_zero_matrix[2, 2] x;", "sum_to_zero_matrix is not supported"},
                           {"jacobian += a;", "\"jacobian +=\" is not supported"},
                           {"#include other.stan", "#include is not supported"}});
}

TEST(Messages, NameStrayCharacters) {
  expect_refused_in_model({{"print(\u22121);", "Unicode minus sign (U+2212)"},
                           {"print(\u201ca\u201d);", "curly quote"},
                           {"real\u00a0x;", "no-break space"},
                           {"real \u03c3;", "U+03C3"},
                           {"real \xe9;", "not UTF-8"},
                           {"print(a & b);", "\"&\" has no meaning"}});
}

}  // namespace
}  // namespace mixwell::syntax
