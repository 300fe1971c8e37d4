// Models as text: a gradient in each spelling of a model, and the time and memory of loading.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <cmath>
#include <string>
#include <vector>

#include "handles.h"

namespace {

using Reals = std::vector<double>;

constexpr size_t kPredictors = 20;
constexpr size_t kGroups = 100;

constexpr const char* kDeclarations = R"(
  data { int N, K, M; matrix[N, K] X; array[N] int k; vector[M] x, y; array[M] int g; }
  parameters { real a; vector[K] b; vector[100] u, v; real<lower=0> s; })";

struct Spelling {
  const char* name;
  const char* model;
};

constexpr Spelling kSpellings[] = {
    {"logistic/vectorised", "k ~ bernoulli_logit(a + X * b);"},
    {"logistic/loop", "for (n in 1:N) k[n] ~ bernoulli_logit(a + X[n] * b);"},
    {"logistic/nested",
     "for (n in 1:N) { real eta = a; for (j in 1:K) eta += X[n, j] * b[j]; k[n] ~ "
     "bernoulli_logit(eta); }"},
    {"logistic/by_column",
     "vector[N] eta = rep_vector(a, N); for (j in 1:K) for (n in 1:N) eta[n] += X[n, j] * b[j]; k "
     "~ bernoulli_logit(eta);"},
    {"grouped/vectorised", "y ~ student_t(4, u[g] + v[g] .* x, s);"},
    {"grouped/loop", "for (n in 1:N) y[n] ~ student_t(4, u[g[n]] + v[g[n]] * x[n], s);"},
    {"curved/vectorised", "y ~ normal(a * exp(b[1] * x), s * (1 + inv_logit(b[2] * x)));"},
    {"curved/loop",
     "for (n in 1:N) target += normal_lpdf(y[n] | a * exp(b[1] * x[n]), s * (1 + inv_logit(b[2] * "
     "x[n])));"},
    {"squares/vectorised", "target += -0.5 * dot_self(y - X * b) / s;"},
    {"squares/nested",
     "real sum = 0; for (n in 1:N) { real r = y[n]; for (j in 1:K) r -= X[n, j] * b[j]; sum += r * "
     "r; } target += -0.5 * sum / s;"},
};

// The caller's own arrays, which stay alive as they would in a real program.
struct Arrays {
  // The logistic models read only X and k.
  Arrays(size_t rows, size_t other_rows)
      : sizes{rows, kPredictors},
        matrix(rows * kPredictors),
        x(other_rows),
        y(other_rows),
        k(rows),
        g(other_rows) {
    const auto random = owned(mw_random_new(1, 0, Checked()), mw_random_free);
    for (Reals* array : {&matrix, &x, &y}) {
      for (double& value : *array) value = mw_random_normal(random.get());
    }
    for (double& value : k) value = std::round(mw_random_uniform(random.get()));
    for (double& value : g) value = std::ceil(kGroups * mw_random_uniform(random.get()));
  }

  std::shared_ptr<mw_model> load(const Spelling& spelling) const {
    const auto data = owned(mw_data_new(Checked()), mw_data_free);
    mw_data_set(data.get(), "X", matrix.data(), sizes, 2, Checked());
    for (const auto& [name, array] : {std::pair{"x", &x}, {"y", &y}, {"k", &k}, {"g", &g}}) {
      const size_t size = array->size();
      mw_data_set(data.get(), name, array->data(), &size, 1, Checked());
    }
    const std::string text = std::string(kDeclarations) + "model { " + spelling.model + " }";
    return owned(mw_model_from_text(text.c_str(), data.get(), Checked()), mw_model_free);
  }

  size_t sizes[2];
  Reals matrix, x, y, k, g;
};

void evaluate(const mw_model* model) {
  const Reals point(mw_model_dimension(model), 0.1);
  Reals gradient(point.size());
  double lp = 0;
  mw_model_log_density(model, point.data(), 1, 0, &lp, gradient.data(), Checked());
}

void gradient(benchmark::State& state, const Spelling& spelling) {
  const auto model = Arrays(state.range(0), state.range(0)).load(spelling);
  for ([[maybe_unused]] auto iteration : state) evaluate(model.get());
}

// The peak is the whole process's, so it means something only with one of these in a run.
void load(benchmark::State& state, const Spelling& spelling) {
  const Arrays arrays(state.range(0), 0);
  for ([[maybe_unused]] auto iteration : state) evaluate(arrays.load(spelling).get());
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  const double data_bytes =
      static_cast<double>(sizeof(double) * (arrays.matrix.size() + arrays.k.size()));
  state.counters["peak_over_data"] = 1024 * static_cast<double>(usage.ru_maxrss) / data_bytes;
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (const Spelling& spelling : kSpellings) {
    const std::string name = spelling.name;
    benchmark::RegisterBenchmark(("gradient/" + name).c_str(), gradient, spelling)
        ->Arg(100)
        ->Arg(10000)
        ->Unit(benchmark::kMicrosecond);
  }
  for (const Spelling& spelling : kSpellings) {
    const std::string name = spelling.name;
    if (!name.starts_with("logistic")) continue;
    benchmark::RegisterBenchmark(("load/" + name).c_str(), load, spelling)
        ->Arg(100000)
        ->Arg(1000000)
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  }
  benchmark::RunSpecifiedBenchmarks();
}
