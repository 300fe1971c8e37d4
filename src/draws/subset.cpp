#include "draws/subset.h"

#include <algorithm>
#include <utility>

#include "support/error.h"

namespace mixwell {
namespace {

Draws without_values(const Draws& draws) {
  return {.columns = draws.columns,
          .count = draws.count,
          .chains = draws.chains,
          .values = {},
          .chain_numbers = draws.chain_numbers,
          .warmup = {},
          .notes = draws.notes,
          .stop_reason = draws.stop_reason,
          .max_depth = draws.max_depth,
          .expects_rejections = draws.expects_rejections,
          .warmup_report = draws.warmup_report,
          .approximations = draws.approximations};
}

template <class Item>
std::vector<Item> pick(const std::vector<Item>& items, std::span<const std::size_t> indices) {
  std::vector<Item> picked;
  picked.reserve(indices.size());
  for (const std::size_t index : indices) picked.push_back(items[index]);
  return picked;
}

// As under the sampler's own thinning, a skipped divergence marks the next draw that is kept. Those
// after the last mark the last.
void carry_divergences(std::span<const double> all, std::size_t step, std::span<double> kept) {
  for (std::size_t i = 1; i < all.size(); ++i) {
    if (all[i] > 0) kept[std::min((i - 1) / step + 1, kept.size() - 1)] = all[i];
  }
}

std::vector<std::size_t> columns_to_keep(const Columns& columns, std::string_view list) {
  std::vector<bool> named(columns.size());
  for (const std::size_t column : match_names(columns.names(), list, MW_ERROR_ARGUMENT)) {
    named[column] = true;
  }
  std::vector<std::size_t> kept;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (named[column] || columns.is_internal(column)) kept.push_back(column);
  }
  if (kept.empty()) fail(MW_ERROR_ARGUMENT, "The selection is empty. Name at least one variable.");
  return kept;
}

}  // namespace

Draws slice(const Draws& draws, std::size_t first, std::size_t end, std::size_t step) {
  if (step == 0) fail(MW_ERROR_ARGUMENT, "The step of a slice must be at least 1.");
  if (first > end || end > draws.count) {
    fail(MW_ERROR_ARGUMENT, "A slice needs first <= end <= ", draws.count,
         ", the length of the chains, but first is ", first, " and end is ", end, ".");
  }
  Draws sliced = without_values(draws);
  sliced.count = first == end ? 0 : (end - first - 1) / step + 1;
  // Only a slice from the start has the warm-up, so that joining slices does not repeat it.
  if (first == 0) sliced.warmup = draws.warmup;
  sliced.warmup.resize(draws.warmup.size());

  const auto divergent = draws.columns->find("divergent__");
  sliced.values.reserve(sliced.count * draws.chains * draws.columns->size());
  for (std::size_t column = 0; column < draws.columns->size(); ++column) {
    for (std::size_t chain = 0; chain < draws.chains; ++chain) {
      const auto range = draws.series(column, chain).subspan(first, end - first);
      for (std::size_t i = 0; i < sliced.count; ++i) sliced.values.push_back(range[i * step]);
      if (column == divergent) {
        carry_divergences(range, step, std::span(sliced.values).last(sliced.count));
      }
    }
  }
  return sliced;
}

Draws select_chains(const Draws& draws, std::span<const std::size_t> chains) {
  if (chains.empty() || chains.size() > draws.chains) {
    fail(MW_ERROR_ARGUMENT, "Select from 1 to ", counted(draws.chains, "chain"), ", not ",
         chains.size(), ".");
  }
  std::vector<bool> chosen(draws.chains);
  for (const std::size_t chain : chains) {
    draws.require_chain(chain);
    if (chosen[chain]) {
      fail(MW_ERROR_ARGUMENT, "The chain with index ", chain,
           " is selected twice, which would make the diagnostics look better than they are.");
    }
    chosen[chain] = true;
  }

  Draws selected = without_values(draws);
  selected.chains = chains.size();
  selected.chain_numbers = pick(draws.chain_numbers, chains);
  if (!draws.warmup.empty()) selected.warmup = pick(draws.warmup, chains);
  if (!draws.approximations.empty()) selected.approximations = pick(draws.approximations, chains);
  selected.values.reserve(draws.count * chains.size() * draws.columns->size());
  for (std::size_t column = 0; column < draws.columns->size(); ++column) {
    for (const std::size_t chain : chains) {
      const auto series = draws.series(column, chain);
      selected.values.insert(selected.values.end(), series.begin(), series.end());
    }
  }
  return selected;
}

Draws select_columns(const Draws& draws, std::string_view list) {
  const Columns& columns = *draws.columns;
  const std::vector<std::size_t> kept = columns_to_keep(columns, list);
  Draws selected = without_values(draws);
  selected.columns =
      std::make_shared<const Columns>(pick(columns.names(), kept), pick(columns.traits(), kept));
  selected.values.reserve(draws.count * draws.chains * kept.size());
  for (const std::size_t column : kept) {
    const auto values = draws.column(column);
    selected.values.insert(selected.values.end(), values.begin(), values.end());
  }
  for (const std::vector<double>& rows : draws.warmup) {
    std::vector<double>& narrowed = selected.warmup.emplace_back();
    for (std::size_t row = 0; row < rows.size(); row += columns.size()) {
      for (const std::size_t column : kept) narrowed.push_back(rows[row + column]);
    }
  }
  return selected;
}

Draws warmup_of(const Draws& draws, std::size_t chain) {
  draws.require_chain(chain);
  if (draws.warmup.empty()) {
    fail(MW_ERROR_ARGUMENT,
         "These draws have no warm-up. Set the option \"keep_warmup\" to keep it.");
  }
  const std::vector<double>& rows = draws.warmup[chain];
  const std::size_t width = draws.columns->size();

  Draws warmup = without_values(draws);
  warmup.count = rows.size() / width;
  warmup.chains = 1;
  warmup.chain_numbers = {draws.chain_numbers[chain]};
  warmup.values.resize(rows.size());
  for (std::size_t row = 0; row < warmup.count; ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      warmup.values[column * warmup.count + row] = rows[row * width + column];
    }
  }
  warmup.notes.push_back({MW_WARNING_WARMUP_DRAWS, "",
                          "These are warm-up draws, made while the sampler was still adapting. "
                          "Use them to study warm-up, and the pulled draws for estimates."});
  return warmup;
}

}  // namespace mixwell
