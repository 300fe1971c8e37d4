#include "api/draws.h"

#include "api/barrier.h"
#include "draws/join.h"
#include "draws/saved.h"
#include "draws/subset.h"

using namespace mixwell;
using namespace mixwell::api;

namespace {

// Makes new draws from those of a handle.
template <class Derive>
mw_draws* derived(const mw_draws* draws, mw_error** err, Derive derive) {
  return guarded(err, [&] { return new mw_draws(derive(required_draws(draws))); });
}

std::vector<const Draws*> required_parts(const mw_draws* const* parts, size_t count) {
  std::vector<const Draws*> contents;
  for (const mw_draws* part : required_pointers(parts, count, "parts")) {
    contents.push_back(&part->draws);
  }
  return contents;
}

}  // namespace

mw_draws* mw_draws_from_array(const double* values, size_t count, size_t chains,
                              const char* const* names, size_t columns, mw_error** err) {
  return guarded(err, [&] {
    const auto array = required_array(values, value_count(count, chains, columns), "values");
    const auto labels = required_pointers(names, columns, "names");
    return new mw_draws(draws_from_array(array, count, chains, {labels.begin(), labels.end()}));
  });
}

void mw_draws_free(mw_draws* draws) { delete draws; }

size_t mw_draws_count(const mw_draws* draws) { return draws ? draws->draws.count : 0; }

size_t mw_draws_chains(const mw_draws* draws) { return draws ? draws->draws.chains : 0; }

size_t mw_draws_columns(const mw_draws* draws) { return draws ? draws->draws.columns->size() : 0; }

const char* mw_draws_name(const mw_draws* draws, size_t column) {
  return column < mw_draws_columns(draws) ? draws->draws.columns->name(column).c_str() : nullptr;
}

const char* mw_draws_variable(const mw_draws* draws, size_t index) {
  if (draws == nullptr) return nullptr;
  const std::vector<ColumnRun>& variables = draws->draws.columns->variables();
  return index < variables.size() ? variables[index].name.c_str() : nullptr;
}

const size_t* mw_draws_sizes(const mw_draws* draws, const char* name, size_t* rank,
                             mw_error** err) {
  return guarded(err, [&] {
    static constexpr size_t kNoSizes = 0;  // NULL would read as a failure
    const Columns& columns = *required_draws(draws).columns;
    required(rank, "rank") = columns.run_of(required_text(name, "name")).sizes.size();
    return *rank > 0 ? columns.find_array(name)->sizes.data() : &kNoSizes;
  });
}

const double* mw_draws_values(const mw_draws* draws, const char* name, mw_error** err) {
  return guarded(err, [&] {
    static constexpr double kNoValues = 0;  // NULL would read as a failure
    const Draws& contents = required_draws(draws);
    const size_t column = name ? contents.columns->run_of(name).first : 0;
    return contents.values.empty() ? &kNoValues : contents.column(column).data();
  });
}

int32_t mw_draws_stop_reason(const mw_draws* draws) { return draws ? draws->draws.stop_reason : 0; }

mw_draws* mw_draws_warmup(const mw_draws* draws, size_t chain, mw_error** err) {
  return derived(draws, err, [&](const Draws& all) { return warmup_of(all, chain); });
}

mw_draws* mw_draws_join(const mw_draws* const* parts, size_t count, mw_error** err) {
  return guarded(err, [&] { return new mw_draws(join_portions(required_parts(parts, count))); });
}

mw_draws* mw_draws_join_chains(const mw_draws* const* parts, size_t count, mw_error** err) {
  return guarded(err, [&] { return new mw_draws(join_chains(required_parts(parts, count))); });
}

mw_draws* mw_draws_slice(const mw_draws* draws, size_t first, size_t end, size_t step,
                         mw_error** err) {
  return derived(draws, err, [&](const Draws& all) { return slice(all, first, end, step); });
}

mw_draws* mw_draws_select_chains(const mw_draws* draws, const size_t* chains, size_t count,
                                 mw_error** err) {
  return derived(draws, err, [&](const Draws& all) {
    return select_chains(all, required_array(chains, count, "chains"));
  });
}

mw_draws* mw_draws_select(const mw_draws* draws, const char* names, mw_error** err) {
  return derived(draws, err, [&](const Draws& all) {
    return select_columns(all, required_text(names, "names"));
  });
}

mw_bytes* mw_draws_save(const mw_draws* draws, mw_error** err) {
  return guarded(err, [&] { return new mw_bytes{save_draws(required_draws(draws))}; });
}

mw_draws* mw_draws_load(const uint8_t* data, size_t size, mw_error** err) {
  return guarded(err, [&] { return new mw_draws(load_draws(required_array(data, size, "data"))); });
}
