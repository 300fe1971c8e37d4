#include "samplers/inspect.h"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "support/error.h"

namespace mixwell {

double chain_statistic(const Chain& chain, std::string_view name) {
  const bool started = chain.started();
  const std::pair<std::string_view, double> statistics[] = {
      {"evaluations", chain.tally().evaluations},
      {"warmup_evaluations", chain.tally().warmup_evaluations},
      {"warmup_iterations", chain.warmup_iterations()},
      {"warmed_up", chain.warmed_up()},
      {"step_size",
       started ? chain.method().step_size() : std::numeric_limits<double>::quiet_NaN()},
      {"metric_rank", started && name == "metric_rank" ? chain.method().tuning().metric.rank() : 0},
  };
  std::vector<std::string_view> names;
  for (const auto& [known, value] : statistics) {
    if (known == name) return value;
    names.push_back(known);
  }
  fail(MW_ERROR_ARGUMENT, "A sampler has no statistic \"", name, "\".", suggestion(name, names));
}

void store_inverse_metric(const Chain& chain, std::span<double> out) {
  const Metric metric = chain.started() ? chain.method().tuning().metric : Metric();
  const std::size_t n = metric.dimension();
  if (n == 0) {
    fail(MW_ERROR_STATE, "Chain ", chain.number(), " has no metric: ",
         chain.started() ? "its sampler learns none." : "it has not started. Pull a draw first.");
  }
  if (out.size() != n && out.size() != n * n) {
    fail(MW_ERROR_ARGUMENT, "The inverse metric has ", n, " values on its diagonal and ", n * n,
         " in all, not ", out.size(), ".");
  }
  const Vector values = out.size() == n ? metric.variances() : metric.covariance();
  std::copy(values.begin(), values.end(), out.begin());
}

}  // namespace mixwell
