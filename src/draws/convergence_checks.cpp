// Warnings from the draws of the variables and of lp__.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "draws/checks.h"
#include "draws/convergence.h"
#include "draws/moments.h"
#include "draws/statistics.h"
#include "support/text.h"

namespace mixwell {
namespace {

using ColumnList = std::vector<std::size_t>;

void check_finite(const Draws& draws, const ColumnList& checked, std::vector<Warning>& warnings) {
  Offenders columns;
  for (const std::size_t column : checked) {
    const auto values = draws.column(column);
    if (all_finite(values)) continue;
    const auto count = std::ranges::count_if(values, [](double x) { return !std::isfinite(x); });
    columns.add(column, static_cast<double>(count));
  }
  if (columns.count == 0) return;
  const std::string& name = draws.columns->name(columns.worst);
  warnings.push_back(
      {MW_WARNING_NOT_FINITE, name,
       concat(name, columns.others("variable"), " is NaN or infinite in ",
              share_of_draws(static_cast<std::size_t>(columns.severity), draws),
              ", so it cannot be fully summarised or checked. Look for overflow or an invalid "
              "operation where it is computed, or for a callback that rejects.")});
}

// The value that at least half of these chains' draws have, or NaN if there is none.
double usual_value(const Draws& draws, std::size_t column, std::span<const std::size_t> chains) {
  std::vector<double> values;
  for (const std::size_t chain : chains) {
    std::ranges::copy_if(draws.series(column, chain), std::back_inserter(values),
                         [](double x) { return !std::isnan(x); });
  }
  if (values.empty()) return kUndefined;
  const auto median = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, median);
  return 2 * std::ranges::count(values, *median) >= std::ssize(values) ? *median : kUndefined;
}

// The chains that hold one value in this column although they should not. Unless it must move, a
// column may rest at its usual value, as a rare event's indicator does, and a derived one may rest
// at any values in every chain.
std::vector<std::size_t> stuck_in(const Draws& draws, std::size_t column, bool must_move) {
  std::vector<std::size_t> still;
  std::vector<std::size_t> moving;
  for (std::size_t chain = 0; chain < draws.chains; ++chain) {
    (all_equal(draws.series(column, chain)) ? still : moving).push_back(chain);
  }
  if (still.empty() || must_move) return still;
  if (moving.empty() && !draws.columns->is_integer_parameter(column)) return {};
  const double usual = usual_value(draws, column, moving.empty() ? still : moving);
  std::erase_if(still, [&](std::size_t chain) { return draws.series(column, chain)[0] == usual; });
  return still;
}

// False if there are integer parameters, which may rightly hold everything still.
bool nothing_moves(const Draws& draws, const ColumnList& checked) {
  return std::ranges::all_of(checked, [&](std::size_t column) {
    if (draws.columns->is_integer_parameter(column)) return false;
    for (std::size_t chain = 0; chain < draws.chains; ++chain) {
      if (!all_equal(draws.series(column, chain))) return false;
    }
    return true;
  });
}

std::optional<Warning> stuck_chains(const Draws& draws, const ColumnList& checked) {
  const bool frozen = nothing_moves(draws, checked);
  Offenders columns;
  std::vector<std::size_t> worst_chains;
  for (const std::size_t column : checked) {
    // A flat density has a constant lp__, and among equals a variable says more than lp__ does.
    const bool is_lp = draws.columns->is_internal(column);
    const bool must_move = draws.columns->is_real_parameter(column) || (frozen && !is_lp);
    std::vector<std::size_t> stuck = stuck_in(draws, column, must_move);
    if (stuck.empty()) continue;
    columns.add(column, static_cast<double>(stuck.size()) - (is_lp ? 0.5 : 0));
    if (columns.worst == column) worst_chains = std::move(stuck);
  }
  if (columns.count == 0) return std::nullopt;

  const Offenders chains{.count = worst_chains.size(), .worst = worst_chains.front()};
  const std::string& name = draws.columns->name(columns.worst);
  const char* cure =
      draws.columns->is_integer_parameter(columns.worst)
          ? "If it cannot change unless others do, sum it out or add a proposal that moves them "
            "together."
          : "Start elsewhere with \"init\", lengthen \"warmup\" or change \"proposal_scales\", and "
            "check that the log density is finite near that point.";
  return Warning{
      MW_WARNING_STUCK, name,
      concat(name, columns.others("variable"), " never moved in ", name_chains(chains, draws),
             ": it is stuck at ", Rounded{draws.series(columns.worst, chains.worst)[0], 6},
             " for all ", draws.count, " draws. ", cure)};
}

// An integer with one value in all the draws, which the sampler doubts. Plain Metropolis knows no
// odds of other values, so under it all integers are in doubt if none moves.
std::optional<std::size_t> doubtful_integer(const Draws& draws, const ColumnList& checked) {
  const auto rests = [&](std::size_t column) { return all_equal(draws.column(column)); };
  for (const Warning& note : draws.notes) {
    if (note.code != MW_WARNING_STUCK) continue;
    const auto column = draws.columns->find(note.variable);
    if (column && rests(*column)) return column;
  }
  if (!draws.columns->find("accepted__")) return std::nullopt;
  ColumnList integers = checked;
  std::erase_if(integers, [&](std::size_t i) { return !draws.columns->is_integer_parameter(i); });
  if (integers.empty() || !std::ranges::all_of(integers, rests)) return std::nullopt;
  return integers.front();
}

Warning rhat_warning(const Draws& draws, const Offenders& columns) {
  const std::string& name = draws.columns->name(columns.worst);
  return {MW_WARNING_RHAT, name,
          concat("R-hat is above ", kHighestRhat, " for ", name, columns.others("variable"),
                 ", up to ", Rounded{columns.severity, 5},
                 ": the chains disagree, so do not trust the estimates. The run may be too short "
                 "(take more draws, or lengthen \"warmup\"), the posterior may have several modes "
                 "(compare the chains, and try other \"init\" values), or it may be improper or "
                 "unidentified (add priors, or reparameterise).")};
}

Warning ess_warning(const Draws& draws, const Offenders& columns, bool in_tail,
                    std::size_t needed) {
  const std::string& name = draws.columns->name(columns.worst);
  return {MW_WARNING_ESS, name,
          concat("The effective sample size is below ", needed, " for ", name,
                 columns.others("variable"), ", down to a ", in_tail ? "tail" : "bulk", " ESS of ",
                 static_cast<std::size_t>(-columns.severity),
                 ", so the estimates and R-hat are unreliable. Take more draws (with \"thin\" if "
                 "memory is short), or reparameterise.")};
}

void check_mixing(const Draws& draws, const ColumnList& checked, std::vector<Warning>& warnings) {
  const std::size_t needed = lowest_ess(draws.chains);
  Offenders high_rhat;
  Offenders low_ess;
  bool worst_in_tail = false;
  Statistics statistics(draws);
  for (const std::size_t column : checked) {
    const Convergence figures = convergence_of(draws, column, statistics);
    if (figures.rhat > kHighestRhat) high_rhat.add(column, figures.rhat);
    if (figures.ess() < static_cast<double>(needed)) {
      low_ess.add(column, -figures.ess());
      if (low_ess.worst == column) worst_in_tail = figures.tail < figures.bulk;
    }
  }
  if (high_rhat.count > 0) warnings.push_back(rhat_warning(draws, high_rhat));
  if (low_ess.count > 0) warnings.push_back(ess_warning(draws, low_ess, worst_in_tail, needed));
}

}  // namespace

