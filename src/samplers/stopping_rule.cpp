#include "samplers/stopping_rule.h"

#include <algorithm>
#include <cmath>

#include "draws/checks.h"
#include "draws/convergence.h"
#include "support/error.h"

namespace mixwell {
namespace {

// A run that never converges should end before memory does.
std::size_t default_most(std::size_t chains, std::size_t columns) {
  constexpr std::size_t kValuesInAGigabyte = 125'000'000;
  return std::clamp<std::size_t>(kValuesInAGigabyte / chains / columns, MW_DEFAULT_DRAWS, 100'000);
}

}  // namespace

StoppingRule::StoppingRule(double ess, double rhat, std::size_t most, double seconds,
                           std::size_t chains, std::size_t columns)
    : ess_(ess == 0 ? static_cast<double>(lowest_ess(chains)) : ess),
      rhat_(rhat == 0 ? kHighestRhat : rhat),
      most_(most == 0 ? default_most(chains, columns) : most),
      seconds_(seconds == 0 ? INFINITY : seconds) {
  if (!(ess_ > 0)) fail(MW_ERROR_ARGUMENT, "The ESS to reach must be above 0, not ", ess, ".");
  if (!(rhat_ > 1)) fail(MW_ERROR_ARGUMENT, "The R-hat to reach must be above 1, not ", rhat, ".");
  if (!(seconds_ > 0))
    fail(MW_ERROR_ARGUMENT, "The time limit must be above 0 seconds, not ", seconds, ".");
  // Estimates from shorter chains are too noisy to stop on.
  const double first = std::clamp(ess_ / static_cast<double>(chains), 100.0, 1000.0);
  length_ = std::min(most_, static_cast<std::size_t>(first));
}

Deadline StoppingRule::deadline(double share) const {
  constexpr double kDecades = 1e9;  // in seconds; the clock's count overflows not far beyond
  if (seconds_ > kDecades) return Deadline::max();
  return start_ + std::chrono::duration_cast<Deadline::duration>(
                      std::chrono::duration<double>(share * seconds_));
}

std::int32_t StoppingRule::look(const Draws& draws) {
  Statistics statistics(draws);
  // How many times as long the chains must be for this column.
  const auto shortfall = [&](std::size_t column) -> double {
    if (draws.count < Statistics::kFewestDraws) return INFINITY;
    const Convergence figures = convergence_of(draws, column, statistics);
    return std::fmax(0, std::fmax(ess_ / figures.ess(), (figures.rhat - 1) / (rhat_ - 1)));
  };

  // Until the column that was worst is good enough, the others need no look.
  const std::vector<std::size_t> checked = columns_to_check(*draws.columns);
  double worst = worst_column_ > 0 ? shortfall(worst_column_) : 0;
  for (const std::size_t column : worst > 1 ? std::vector<std::size_t>() : checked) {
    if (std::chrono::steady_clock::now() >= deadline(1)) return MW_STOP_TIME_LIMIT;
    if (const double factor = shortfall(column); factor > worst) {
      worst = factor;
      worst_column_ = column;
    }
  }
  if (worst <= 1 && stuck_warning(draws)) worst = INFINITY;
  if (worst <= 1) return MW_STOP_DONE;
  if (length_ == most_) return MW_STOP_DRAW_LIMIT;
  const double next = static_cast<double>(length_) * std::clamp(1.1 * worst, 1.2, 3.0);
  length_ = next < static_cast<double>(most_) ? static_cast<std::size_t>(next) : most_;
  return kGoOn;
}

std::string StoppingRule::cause(std::int32_t limit) const {
  return concat("it reached its limit of ",
                limit == MW_STOP_TIME_LIMIT ? concat(seconds_, " s") : counted(most_, "draw"),
                " before every variable was known to have an ESS of ", ess_, " and an R-hat of ",
                rhat_);
}

}  // namespace mixwell
