#include <gtest/gtest.h>

#include "syntax/programs.h"

namespace mixwell::syntax {
namespace {

constexpr int kHuge = 100'000;

std::string repeated(std::string_view text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

TEST(Limits, RefuseDeepNesting) {
  for (const char* opening : {"(", "[", "{", "-", "exp(", "v[", "2^", "i ? 1 : "}) {
    expect_refused_in_model({{concat("target += ", repeated(opening, kHuge)), "levels deep"}});
  }
  for (const char* opening : {"{", "if (i) ", "while (i) ", "for (k in is) "}) {
    expect_refused_in_model({{repeated(opening, kHuge), "levels deep"}});
  }
}

TEST(Limits, RefuseLongChains) {
  for (const char* link : {" + v", "'", "[:]", " && i"}) {
    expect_refused_in_model({{concat("target += v", repeated(link, kHuge)), "chains more than"}});
  }
}

TEST(Limits, RefuseWhatWouldTakeQuadraticTime) {
  std::string overloads;
  for (int count = 0; count <= 100; ++count)
    overloads += concat("void f(", repeated("int x, ", count), "int x);");
  expect_refused({{concat("functions {", overloads, "}"), "more than 100 overloads"}});
  expect_refused_in_model(
      {{concat("vector[1", repeated("+1", 1000), "] x", repeated(", x", 1000)), "Too many names"},
       {concat("array[1", repeated(", 1", kMaxArrayRank), "] real x;"), "more than 32 indices"},
       {concat("print(", repeated("{", 33), "1", repeated("}", 33), ");"),
        "more than 32 indices"}});
}

TEST(Limits, AdmitLargePrograms) {
  constexpr int kDeep = kMaxNesting - 2;  // the statement and its expression are levels too
  expect_accepted({
      in_model(concat("target += a", repeated(" + a", kMaxHeight - 1), ";")),
      in_model(
          concat("target += ", repeated("a + b * exp(", kDeep), "a", repeated(")", kDeep), ";")),
      in_model(concat(repeated("if (i) ; else ", kHuge), ";")),
      in_model(concat("print({1", repeated(", 2.5", kHuge), "});")),
      in_model(repeated("{ real x = a; }", kHuge)),
  });
}

TEST(Limits, SurviveAnyCutOfAProgram) {
  const std::string text =
      "functions { real f_lpdf(real y, data array[] int n) { while (1) return -y^2; } }"
      "parameters { array[2] real<lower=0> x, z; } model { /* \u03c3 */ for (k in 1:2) {"
      "x[k] ~ f({k}); x[:1] ~ normal([1]', 1e0) T[0, ]; if (k) print(\"k\"); else target += 1; } }";
  expect_accepted({text});
  for (std::size_t cut = 1; cut < text.size(); ++cut) {
    const std::string_view head = std::string_view(text).substr(0, cut);
    const bool ends_a_block =
        head.ends_with("; } }") || head.ends_with("z; }") || head.ends_with("z; } ");
    EXPECT_EQ(error_of(head).starts_with("m.stan:1:"), !ends_a_block) << head;
  }
}

}  // namespace
}  // namespace mixwell::syntax