Warning resting_integer_warning(const Draws& draws, std::size_t column) {
  const std::string& name = draws.columns->name(column);
  return {MW_WARNING_STUCK, name,
          concat(name, " never moved from ", draws.column(column)[0],
                 " in any chain, and may be stuck rather than certain. Start chains at its other "
                 "values with \"init\". If they stay there, sum it out or add a proposal that "
                 "moves other parameters with it. If it is certain, leave it out of \"keep\".")};
}

std::optional<Warning> stuck_warning(const Draws& draws) {
  const ColumnList checked = columns_to_check(*draws.columns);
  if (std::optional<Warning> stuck = stuck_chains(draws, checked)) return stuck;
  const std::optional<std::size_t> column = doubtful_integer(draws, checked);
  if (!column) return std::nullopt;
  return resting_integer_warning(draws, *column);
}

void check_convergence(const Draws& draws, std::vector<Warning>& warnings) {
  const ColumnList checked = columns_to_check(*draws.columns);
  check_finite(draws, checked, warnings);
  if (!draws.approximations.empty()) return;  // these are no Markov chains
  if (draws.count < Statistics::kFewestDraws) {
    warnings.push_back({MW_WARNING_ESS, "",
                        concat("With ", counted(draws.count, "draw"),
                               " in each chain there are too few to tell whether the run has "
                               "converged. Take more draws.")});
    return;
  }
  if (const std::optional<Warning> stuck = stuck_warning(draws)) warnings.push_back(*stuck);
  check_mixing(draws, checked, warnings);
}

}  // namespace mixwell
