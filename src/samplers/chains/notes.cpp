#include "samplers/chains/notes.h"

#include <optional>
#include <string>

#include "draws/checks.h"
#include "draws/moments.h"
#include "samplers/blocks/sweep.h"
#include "support/text.h"

namespace mixwell {
namespace {

using Chains = std::span<const std::unique_ptr<Chain>>;

std::optional<Warning> wrong_gradient(const ParameterSpace& space, Chains chains) {
  for (const auto& chain : chains) {
    const std::optional<GradientMismatch>& mismatch = chain->gradient_mismatch();
    if (!mismatch) continue;
    return gradient_warning(space, *mismatch, concat("the start of chain ", chain->number()),
                            "Sampling will be slow and unreliable");
  }
  return std::nullopt;
}

std::optional<Warning> nan_densities(Chains chains) {
  std::uint64_t nans = 0;
  std::uint64_t evaluations = 0;
  std::string_view example;
  for (const auto& chain : chains) {
    nans += chain->tally().nan_draws;
    evaluations += chain->tally().evaluations - chain->tally().warmup_evaluations;
    if (example.empty()) example = chain->first_nan();
  }
  if (nans == 0) return std::nullopt;
  const double percent = 100 * static_cast<double>(nans) / static_cast<double>(evaluations);
  return Warning{MW_WARNING_NAN, "",
                 concat(Rounded{percent}, "% of the evaluations after warm-up (", nans, " of ",
                        evaluations, ") gave NaN and were rejected; for one, ", example,
                        ". The draws leave out such points. If that is meant, declare bounds or ",
                        "reject them; if not, mend the model.")};
}

std::optional<Warning> unsettled_warmup(const Settings& settings, Chains chains) {
  for (const auto& chain : chains) {
    if (!chain->warmed_up() || (chain->method().settled() && !chain->was_hurried())) continue;
    const std::string length = counted(chain->warmup_iterations(), "iteration");
    if (chain->was_hurried()) {
      return Warning{
          MW_WARNING_WARMUP, "",
          concat(
              "The time limit cut short the start or warm-up of chain ", chain->number(), ", to ",
              length,
              ". It may be badly tuned, or not yet have reached the posterior. Allow more time.")};
    }
    return Warning{
        MW_WARNING_WARMUP, "",
        settings.warmup
            ? concat("A warm-up of ", length, " is too short to tune chain ", chain->number(),
                     ". Leave out \"warmup\" to let it run until it has settled, or raise it.")
            : concat("Warm-up of chain ", chain->number(), " had not settled after ", length,
                     ". The posterior may be improper, unidentified or very hard: use stronger ",
                     "priors, reparameterise, or set a longer \"warmup\".")};
  }
  return std::nullopt;
}

std::optional<Warning> draws_at_the_edge(const ParameterSpace& space, Chains chains) {
  for (const auto& chain : chains) {
    const std::optional<std::uint64_t> coordinate = chain->runaway().at_the_edge();
    if (!coordinate) continue;
    const std::string name = space.coordinate_name(*coordinate);
    return Warning{MW_WARNING_IMPROPER, name,
                   concat("In chain ", chain->number(), ", ", name,
                          " came so near its bound, or grew so large, that doubles ",
                          "cannot hold the values beyond, and the draws leave those out. The "
                          "posterior may be improper. Give it a prior ",
                          "that keeps it away from there, or sample it on a log or logit scale.")};
  }
  return std::nullopt;
}

// A sweep's accept_stat__ is a mean over its blocks, which hides one that fails.
std::optional<Warning> refused_block(const Settings& settings, Chains chains) {
  constexpr double kFewestProposals = 200;
  if (!settings.sweeps()) return std::nullopt;
  for (const auto& chain : chains) {
    for (std::size_t i = 0; i < settings.blocks->size(); ++i) {
      const MoveWatch::Series& rate = watch_of(chain->method()).acceptance(i);
      if (rate.count < kFewestProposals || rate.mean >= kLowestAcceptance) continue;
      const Block& block = (*settings.blocks)[i];
      return Warning{
          MW_WARNING_ACCEPTANCE, "",
          concat("The block \"", block.names, "\" accepted ", Rounded{100 * rate.mean},
                 "% of its proposals in chain ", chain->number(), ". ",
                 block.algorithm == Algorithm::kUserProposal
                     ? "Propose nearer values, inside the bounds, and check the log ratio."
                     : "Lengthen \"warmup\", or give that block to slice.")};
    }
  }
  return std::nullopt;
}

std::optional<Warning> doubtful_integer(const ParameterSpace& space, const Settings& settings,
                                        Chains chains, const Draws& draws) {
  if (!settings.sweeps() || draws.count == 0) return std::nullopt;
  for (const auto& chain : chains) {
    for (const std::uint64_t coordinate : watch_of(chain->method()).doubtful()) {
      const auto column = draws.columns->find(space.coordinate_name(coordinate));
      if (column && draws.columns->is_integer_parameter(*column) &&
          !draws.columns->is_constant(*column) && all_equal(draws.column(*column))) {
        return resting_integer_warning(draws, *column);
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Warning> sampler_notes(const ParameterSpace& space, const Settings& settings,
                                   Chains chains, const Draws& draws) {
  std::vector<Warning> notes;
  for (const auto& note :
       {wrong_gradient(space, chains), nan_densities(chains), unsettled_warmup(settings, chains),
        draws_at_the_edge(space, chains), refused_block(settings, chains),
        doubtful_integer(space, settings, chains, draws)}) {
    if (note) notes.push_back(*note);
  }
  return notes;
}

}  // namespace mixwell
