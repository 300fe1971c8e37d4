#include "draws/checks.h"

#include <algorithm>

#include "support/text.h"

namespace mixwell {

std::vector<Warning> find_warnings(const Draws& draws) {
  std::vector<Warning> warnings = draws.notes;
  // stuck_warning repeats such a note if it still holds.
  std::erase_if(warnings, [](const Warning& note) { return note.code == MW_WARNING_STUCK; });
  // Warm-up is expected to diverge and drift, so the checks' advice would mislead.
  const bool is_warmup = std::ranges::count(warnings, MW_WARNING_WARMUP_DRAWS, &Warning::code) > 0;
  if (!is_warmup && !draws.warmup_report) {
    check_sampler(draws, warnings);
    check_convergence(draws, warnings);
    check_bounds(draws, warnings);
  }
  std::ranges::stable_sort(warnings, {}, &Warning::code);
  // Both the sampler and the check may have found a bound. The check, which is last, has seen more.
  const auto bounds = std::ranges::equal_range(warnings, MW_WARNING_BOUND, {}, &Warning::code);
  if (!bounds.empty()) warnings.erase(bounds.begin(), bounds.end() - 1);
  return warnings;
}

void Offenders::add(std::size_t index, double how_bad) {
  if (count++ > 0 && how_bad <= severity) return;
  worst = index;
  severity = how_bad;
}

std::string Offenders::others(std::string_view noun) const {
  return count < 2 ? "" : concat(" (and ", counted(count - 1, concat("other ", noun)), ")");
}

std::string name_chains(const Offenders& chains, const Draws& draws) {
  return concat("chain ", draws.chain_numbers[chains.worst], chains.others("chain"));
}

std::string share_of_draws(std::size_t part, const Draws& draws) {
  const std::size_t total = draws.count * draws.chains;
  const double percent = 100 * static_cast<double>(part) / static_cast<double>(total);
  return concat(part, " of ", counted(total, "draw"), " (", Rounded{percent}, "%)");
}

}  // namespace mixwell
