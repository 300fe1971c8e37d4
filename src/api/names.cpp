// The names of the header's codes.
#include <cstddef>
#include <initializer_list>

#include "draws/table.h"
#include "mixwell.h"

namespace {

const char* name_of(int32_t code, int32_t first, std::initializer_list<const char*> names) {
  const bool known = code >= first && static_cast<size_t>(code - first) < names.size();
  return known ? names.begin()[code - first] : nullptr;
}

}  // namespace

const char* mw_error_name(int32_t code) {
  return name_of(code, MW_ERROR_ARGUMENT,
                 {"argument", "declaration", "option", "data", "start", "density", "improper",
                  "bytes", "state", "memory", "system", "program", "file"});
}

const char* mw_stop_name(int32_t reason) {
  return name_of(reason, MW_STOP_DONE,
                 {"done", "cancelled", "aborted", "waiting", "draw_limit", "time_limit"});
}

const char* mw_warning_name(int32_t code) {
  return name_of(code, MW_WARNING_STOPPED,
                 {"stopped", "gradient", "nan", "warmup", "improper", "divergences", "tree_depth",
                  "ebfmi", "acceptance", "stuck", "not_finite", "rhat", "ess", "warmup_draws",
                  "unchecked", "bound", "pareto_k", "mode"});
}

const char* mw_statistic_name(size_t index) {
  return index < mixwell::kUsualStatistics.size() ? mixwell::kUsualStatistics[index] : nullptr;
}
