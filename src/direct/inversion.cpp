#include <algorithm>
#include <cmath>

#include "direct/direct.h"
#include "direct/grid.h"
#include "direct/sources.h"
#include "support/error.h"

namespace mixwell::direct {
namespace {

void draw_quantiles(Random& random, const Curve& quantile, std::span<double> out) {
  for (std::size_t start = 0; start < out.size(); start += Curve::kLargestBatch) {
    const auto batch = out.subspan(start, std::min(Curve::kLargestBatch, out.size() - start));
    for (double& u : batch) u = random.uniform();
    const std::vector<double> draws = quantile(batch);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (!std::isfinite(draws[i])) {
        fail(MW_ERROR_DENSITY, "The quantile function is ",
             std::isnan(draws[i]) ? "NaN" : "infinite", " at ", batch[i],
             ". It must be finite between 0 and 1.");
      }
      batch[i] = draws[i];
    }
  }
}

void draw_from(const Table& table, Interval limits, Random& random, std::span<double> out) {
  for (double& x : out) {
    x = std::clamp(table.quantile(random.uniform()), limits.lower, limits.upper);
  }
}

}  // namespace

void draw_by_inversion(Random& random, std::string_view kind, mw_curve_fn function, void* user,
                       Interval support, std::span<double> out) {
  if (!(support.lower < support.upper) || support.lower > kFarthest / 10 ||
      support.upper < -kFarthest / 10) {
    fail(MW_ERROR_ARGUMENT, "The bounds are ", support.lower, " and ", support.upper,
         ". The lower must be below the upper, with numbers smaller than 1e299 between them.");
  }
  if (support.lower < -kFarthest) support.lower = -kInfinity;
  if (support.upper > kFarthest) support.upper = kInfinity;

  if (kind == "quantile") {
    if (std::isfinite(support.lower) || std::isfinite(support.upper)) {
      fail(MW_ERROR_ARGUMENT,
           "A quantile function takes no finite bounds. To truncate a distribution, give its CDF "
           "or its density.");
    }
    draw_quantiles(random, {function, user, "quantile function"}, out);
  } else if (kind == "cdf") {
    draw_from(tabulate_cdf({function, user, "CDF"}, support), support, random, out);
  } else if (const bool is_log = kind == "log_density"; is_log || kind == "density") {
    const Curve density{function, user, is_log ? "log density" : "density"};
    const Interval inside{std::nextafter(support.lower, kInfinity),
                          std::nextafter(support.upper, -kInfinity)};
    draw_from(tabulate_density(density, is_log, support), inside, random, out);
  } else {
    fail(MW_ERROR_ARGUMENT, "There is no kind of curve named \"", kind,
         "\". Choose from quantile, cdf, density, log_density.");
  }
}

}  // namespace mixwell::direct
