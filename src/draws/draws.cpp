#include "draws/draws.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/error.h"

namespace mixwell {

void Draws::require_chain(std::size_t chain) const {
  if (chain >= chains) {
    fail(MW_ERROR_ARGUMENT, "There is no chain with index ", chain, ": these draws have ",
         counted(chains, "chain"), ", and indices count from 0.");
  }
}

std::size_t value_count(std::size_t count, std::size_t chains, std::size_t columns) {
  // A zero counts as one, so that it cannot hide a size that is absurd by itself.
  std::size_t room = std::vector<double>().max_size();
  for (const std::size_t factor : {count, chains, columns})
    room /= std::max<std::size_t>(factor, 1);
  if (room == 0) {
    fail(MW_ERROR_ARGUMENT, "An array of ", counted(count, "draw"), " x ", counted(chains, "chain"),
         " x ", counted(columns, "column"), " is too large for any memory.");
  }
  return count * chains * columns;
}

Draws draws_from_array(std::span<const double> values, std::size_t count, std::size_t chains,
                       std::vector<std::string> names) {
  if (chains == 0) fail(MW_ERROR_ARGUMENT, "Draws need at least one chain.");
  if (names.empty()) fail(MW_ERROR_ARGUMENT, "Draws need at least one column.");
  Draws draws;
  draws.columns = std::make_shared<const Columns>(std::move(names));
  draws.count = count;
  draws.chains = chains;
  draws.values.assign(values.begin(), values.end());
  draws.chain_numbers.resize(chains);
  std::iota(draws.chain_numbers.begin(), draws.chain_numbers.end(), 1);
  return draws;
}

}  // namespace mixwell
