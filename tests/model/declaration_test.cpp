#include <gmock/gmock.h>

#include <utility>

#include "model/spaces.h"

namespace mixwell::spaces {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::vector<std::string> names_in(std::string_view text, Declares what = Declares::kParameters) {
  return element_names(parse_declarations(text, what));
}

std::string refusal_of(std::string_view text, Declares what = Declares::kParameters) {
  return failure_of(MW_ERROR_DECLARATION, [&] { parse_declarations(text, what); });
}

Range range_of(std::string_view constraints) {
  return parse_declarations(concat("real<", constraints, "> a"), Declares::kParameters)[0].range;
}

TEST(Declaration, NamesElementsWithTheFirstIndexFastest) {
  EXPECT_THAT(names_in("real mu, nu; row_vector[2] b; cov_matrix[2] S; array[2] simplex[2] p"),
              ElementsAre("mu", "nu", "b[1]", "b[2]", "S[1,1]", "S[2,1]", "S[1,2]", "S[2,2]",
                          "p[1,1]", "p[2,1]", "p[1,2]", "p[2,2]"));
}

TEST(Declaration, SkipsSpacesAndComments) {
  EXPECT_THAT(names_in("// real a;\r\n\treal /*/ real b; */ c_1;; // end"), ElementsAre("c_1"));
  EXPECT_THAT(names_in(" /**/ "), IsEmpty());
  EXPECT_THAT(names_in({}), IsEmpty());
}

TEST(Declaration, AllowsEmptyVariables) {
  const char* text =
      "vector[0] a; matrix[3, 0] b; ordered[0] c; cholesky_factor_cov[2, 0] d; cov_matrix[0] e; "
      "array[100000000, 100000000, 100000000, 0] simplex[100000000] f";
  EXPECT_EQ(space_of(text).size(), 0);
}

TEST(Declaration, ReadsConstraintsInEitherOrder) {
  EXPECT_EQ(range_of("upper=+2.5E+1, lower=-.5"), (Range{.lower = -0.5, .upper = 25}));
  EXPECT_EQ(range_of("multiplier=2., offset=1e-3"), (Range{.offset = 0.001, .multiplier = 2}));
}

TEST(Declaration, InfiniteBoundsAreNone) {
  EXPECT_EQ(range_of("lower=-inf, upper=inf"), Range{});
  EXPECT_EQ(range_of("lower=negative_infinity(), upper=positive_infinity()"), Range{});
}

TEST(Declaration, DerivedQuantitiesMayBeIntegers) {
  EXPECT_THAT(names_in("array[2] int<lower=0> n", Declares::kDerived), ElementsAre("n[1]", "n[2]"));
  EXPECT_THAT(refusal_of("int<offset=1> n", Declares::kDerived),
              HasSubstr("An int takes no offset"));
}

TEST(Declaration, ReadsManyVariables) {
  std::string text;
  for (int i = 0; i < 100'000; ++i) text += concat("real a", i, ";\n");
  EXPECT_EQ(space_of(text).dimension(), 100'000);
}

TEST(Declaration, LimitsTheLengthOfElementNames) {
  const std::string name(255, 'a');
  std::string sizes = "1";
  for (int i = 1; i < 32; ++i) sizes += ",1";
  EXPECT_THAT(names_in(concat("array[", sizes, "] real ", name)),
              ElementsAre(concat(name, "[", sizes, "]")));
  EXPECT_THAT(refusal_of(concat("real b", name)), HasSubstr("at most 255 characters"));
  EXPECT_THAT(refusal_of(concat("array[1,", sizes, "] real a")), HasSubstr("at most 32 sizes"));
}

TEST(Declaration, ErrorsGiveTheLineAndColumn) {
  EXPECT_EQ(refusal_of("real a;\n /* é */ vectr[3] b"),
            "Line 2, column 10 of the declarations: Expected a type, but found \"vectr\". "
            "Did you mean \"vector\"?");
  EXPECT_THAT(refusal_of("real "), StartsWith("Line 1, column 6 "));
}

TEST(Declaration, ErrorsGiveTheCauseAndCure) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"aray[2] real a", "Did you mean \"array\"?"},
      {"parameters { real a; }", "found \"parameters\". Use one of real, int, vector, "},
      {"array[2] array[2] real a", "one list of sizes"},
      {"array real a", "Expected \"[\", but found \"real\"."},
      {"int n", "An int parameter needs both bounds"},
      {"int<lower=0> n", "An int parameter needs both bounds"},
      {"int<lower=0, upper=2.5> n",
       "must be whole numbers from -2147483647 to 2147483647, not 2.5"},
      {"int<lower=-3e9, upper=0> n", "must be whole numbers"},
      {"int<lower=2, upper=1> n", "must be less than the upper bound"},
      {"real<lower=0> x[3]", "Write \"array[3] real<lower=0> x\"."},
      {"real a; vector[2] a", "\"a\" is declared twice"},
      {"real lp__", "end in two underscores"},
      {"real vector", "\"vector\" is a type"},
      {"real _a", "Expected a name, but found \"_\". A name is a letter"},
      {"real σ", "Expected a name, but found \"σ\"."},
      {"real a,", "Expected a name, but found the end of the text."},
      {"real a real b", "found \"real\". End each declaration with a semicolon."},
      {"real a; /* real b;", "This comment never ends"},
      {"real a; # note", "Start a comment with \"//\""},
      {"real<lower=1, upper=1> a", "The lower bound, 1, must be less than the upper bound, 1."},
      {"real<lower=inf> a", "The lower bound, inf, must be less"},
      {"real<multiplier=0> a", "The multiplier must be positive and finite, not 0."},
      {"real<multiplier=inf> a", "The multiplier must be positive and finite, not inf."},
      {"real<offset=-inf> a", "The offset must be finite, not -inf."},
      {"real<lowr=0> a", "Did you mean \"lower\"?"},
      {"real<> a", "Use one of lower, upper, offset, multiplier."},
      {"real<lower 0> a", "Expected \"=\", but found \"0\"."},
      {"real<lower=0, lower=1> a", "\"lower\" is given twice"},
      {"real<lower=0, offset=1> a", "Bounds cannot be combined with an offset or multiplier"},
      {"real<lower=mu> a", "found \"mu\". Names have no values here"},
      {"real<lower=nan> a", "Expected a number, but found \"nan\"."},
      {"real<lower=1.2.3> a", "Expected a number, but found \"1.2.3\"."},
      {"real<lower=1e999> a", "The number 1e999 is out of range."},
      {"real<upper=2*3> a", "Expected \">\", but found \"*\". Use plain numbers"},
      {"vector[3]<lower=0> v", "Constraints go before the sizes"},
      {"simplex<lower=0>[3] p", "The type simplex has its own constraint"},
      {"vector[N] v", "found \"N\". Names have no values here"},
      {"vector[-1] v", "Expected a size (a whole number, 0 or more), but found \"-\"."},
      {"vector[2.5] v", "Expected a size (a whole number, 0 or more), but found \"2.5\"."},
      {"vector[2 + 1] v", "Expected \"]\", but found \"+\". Use plain numbers"},
      {"vector v", "The type vector takes 1 size, as in \"vector[3] x\""},
      {"real[3] a", "takes 0 sizes, as in \"real x\" or \"array[4] real x\"."},
      {"matrix[3] m", "The type matrix takes 2 sizes, as in \"matrix[3, 2] x\""},
      {"cov_matrix[3, 3] S", "The type cov_matrix takes 1 size"},
      {"cholesky_factor_cov[3, 2, 1] L", "takes 1 or 2 sizes"},
      {"cholesky_factor_cov[2, 3] L", "at least as many rows as columns"},
      {"simplex[0] p", "A simplex needs at least 1 element."},
      {"sum_to_zero_vector[0] z", "A sum_to_zero_vector needs at least 1 element."},
      {"unit_vector[1] d", "A unit_vector needs at least 2 elements."},
      {"vector[99999999999999999999] v", "is out of range"},
      {"vector[100000001] v", "the limit of 100000000 declared values"},
      {"vector[60000000] v, w", "the limit of 100000000 declared values"},
      {"array[65536, 65536] cov_matrix[65536] S", "the limit of 100000000 declared values"},
  };
  for (const auto& [text, part] : cases) EXPECT_THAT(refusal_of(text), HasSubstr(part)) << text;
}

}  // namespace
}  // namespace mixwell::spaces
