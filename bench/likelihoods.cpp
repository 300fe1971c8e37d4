// Times value and gradient through the C interface against plain C loops, and prints the ratios.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <deque>
#include <exception>
#include <map>
#include <string>
#include <vector>

#include "likelihoods_problem.h"

namespace {

constexpr std::size_t kSizes[] = {8, 1000, 100000};

// In each, every observation needs a transcendental function.
std::vector<Case> compared_cases() {
  return {
      {"normal", plain_normal, {0.5, 2}, 1, 1.5},
      {"lognormal", plain_lognormal, {0.5, 1}, 1, 0.7},
      {"student_t", plain_student_t, {4, 0, 1.5}, 1, 3},
      {"cauchy", plain_cauchy, {0, 1.5}, 0, 3},
      {"double_exponential", plain_double_exponential, {0.5, 2}, 1, 1.5},
      {"logistic", plain_logistic, {0, 1.5}, 0, 3},
      {"gumbel", plain_gumbel, {0, 1.5}, 0, 3},
      {"exponential", plain_exponential, {3}, 0, 2.5},
      {"gamma", plain_gamma, {2.5, 3}, 1, 2.5},
      {"inv_gamma", plain_inv_gamma, {2.5, 3}, 1, 2.5},
      {"chi_square", plain_chi_square, {10}, 0, 9},
      {"weibull", plain_weibull, {1.5, 3}, 1, 2.5},
      {"pareto", plain_pareto, {0.5, 3}, 1, 2},
      {"beta", plain_beta, {5, 3}, 0, 4},
      {"uniform", plain_uniform, {-1, 5}, 1, 3},
      {"bernoulli", plain_bernoulli, {0.5}, 0, 0.45},
      {"bernoulli_logit", plain_bernoulli_logit, {0}, 0, 3},
      {"binomial", plain_binomial, {0.5}, 0, 0.45},
      {"binomial_logit", plain_binomial_logit, {0}, 0, 3},
      {"beta_binomial", plain_beta_binomial, {5, 3}, 0, 4},
      {"poisson", plain_poisson, {10}, 0, 9},
      {"poisson_log", plain_poisson_log, {1.5}, 0, 2},
      {"neg_binomial", plain_neg_binomial, {3, 1}, 1, 0.8},
      {"neg_binomial_2", plain_neg_binomial_2, {10, 3}, 0, 9},
      {"neg_binomial_2_log", plain_neg_binomial_2_log, {1.5, 3}, 0, 2},
      {"mixture", plain_normal_mixture, {0.3, 0.7, -1, 0.8, 2, 1.5}},
  };
}

std::vector<Case> collapsed_cases() {
  return {{"normal", nullptr, {0.5, 2}}, {"gamma", nullptr, {2.5, 3}}};
}

std::string label(const Case& given, const char* way, std::size_t n) {
  return given.name + "/" + way + "/" + std::to_string(n);
}

const char* varying_name(const Case& given) {
  if (given.spread == 0) return "none";
  const char* family = given.name.c_str();
  return mw_family_argument(
      family, given.varying + (std::string(mw_family_argument(family, 0)) == "N" ? 1 : 0));
}

template <class Evaluate>
void add_benchmark(const std::string& name, Evaluate evaluate) {
  benchmark::RegisterBenchmark(name.c_str(), [evaluate](benchmark::State& state) {
    for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(evaluate());
  })->MinTime(0.01);
}

// Keeps the CPU time of each repetition, to print tables of medians at the end.
class Tables : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration)
        times_[run.run_name.function_name].push_back(run.GetAdjustedCPUTime());
    }
  }

  void Finalize() override {
    std::printf("\nOn %s: nanoseconds a call, and how many times as fast as the plain loop\n",
                mw_instruction_set(nullptr));
    print_comparison();
    std::printf("\nWith scalar arguments:\n");
    for (const Case& given : collapsed_cases()) {
      std::printf("%-28s", given.name.c_str());
      for (const std::size_t n : kSizes)
        std::printf("%11.1f       ", median(label(given, "scalar", n)));
      std::printf("\n");
    }
  }

 private:
  // NaN for a benchmark that was filtered out.
  double median(const std::string& name) {
    std::vector<double>& times = times_[name];
    std::sort(times.begin(), times.end());
    return times.empty() ? std::nan("") : times[times.size() / 2];
  }

  void print_comparison() {
    std::printf("%-20s%-8s", "family", "varying");
    for (const std::size_t n : kSizes) std::printf("%18s", ("N = " + std::to_string(n)).c_str());
    std::map<std::size_t, double> log_ratios;
    const std::vector<Case> cases = compared_cases();
    for (const Case& given : cases) {
      std::printf("\n%-20s%-8s", given.name.c_str(), varying_name(given));
      for (const std::size_t n : kSizes) {
        const double time = median(label(given, "mixwell", n));
        const double ratio = median(label(given, "plain", n)) / time;
        log_ratios[n] += std::log(ratio);
        std::printf("%11.1f %5.1fx", time, ratio);
      }
    }
    std::printf("\n%-28s", "geometric mean");
    for (const std::size_t n : kSizes)
      std::printf("%17.1fx", std::exp(log_ratios[n] / cases.size()));
    std::printf("\n");
  }

  std::map<std::string, std::vector<double>> times_;
};

void add_benchmarks(std::deque<Problem>& problems) {
  for (const std::size_t n : kSizes) {
    for (const Case& given : compared_cases()) {
      Problem* problem = &problems.emplace_back(given, n);
      add_benchmark(label(given, "mixwell", n), [problem] { return problem->mixwell(); });
      add_benchmark(label(given, "plain", n), [problem] { return problem->plain(); });
    }
    for (const Case& given : collapsed_cases()) {
      Problem* problem = &problems.emplace_back(given, n);
      add_benchmark(label(given, "scalar", n), [problem] { return problem->mixwell(); });
    }
  }
}

}  // namespace

int main(int argc, char** argv) try {
  // Interleaving spreads other programs' noise over both sides. The caller's flags come later and
  // win.
  std::string defaults[] = {"--benchmark_enable_random_interleaving=true",
                            "--benchmark_repetitions=7"};
  std::vector<char*> flags = {argv[0], defaults[0].data(), defaults[1].data()};
  flags.insert(flags.end(), argv + 1, argv + argc);
  int count = static_cast<int>(flags.size());
  benchmark::Initialize(&count, flags.data());
  if (benchmark::ReportUnrecognizedArguments(count, flags.data())) return 2;
  if (mw_instruction_set(nullptr) == nullptr)
    throw std::runtime_error("This processor cannot run MIXWELL_ISA.");

  std::deque<Problem> problems;
  add_benchmarks(problems);
  Tables tables;
  benchmark::RunSpecifiedBenchmarks(&tables);
  benchmark::Shutdown();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
