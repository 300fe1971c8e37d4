#include "draws/summary.h"

#include <charconv>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "support/error.h"

namespace mixwell {
namespace {

constexpr std::pair<std::string_view, double (Statistics::*)()> kPlain[] = {
    {"mean", &Statistics::mean},
    {"median", &Statistics::median},
    {"sd", &Statistics::sd},
    {"mad", &Statistics::mad},
    {"rhat", &Statistics::rhat},
    {"ess_bulk", &Statistics::ess_bulk},
    {"ess_tail", &Statistics::ess_tail},
    {"ess_mean", &Statistics::ess_mean},
    {"ess_sd", &Statistics::ess_sd},
    {"mcse_mean", &Statistics::mcse_mean},
    {"mcse_sd", &Statistics::mcse_sd},
};

// A percentage follows each of these.
constexpr std::pair<std::string_view, double (Statistics::*)(double)> kOfQuantile[] = {
    {"q", &Statistics::quantile},
    {"ess_q", &Statistics::ess_quantile},
    {"mcse_q", &Statistics::mcse_quantile},
};

std::optional<double> read_number(std::string_view text) {
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return number;
}

}  // namespace

Statistic statistic_named(std::string_view name) {
  std::vector<std::string_view> candidates;
  for (const auto& [key, compute] : kPlain) {
    if (name == key) return compute;
    candidates.push_back(key);
  }
  for (const auto& [prefix, compute] : kOfQuantile) {
    if (!name.starts_with(prefix)) continue;
    const auto percent = read_number(name.substr(prefix.size()));
    if (!percent) continue;
    if (std::isnan(*percent) || *percent < 0 || *percent > 100) {
      fail(MW_ERROR_ARGUMENT, "The percentage in \"", name, "\" must be from 0 to 100.");
    }
    return [compute = compute, probability = *percent / 100](Statistics& statistics) {
      return (statistics.*compute)(probability);
    };
  }
  candidates.insert(candidates.end(), {"q5", "ess_q5", "mcse_q5"});
  fail(MW_ERROR_ARGUMENT, "There is no statistic named \"", name, "\".",
       suggestion(name, candidates));
}

void summarise(const Draws& draws, std::span<const Statistic> wanted, std::span<double> out) {
  const std::size_t columns = draws.columns->size();
  Statistics statistics(draws);
  for (std::size_t column = 0; column < columns; ++column) {
    statistics.turn_to(column);
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      out[i * columns + column] = wanted[i](statistics);
    }
  }
}

}  // namespace mixwell
