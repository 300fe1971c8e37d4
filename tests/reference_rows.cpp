#include "reference_rows.h"

#include <fstream>
#include <nlohmann/json.hpp>

namespace {

double number(const nlohmann::json& entry) {
  return entry.is_string() ? std::stod(entry.get<std::string>()) : entry.get<double>();
}

}  // namespace

std::vector<ReferenceRow> reference_rows(const std::string& function) {
  std::vector<ReferenceRow> rows;
  for (const char* path : {TESTS_DIR "/distributions/reference.json",
                           TESTS_DIR "/../../shared/cases/densities.json"}) {
    std::ifstream file(path);
    if (!file) continue;
    for (const nlohmann::json& entry : nlohmann::json::parse(file)) {
      const std::string name = entry["function"];
      if (name != function && name != function + "_lpdf" && name != function + "_lpmf") continue;
      ReferenceRow row = {entry.dump(), {}, number(entry["value"]), {}};
      for (const auto& argument : entry["args"]) row.args.push_back(number(argument));
      for (const auto& partial : entry["partials"]) {
        row.partials.push_back(partial.is_null() ? std::nullopt : std::optional(number(partial)));
      }
      rows.push_back(row);
    }
  }
  return rows;
}
