#include "reference_rows.h"

#include <fstream>
#include <nlohmann/json.hpp>

namespace {

double number(const nlohmann::json& entry) {
  return entry.is_string() ? std::stod(entry.get<std::string>()) : entry.get<double>();
}

nlohmann::json all_entries() {
  nlohmann::json entries = nlohmann::json::array();
  for (const char* path :
       {TESTS_DIR "/distributions/reference.json", TESTS_DIR "/math/reference.json",
        TESTS_DIR "/../../shared/cases/densities.json"}) {
    std::ifstream file(path);
    if (!file) continue;
    for (const nlohmann::json& entry : nlohmann::json::parse(file)) entries.push_back(entry);
  }
  return entries;
}

}  // namespace

std::vector<ReferenceRow> rows_named(const std::string& function) {
  static const nlohmann::json entries = all_entries();
  std::vector<ReferenceRow> rows;
  for (const nlohmann::json& entry : entries) {
    if (entry["function"] != function) continue;
    ReferenceRow row = {entry.dump(), {}, number(entry["value"]), {}};
    for (const auto& argument : entry["args"]) row.args.push_back(number(argument));
    for (const auto& partial : entry["partials"]) {
      row.partials.push_back(partial.is_null() ? std::nullopt : std::optional(number(partial)));
    }
    rows.push_back(row);
  }
  return rows;
}

std::vector<ReferenceRow> reference_rows(const std::string& function) {
  for (const char* suffix : {"_lpdf", "_lpmf"}) {
    if (auto rows = rows_named(function + suffix); !rows.empty()) return rows;
  }
  return rows_named(function);
}
