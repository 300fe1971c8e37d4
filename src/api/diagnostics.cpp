#include "api/barrier.h"
#include "api/draws.h"
#include "draws/autocovariance.h"
#include "draws/chain_diagnostics.h"
#include "draws/checks.h"
#include "draws/summary.h"
#include "draws/table.h"

using namespace mixwell;
using namespace mixwell::api;

namespace {

size_t required_column(const mw_draws* draws, const char* name) {
  const Columns& columns = *required_draws(draws).columns;
  return columns.index_of(required_text(name, "name"));
}

Statistics statistics_of(const mw_draws* draws, const char* name) {
  const size_t column = required_column(draws, name);
  Statistics statistics(draws->draws);
  statistics.turn_to(column);
  return statistics;
}

struct WarningView {
  int32_t code = 0;
  const char* variable = nullptr;
  const char* message = nullptr;
};

WarningView warning_at(const mw_draws* draws, size_t index) {
  if (index >= mw_draws_warning_count(draws)) return {};
  const auto& warnings = draws->warnings();
  if (!warnings) {
    return {MW_WARNING_UNCHECKED, "",
            "Memory ran out while checking these draws, so they may not have converged. Free some "
            "memory, then check a selection or a slice of them."};
  }
  const Warning& warning = (*warnings)[index];
  return {warning.code, warning.variable.c_str(), warning.message.c_str()};
}

}  // namespace

const std::optional<std::vector<Warning>>& mw_draws::warnings() const noexcept {
  std::call_once(checked_, [&] { guarded(nullptr, [&] { warnings_ = find_warnings(draws); }); });
  return warnings_;
}

double mw_draws_statistic(const mw_draws* draws, const char* name, const char* statistic,
                          mw_error** err) {
  return guarded(err, [&] {
    Statistics statistics = statistics_of(draws, name);
    return statistic_named(required_text(statistic, "statistic"))(statistics);
  });
}

void mw_draws_summary(const mw_draws* draws, const char* const* statistics, size_t count,
                      double* out, mw_error** err) {
  guarded(err, [&] {
    const Draws& contents = required_draws(draws);
    std::vector<Statistic> wanted;
    for (const char* name : required_pointers(statistics, count, "statistics")) {
      wanted.push_back(statistic_named(name));
    }
    summarise(contents, wanted, required_array(out, count * contents.columns->size(), "out"));
  });
}

mw_bytes* mw_draws_table(const mw_draws* draws, uint32_t flags, mw_error** err) {
  return guarded(err, [&] {
    if ((flags & ~MW_TABLE_ALL_ELEMENTS) != 0)
      fail(MW_ERROR_ARGUMENT, "The flags ", flags, " are unknown.");
    const std::string text = table_of(required_draws(draws), flags == MW_TABLE_ALL_ELEMENTS);
    return new mw_bytes{{text.begin(), text.end()}};
  });
}

const char* mw_draws_undefined_reason(const mw_draws* draws, const char* name, mw_error** err) {
  return guarded(err, [&] { return statistics_of(draws, name).undefined_reason(); });
}

void mw_draws_autocorrelation(const mw_draws* draws, const char* name, double* out, size_t count,
                              mw_error** err) {
  guarded(err, [&] {
    const size_t column = required_column(draws, name);
    autocorrelation(draws->draws.column(column), draws->draws.count,
                    required_array(out, count, "out"));
  });
}

double mw_draws_diagnostic(const mw_draws* draws, size_t chain, const char* diagnostic,
                           mw_error** err) {
  return guarded(err, [&] {
    const Draws& contents = required_draws(draws);
    return chain_diagnostic(contents, chain, required_text(diagnostic, "diagnostic"));
  });
}

size_t mw_draws_warning_count(const mw_draws* draws) {
  if (draws == nullptr) return 0;
  const auto& warnings = draws->warnings();
  return warnings ? warnings->size() : 1;
}

const char* mw_draws_warning(const mw_draws* draws, size_t index) {
  return warning_at(draws, index).message;
}

int32_t mw_draws_warning_code(const mw_draws* draws, size_t index) {
  return warning_at(draws, index).code;
}

const char* mw_draws_warning_variable(const mw_draws* draws, size_t index) {
  return warning_at(draws, index).variable;
}
