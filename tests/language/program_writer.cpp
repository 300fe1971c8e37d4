#include "language/program_writer.h"

#include "support/text.h"

namespace mixwell::language {
namespace {

constexpr const char* kPreamble = R"(
functions {
  real fold(real x, real limit) {
    if (x > limit) return 2 * limit - x;
    for (j in 1:3) {
      real step = x + j * 0.4;
      if (step > 0.1) return sqrt(step);
    }
    return x / 3;
  }
  vector damp(vector v, real rate) {
    vector[size(v)] out = v;
    for (j in 2:size(v)) out[j] += tanh(rate) * 0.5 * out[j - 1];
    if (rate > 0.5) return out;
    out[1] = 0;
    return out;
  }
  real walk(real x, vector v) {
    int at = 1;
    real sum = 0;
    if (x < -1) return 0.5;
    for (j in 1:4) {
      if (v[at] > 1) { sum -= 0.25; if (x > 0) return tanh(sum); }
      at += 1;
      if (v[j] < -1) { if (x > 0.5) return x; }
      sum = sum / 2 + v[j] * x;
    }
    return sin(sum);
  }
  real power(real x, int n) { return n == 0 ? 1 : x * power(x, n - 1); }
}
data { int N; vector[N] y; matrix[N, 4] X; array[N] int g; array[N] int k; }
parameters { real a; real b; vector[4] u; vector[N] w; }
)";

}  // namespace

std::string ProgramWriter::one_of(std::initializer_list<const char*> patterns, int depth) {
  const std::size_t long_loops = long_loops_.size();
  const std::size_t short_loops = short_loops_.size();
  const std::string local = concat("z", names_++);
  std::string text;
  for (const char* at = patterns.begin()[random_() % patterns.size()]; *at != '\0'; ++at) {
    text += *at == '$' ? fill(*++at, depth - 1) : *at == '@' ? local : std::string(1, *at);
  }
  long_loops_.resize(long_loops);
  short_loops_.resize(short_loops);
  return text;
}

std::string ProgramWriter::fill(char hole, int depth) {
  const auto index = [&](const std::vector<std::string>& loops,
                         std::initializer_list<const char*> others) {
    return !loops.empty() && random_.chance(0.75) ? loops[random_() % loops.size()]
                                                  : one_of(others, 0);
  };
  switch (hole) {
    case 'r': return real(depth);
    case 's': return statement(depth);
    case 'I':
      return index(long_loops_, {"1", "N", "(N + 1) %/% 2", "(N + 1 - $I)", "($I % N + 1)",
                                 "($I > 1 ? N - 1 : 1)"});
    case 'i': return index(short_loops_, {"1", "4", "g[$I]", "g[$I]", "(5 - $i)"});
    case 'N': return concat("for (", long_loops_.emplace_back(concat("n", names_++)), " in 1:N)");
    case '4': return concat("for (", short_loops_.emplace_back(concat("j", names_++)), " in 1:4)");
    case 'c':
      // The sides may be one sum in two spellings, whose order only rounding would decide.
      return one_of({"$r > $r + 1e-9", "$r < 0.3", "k[$I] == 1", "y[$I] > 0", "(k[$I] || $r > 0)",
                     "($r > -0.5 && $r < 0.7)", "!(a > y[$I])"},
                    depth);
    case 'V':
      if (depth <= 0) return one_of({"y", "w", "p", "X[:, $i]", "u[g]", "q[g]", "(X * u)"}, 0);
      return one_of({"($V + $V)", "($V - $r)", "($r * $V)", "($V .* $V)", "tanh($V)", "(X * $v)",
                     "$v[g]", "damp($V, $r)", "($c ? $V : $V)", "-$V", "($V / 1.5)"},
                    depth);
    default:
      if (depth <= 0) return one_of({"u", "q", "X[$I]'", "[a, 2, b, s]'", "u[{4, 4, 1, 2}]"}, 0);
      return one_of({"($v + $v)", "($v * $r)", "sin($v)", "(X' * $V / N)", "damp($v, $r)",
                     "($v ./ (2 + square($v)))"},
                    depth);
  }
}

