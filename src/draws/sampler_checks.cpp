// Warnings from the sampler's own columns.
#include <algorithm>

#include "draws/chain_diagnostics.h"
#include "draws/checks.h"
#include "support/text.h"

namespace mixwell {
namespace {

constexpr double kLowestEbfmi = 0.3;
constexpr double kHighestAcceptance = 0.95;
// Rates of shorter chains are mostly noise, and such chains get the ESS warning anyway.
constexpr std::size_t kFewestDrawsForRates = 20;

void check_divergences(const Draws& draws, std::vector<Warning>& warnings) {
  Offenders chains;
  std::size_t total = 0;
  for (std::size_t chain = 0; chain < draws.chains; ++chain) {
    if (const double count = divergences(draws, chain); count > 0) {
      chains.add(chain, count);
      total += static_cast<std::size_t>(count);
    }
  }
  if (total == 0) return;
  warnings.push_back(
      {MW_WARNING_DIVERGENCES, "",
       concat("Trajectories diverged for ", share_of_draws(total, draws), ", in ",
              name_chains(chains, draws),
              ", so the estimates may be biased. Raise \"target_accept\" towards 1, or "
              "reparameterise: a hierarchical model often needs its non-centred form. Points "
              "where the callback rejected also count, so declare any bounds that it enforces.")});
}

void check_tree_depth(const Draws& draws, std::vector<Warning>& warnings) {
  const auto column = draws.columns->find("treedepth__");
  if (!column || draws.max_depth == 0) return;
  const auto saturated = static_cast<std::size_t>(std::ranges::count_if(
      draws.column(*column), [&](double depth) { return depth >= draws.max_depth; }));
  if (saturated == 0) return;
  warnings.push_back(
      {MW_WARNING_TREE_DEPTH, "",
       concat("Trajectories reached the depth limit of ", draws.max_depth, " for ",
              share_of_draws(saturated, draws),
              ", so the chains explore slowly. Raise \"max_depth\", lengthen \"warmup\", or "
              "reparameterise to weaken the correlations between parameters.")});
}

void check_ebfmi(const Draws& draws, std::vector<Warning>& warnings) {
  Offenders chains;
  for (std::size_t chain = 0; chain < draws.chains; ++chain) {
    if (const double value = ebfmi(draws, chain); value < kLowestEbfmi) chains.add(chain, -value);
  }
  if (chains.count == 0) return;
  warnings.push_back(
      {MW_WARNING_EBFMI, "",
       concat("E-BFMI is below ", kLowestEbfmi, " in ", name_chains(chains, draws), ", down to ",
              Rounded{-chains.severity},
              ": the energy changes too slowly for the tails to be explored. Reparameterise "
              "heavy tails and funnels, or lengthen \"warmup\".")});
}

void check_acceptance(const Draws& draws, std::vector<Warning>& warnings) {
  if (!draws.columns->find("accepted__")) return;
  Offenders too_low;
  Offenders too_high;
  for (std::size_t chain = 0; chain < draws.chains; ++chain) {
    const double rate = acceptance_rate(draws, chain);
    if (rate < kLowestAcceptance) too_low.add(chain, -rate);
    if (rate > kHighestAcceptance && draws.expects_rejections) too_high.add(chain, rate);
  }
  const auto warn = [&](const Offenders& chains, std::string_view advice) {
    warnings.push_back(
        {MW_WARNING_ACCEPTANCE, "",
         concat("Metropolis accepted ", Rounded{100 * acceptance_rate(draws, chains.worst)},
                "% of its proposals in ", name_chains(chains, draws), ". ", advice)});
  };
  if (too_low.count > 0) {
    warn(too_low,
         "The steps are too large: lower \"proposal_scales\", or leave them unset and lengthen "
         "\"warmup\" so that they are learned.");
  } else if (too_high.count > 0) {
    warn(too_high,
         "Either the steps are too small (raise \"proposal_scales\", or leave them unset so that "
         "they are learned), or the posterior is improper and needs a prior.");
  }
}

}  // namespace

void check_sampler(const Draws& draws, std::vector<Warning>& warnings) {
  check_divergences(draws, warnings);
  check_tree_depth(draws, warnings);
  if (draws.count < kFewestDrawsForRates) return;
  check_ebfmi(draws, warnings);
  check_acceptance(draws, warnings);
}

}  // namespace mixwell
