#include "cli/summary.h"

#include <array>
#include <vector>

#include "cli/commands.h"
#include "cli/json.h"
#include "cli/statistics.h"
#include "cli/terminal.h"

namespace mixwell::cli {
namespace {

std::vector<std::string> warnings_of(const mw_draws* draws) {
  std::vector<std::string> warnings;
  for (std::size_t i = 0; i < mw_draws_warning_count(draws); ++i) {
    // A sampler's own words would count the draws of its last portion only.
    warnings.push_back(mw_draws_warning_code(draws, i) == MW_WARNING_STOPPED
                           ? "Sampling stopped early. Repeat its command with --resume to go on."
                           : with_flags(mw_draws_warning(draws, i)));
  }
  return warnings;
}

void write_variables(Json& json, const mw_draws* draws) {
  constexpr std::array kStatistics = {"mean", "median",   "sd",       "mad",       "q5",     "q95",
                                      "rhat", "ess_bulk", "ess_tail", "mcse_mean", "mcse_sd"};
  const Statistics statistics(draws, kStatistics);
  json.StartObject();
  for (const std::size_t column : reported_columns(draws)) {
    json.Key(mw_draws_name(draws, column));
    json.StartObject();
    for (const char* name : kStatistics) {
      json.Key(name);
      if (const double value = statistics.of(column, name); std::isnan(value)) {
        json.Null();
      } else {
        json.number(value);
      }
    }
    json.EndObject();
  }
  json.EndObject();
}

void print_json(const mw_draws* draws, std::optional<Effort> effort) {
  Json json;
  json.StartObject();
  json.Key("variables");
  write_variables(json, draws);
  json.Key("warnings");
  json.StartArray();
  for (const std::string& warning : warnings_of(draws)) json.String(warning.c_str());
  json.EndArray();
  if (effort) {
    json.Key("gradients");
    json.Uint64(effort->gradients);
    json.Key("seconds");
    json.number(effort->seconds);
  }
  json.EndObject();
  json.print_line();
}

}  // namespace

void print_summary(const mw_draws* draws, Report report, std::optional<Effort> effort) {
  if (report == Report::kJson) return print_json(draws, effort);
  print(counted(mw_draws_chains(draws), "chain") + " of " + counted(mw_draws_count(draws), "draw"));
  if (effort) {
    print(", from " + counted(effort->gradients, "evaluation") + " in " +
          rounded(effort->seconds, effort->seconds < 100 ? 2 : 6) + " s");
  }
  print(".\n");
  if (mw_draws_count(draws) > 0) {
    print("\n");
    const Bytes table(
        call(mw_draws_table, draws, report == Report::kFullTable ? MW_TABLE_ALL_ELEMENTS : 0));
    print(view(table));
  }
  for (const std::string& warning : warnings_of(draws)) {
    print("\n");
    print(wrapped(warning, "  ", "Warning: "));
  }
}

int summary(const Request& request) {
  std::vector<const char*> paths;
  paths.reserve(request.files.size());
  for (const std::string& file : request.files) paths.push_back(file.c_str());
  const Draws draws(call(mw_draws_from_csv_files, paths.data(), paths.size()));
  print_summary(draws.get(), request.report, std::nullopt);
  return 0;
}

}  // namespace mixwell::cli
