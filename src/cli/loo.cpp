#include <algorithm>
#include <array>
#include <cstdio>
#include <span>

#include "cli/chain_files.h"
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/summary.h"

namespace mixwell::cli {
namespace {

// "fits/normal" for "fits/normal_1.csv".
std::string name_of(std::string file) {
  if (file.ends_with(".csv")) file.erase(file.rfind('.'));
  const std::size_t last = file.find_last_not_of("0123456789");
  return last != std::string::npos && last > 0 && file[last] == '_' ? file.substr(0, last) : file;
}

struct Fit {
  Fit(const std::vector<std::string>& files, const std::string& variable)
      : name(name_of(files.front())) {
    try {
      const Draws draws = read_chains(files);
      loo.reset(call(mw_loo_new, draws.get(), variable.c_str()));
      warnings = warnings_of(draws.get());
    } catch (const Failure& failure) {
      const bool mixed = name_of(files.back()) != name;
      throw Failure(name + ": " + failure.what() +
                    (mixed ? " To compare models, put --against before each other's files." : ""));
    }
    if (const char* warning = mw_loo_warning(loo.get())) warnings.emplace_back(warning);
  }

  double estimate(const char* figure) const { return call(mw_loo_estimate, loo.get(), figure); }
  std::span<const double> pointwise(const char* figure) const {
    return {call(mw_loo_pointwise, loo.get(), figure), mw_loo_size(loo.get())};
  }

  std::string name;
  Loo loo;
  std::vector<std::string> warnings;
  double elpd_diff = 0;
  double se_diff = 0;
};

// Leaves the best first.
void compare(std::vector<Fit>& fits) {
  std::vector<const mw_loo*> models(fits.size());
  std::ranges::transform(fits, models.begin(), [](const Fit& fit) { return fit.loo.get(); });
  std::vector<double> differences(fits.size());
  std::vector<double> errors(fits.size());
  call(mw_loo_compare, models.data(), models.size(), differences.data(), errors.data());
  for (std::size_t i = 0; i < fits.size(); ++i) {
    fits[i].elpd_diff = differences[i];
    fits[i].se_diff = errors[i];
  }
  std::ranges::stable_sort(fits, std::greater(), &Fit::elpd_diff);
}

void write_fit(Json& json, const Fit& fit) {
  json.StartObject();
  json.Key("name");
  json.String(fit.name.c_str());
  json.Key("elpd_diff");
  json.number(fit.elpd_diff);
  json.Key("se_diff");
  json.number_or_null(fit.se_diff);
  for (const char* figure :
       {"elpd_loo", "se_elpd_loo", "p_loo", "se_p_loo", "looic", "se_looic", "mcse_elpd_loo"}) {
    json.Key(figure);
    json.number_or_null(fit.estimate(figure));
  }
  json.Key("pointwise");
  json.StartObject();
  for (const char* figure : {"elpd_loo", "p_loo", "mcse_elpd_loo", "pareto_k", "n_eff"}) {
    json.Key(figure);
    json.StartArray();
    for (const double value : fit.pointwise(figure)) json.number_or_null(value);
    json.EndArray();
  }
  json.EndObject();
  json.Key("warnings");
  json.strings(fit.warnings);
  json.EndObject();
}

void print_json(const std::vector<Fit>& fits) {
  Json json;
  json.StartObject();
  json.Key("models");
  json.StartArray();
  for (const Fit& fit : fits) write_fit(json, fit);
  json.EndArray();
  json.EndObject();
  json.print_line();
}

std::string two_places(double value) {
  if (std::isnan(value)) return "-";
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), std::abs(value) < 1e12 ? "%.2f" : "%.6g", value);
  return text.data();
}

void print_table(const std::vector<Fit>& fits) {
  Rows rows = {{"", "elpd_loo", "se", "p_loo", "highest k", "elpd_diff", "se_diff"}};
  for (const Fit& fit : fits) {
    rows.push_back({fit.name});
    for (const double value :
         {fit.estimate("elpd_loo"), fit.estimate("se_elpd_loo"), fit.estimate("p_loo"),
          std::ranges::max(fit.pointwise("pareto_k")), fit.elpd_diff, fit.se_diff}) {
      rows.back().push_back(two_places(value));
    }
  }
  if (fits.size() == 1) {
    for (auto& row : rows) row.resize(row.size() - 2);
  }
  print("Leave-one-out over " + counted(mw_loo_size(fits.front().loo.get()), "observation") +
        (fits.size() > 1 ? ", with the best model first" : "") + ".\n\n" + aligned(rows));
  for (const Fit& fit : fits) {
    for (const std::string& warning : fit.warnings) print_warning(fit.name + ": " + warning);
  }
}

}  // namespace

int loo(const Request& request) {
  std::vector<Fit> fits;
  fits.emplace_back(request.files, request.log_likelihood);
  for (const auto& files : request.rivals) fits.emplace_back(files, request.log_likelihood);
  compare(fits);
  if (request.format == Format::kJson) {
    print_json(fits);
  } else {
    print_table(fits);
  }
  return 0;
}

}  // namespace mixwell::cli
