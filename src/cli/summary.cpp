#include "cli/summary.h"

#include <array>
#include <functional>

#include "cli/chain_files.h"
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/statistics.h"
#include "cli/terminal.h"

namespace mixwell::cli {
namespace {

// `describe` writes the members of a column's object.
void print_json(const mw_draws* draws, const Outcome& outcome,
                const std::function<void(Json&, std::size_t)>& describe) {
  Json json;
  json.StartObject();
  json.Key("variables");
  json.StartObject();
  for (const std::size_t column : reported_columns(draws)) {
    json.Key(mw_draws_name(draws, column));
    json.StartObject();
    describe(json, column);
    json.EndObject();
  }
  json.EndObject();
  json.Key("warnings");
  json.strings(warnings_of(draws));
  if (outcome.effort) {
    json.Key("gradients");
    json.Uint64(outcome.effort->gradients);
    json.Key("seconds");
    json.number(outcome.effort->seconds);
  }
  for (const auto& [key, fact] : outcome.facts) {
    json.Key(key);
    if (const double* number = std::get_if<double>(&fact)) {
      json.number_or_null(*number);
    } else {
      json.String(std::get<const char*>(fact));
    }
  }
  json.EndObject();
  json.print_line();
}

void print_text(const mw_draws* draws, const Outcome& outcome, const std::string& result,
                std::string_view table) {
  print(outcome.heading + result);
  if (const auto& effort = outcome.effort) {
    print(", from " + counted(effort->gradients, "evaluation") + " in " +
          rounded(effort->seconds, effort->seconds < 100 ? 2 : 6) + " s");
  }
  print(table.empty() ? ".\n" : ".\n\n");
  print(table);
  for (const std::string& warning : warnings_of(draws)) print_warning(warning);
}

// A sampler's own words would count the draws and the time of its last pull only.
std::string describe_stop(std::int32_t reason) {
  if (reason != MW_STOP_DRAW_LIMIT && reason != MW_STOP_TIME_LIMIT) {
    return "Sampling stopped early. Repeat its command with --resume to go on.";
  }
  return std::string("Sampling reached a limit before every ESS and R-hat was on target. Raise ") +
         (reason == MW_STOP_DRAW_LIMIT ? "--draws." : "--max-seconds.");
}

}  // namespace

std::string describe_run(const std::string& action, std::int64_t seed, const std::string& files) {
  return action + " with seed " + std::to_string(seed) + (files.empty() ? "" : " into " + files) +
         ".\n";
}

void print_summary(const mw_draws* draws, Format format, const Outcome& outcome) {
  if (format == Format::kJson) {
    constexpr std::array kStatistics = {"mean",     "median",    "sd",     "mad",
                                        "q5",       "q95",       "rhat",   "ess_bulk",
                                        "ess_tail", "mcse_mean", "mcse_sd"};
    const Statistics statistics(draws, kStatistics);
    print_json(draws, outcome, [&](Json& json, std::size_t column) {
      for (const char* name : kStatistics) {
        json.Key(name);
        json.number_or_null(statistics.of(column, name));
      }
    });
  } else if (format != Format::kNone) {
    const std::size_t count = mw_draws_count(draws);
    const std::uint32_t flags = format == Format::kFullTable ? MW_TABLE_ALL_ELEMENTS : 0;
    const Bytes table(count > 0 ? call(mw_draws_table, draws, flags) : nullptr);
    print_text(draws, outcome,
               counted(mw_draws_chains(draws), "chain") + " of " + counted(count, "draw"),
               view(table));
  }
}

void print_mode(const mw_draws* draws, Format format, const Outcome& outcome) {
  const double* mode = call(mw_draws_values, draws, nullptr);
  if (format == Format::kJson) {
    return print_json(draws, outcome, [&](Json& json, std::size_t column) {
      json.Key("mode");
      json.number_or_null(mode[column]);
    });
  }
  Rows rows = {{"", "mode"}};
  for (const std::size_t column : reported_columns(draws)) {
    rows.push_back({mw_draws_name(draws, column), rounded(mode[column], 7)});
  }
  print_text(draws, outcome, "The mode", aligned(rows));
}

std::vector<std::string> warnings_of(const mw_draws* draws) {
  std::vector<std::string> warnings(mw_draws_warning_count(draws));
  for (std::size_t i = 0; i < warnings.size(); ++i) {
    warnings[i] = mw_draws_warning_code(draws, i) == MW_WARNING_STOPPED
                      ? describe_stop(mw_draws_stop_reason(draws))
                      : with_flags(mw_draws_warning(draws, i));
  }
  return warnings;
}

void print_warning(const std::string& warning) {
  print("\n" + wrapped(warning, "  ", "Warning: "));
}

int summary(const Request& request) {
  print_summary(read_chains(request.files).get(), request.format, {});
  return 0;
}

}  // namespace mixwell::cli
