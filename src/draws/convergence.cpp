#include "draws/convergence.h"

#include "draws/moments.h"

namespace mixwell {

std::vector<std::size_t> columns_to_check(const Columns& columns) {
  std::vector<std::size_t> checked = columns.reported();
  std::erase_if(checked, [&](std::size_t column) { return columns.is_constant(column); });
  return checked;
}

Convergence convergence_of(const Draws& draws, std::size_t column, Statistics& statistics) {
  if (all_equal(draws.column(column))) return {};
  statistics.turn_to(column);
  // Ties leave parts of these undefined for a discrete column, so each part counts by itself.
  Convergence figures{.rhat = std::fmax(statistics.rhat_bulk(), statistics.rhat_folded()),
                      .bulk = statistics.ess_bulk(),
                      .tail = std::fmin(statistics.ess_quantile(Statistics::kLowerTail),
                                        statistics.ess_quantile(Statistics::kUpperTail))};
  if (std::isnan(figures.bulk) && draws.columns->is_real_parameter(column)) figures.bulk = 0;
  return figures;
}

}  // namespace mixwell
