// optimize, laplace and pathfinder.
#include <cmath>

#include "cli/commands.h"
#include "cli/single_run.h"
#include "cli/terminal.h"

namespace mixwell::cli {
namespace {

// Calls an approximation with these first arguments, under a progress bar.
template <class Function, class... Arguments>
Draws fit(Function function, Arguments... arguments) {
  const mw_progress_fn show = [](void* bar, std::int32_t phase, std::uint64_t done,
                                 std::uint64_t total) {
    static_cast<ProgressBar*>(bar)->show(
        phase, total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 0);
    return Interrupts::received() != 0 ? MW_ABORT : MW_OK;
  };
  ProgressBar bar;
  return Draws(call(function, arguments..., show, &bar));
}

double diagnostic(const Draws& draws, const char* name) {
  return call(mw_draws_diagnostic, draws.get(), MW_ALL_CHAINS, name);
}

int approximate(const Request& request, const std::string& method,
                decltype(&mw_model_laplace) function) {
  const SingleRun run(request, method, true);
  const Draws draws = run.write(fit(function, run.model(), run.count(), run.options()));
  Outcome outcome = run.outcome("Approximated by " + method, diagnostic(draws, "evaluations"));
  const double pareto_k = diagnostic(draws, "pareto_k");
  const double log_evidence = diagnostic(draws, "log_evidence");
  outcome.facts = {{"pareto_k", pareto_k}, {"log_evidence", log_evidence}};
  outcome.heading +=
      "Pareto k is " + rounded(pareto_k, 2) +
      (std::isnan(log_evidence) ? "" : ", and the log evidence " + rounded(log_evidence, 7)) +
      ".\n";
  print_summary(draws.get(), request.format, outcome);
  return 0;
}

}  // namespace

int optimize(const Request& request) {
  const SingleRun run(request, "optimize", !request.output.empty());
  const Draws draws = run.write(fit(mw_model_optimize, run.model(), run.options()));
  print_mode(draws.get(), request.format,
             run.outcome("Optimized", diagnostic(draws, "evaluations")));
  return 0;
}

int laplace(const Request& request) { return approximate(request, "laplace", mw_model_laplace); }

int pathfinder(const Request& request) {
  return approximate(request, "pathfinder", mw_model_pathfinder);
}

}  // namespace mixwell::cli