std::string ProgramWriter::real(int depth) {
  if (depth <= 0)
    return one_of({"a", "b", "s", "t", "0.7", "-2", "y[$I]", "w[$I]", "p[$I]", "p[$I]", "u[$i]",
                   "q[$i]", "X[$I, $i]", "k[$I]"},
                  0);
  if (long_loops_.empty() && random_.chance(0.1)) return one_of({"($V' * $V / N)"}, depth);
  return one_of(
      {"($r + $r)", "($r - $r)", "($r * $r)", "(y[$I] * $r)", "(X[$I, $i] * u[$i])", "($r / 4.0)",
       "($r / (1 + $r^2))", "tanh($r)", "exp(sin($r))", "log_sum_exp($r, $r)", "($c ? $r : $r)",
       "(s > 0 ? log(s + 0.0) * s : $r)", "fold($r, $r)", "walk($r, q)", "power(tanh($r), 3)",
       "(X[$I] * u)", "(-$r)", "normal_lpdf(y[$I] | tanh($r), 1.5)",
       "(b > 0 ? tanh(normal_lpdf(0.1 | a, b)) : 1)"},
      depth);
}

std::string ProgramWriter::statement(int depth) {
  const bool in_long_loop = !long_loops_.empty();
  const double kind = random_.uniform();
  if (depth > 0 && kind < 0.55) {
    if (!in_long_loop && kind < 0.25)
      return one_of({"$N { $s $s }", "$N $s",
                     "$N { real @ = 0; for (m@ in 1:4) @ += X[$I, m@] * u[m@]; p[$I] = @; $s }"},
                    depth);
    return one_of(
        {"$4 { $s }", "if ($c) { $s }", "if ($c) { $s } else { $s }",
         "if ($c) { $s } else if ($c) { $s } else { $s }", "$4 { $s if ($c) break; $s }",
         "$4 { if ($c) continue; $s }",
         "for (@ in u) { t = t / 2 + @; if ($c) { if ($c) continue; break; } }",
         "{ int @ = 0; while (@ < 2) { @ += 1; $s } }", "{ real @ = $r; $s s = tanh(@ + s); }",
         "{ int @ = 1; if ($c) { @ += 1; s = tanh(s + u[@]); $s } t += @ / (3.0 * N); }"},
        depth);
  }
  if (!in_long_loop && random_.chance(0.4)) {
    if (has_target_ && random_.chance(0.5)) {
      return one_of(
          {"y ~ normal($V, 1 + square($r));", "y ~ normal(X * u + a, exp(b));",
           "y ~ normal(u[g] + a * X[:, 1], 2 + X[:, 2] .* X[:, 2]);", "k ~ bernoulli_logit($V);",
           "g ~ neg_binomial_2_log(tanh($V), exp(a));", "y ~ student_t(3, $r, 2);", "target += $V;",
           "$V ~ logistic(0, 1);", "k ~ poisson(exp(a));"},
          3);
    }
    return one_of({"p = tanh($V);", "p += $V / 3;", "p[2:N] = p[1:(N - 1)];", "q[2:3] = $v[3:4];",
                   "q[{3, 1}] = q[1:2];", "q = sin($v);", "p[1:(N %/% 2)] .*= w[1:(N %/% 2)];"},
                  3);
  }
  if (has_target_ && random_.chance(0.35)) {
    return one_of(
        {"target += $r;", "target += -0.5 * $r;", "y[$I] ~ normal($r, 1.3);",
         "y[$I] ~ normal(u[$i], exp(a));", "k[$I] ~ bernoulli_logit($r);",
         "if (a > 1.2) reject(\"no\");",
         "if (b > 1.5) { s = 9; reject(1); } else if ($c) { t = sin(t); } else { s = cos(s); }",
         "if (b > 0) w[$I] ~ normal(0, b + 0.2 * (b > 0));",
         "target += log_sum_exp(normal_lpdf(y[$I] | a, 1), normal_lpdf(y[$I] | b, 2));"},
        3);
  }
  return one_of(
      {"s = tanh($r);", "t = t / 2 + tanh($r);", "t += y[$I] * b / N;", "p[$I] = tanh($r);",
       "p[$I] += sin($r) / 9;", "q[$i] = cos($r);", "q[$i] -= w[$I] / N;"},
      3);
}

std::string ProgramWriter::statements(int count) {
  std::string text = "real s = a; real t = 0; vector[N] p = w; vector[4] q = 2 * u;\n";
  while (count-- > 0) text += statement(4) + "\n";
  return text;
}

std::string ProgramWriter::program() {
  has_target_ = true;
  const std::string model = statements(4);
  has_target_ = false;
  return concat(kPreamble, "model {\n", model,
                "target += s + sin(t); target += p .* y; target += square(q);\n}\n",
                "generated quantities {\n", statements(2), "}\n");
}

}  // namespace mixwell::language
