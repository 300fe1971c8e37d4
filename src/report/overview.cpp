#include "report/overview.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "draws/convergence.h"
#include "draws/summary.h"
#include "report/page.h"

namespace mixwell::report {
namespace {

bool varies(std::span<const double> values) {
  double first = kUndefined;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    if (std::isnan(first)) first = value;
    if (value != first) return true;
  }
  return false;
}

Row row_of(const Draws& draws, Statistics& statistics, std::size_t column) {
  Row row{.column = column, .varies = varies(draws.column(column))};
  statistics.turn_to(column);
  for (std::size_t i = 0; i < row.figures.size(); ++i) {
    row.figures[i] = statistic_named(kUsualStatistics[i])(statistics);
  }
  return row;
}

constexpr double kNamedInWarning = -3;

// Below 0 for trouble: named in a warning, then not finite, then by R-hat. The rest go by ESS.
double health(const Row& row, const Overview& overview) {
  for (const Warning& warning : overview.warnings) {
    if (warning.variable == overview.draws.columns->name(row.column)) return kNamedInWarning;
  }
  if (!std::isfinite(row["mean"])) return -2;
  if (!is_markov(overview.draws)) return static_cast<double>(row.column);
  if (overview.is_poor(row, "rhat")) return 1 / row["rhat"] - 1;
  return std::fmin(std::fmin(row["ess_bulk"], row["ess_tail"]), INFINITY);
}

bool is_in_trouble(const Row& row, const Overview& overview) {
  return health(row, overview) < 0 || overview.is_poor(row, "ess_bulk") ||
         overview.is_poor(row, "ess_tail");
}

// Lowest first. Parameters lead both those in trouble and the rest, or a long derived array would
// crowd them out.
auto precedence(const Row& row, const Overview& overview) {
  const double figure = health(row, overview);
  return std::tuple(figure != kNamedInWarning, !is_in_trouble(row, overview),
                    !overview.draws.columns->is_parameter(row.column), figure, row.column);
}

}  // namespace

double Row::operator[](std::string_view statistic) const {
  return figures[std::ranges::find(kUsualStatistics, statistic) - kUsualStatistics.begin()];
}

std::string Row::text(std::string_view statistic) const {
  return format_statistic(statistic, (*this)[statistic], (*this)["sd"],
                          (*this)["q95"] - (*this)["q5"]);
}

Overview::Overview(const Draws& all_draws, std::span<const Warning> all_warnings,
                   std::span<const std::size_t> chosen_columns, const ColumnRun& predictive_run)
    : draws(all_draws),
      warnings(all_warnings),
      predictive(predictive_run),
      named(chosen_columns.size()) {
  Statistics statistics(draws);
  for (const std::size_t column : chosen_columns.first(std::min(named, kMostChosen))) {
    pictured.push_back(row_of(draws, statistics, column));
  }
  chosen = pictured.size();

  std::vector<std::size_t> others;
  for (const std::size_t column : draws.columns->reported()) {
    const Row& row = rows.emplace_back(is_chosen(column) ? pictured[place_of(column)]
                                                         : row_of(draws, statistics, column));
    has_parameters_ = has_parameters_ || draws.columns->is_parameter(column);
    const double figure = health(row, *this);
    if (is_chosen(column) || (figure >= 0 && (is_predictive(column) || !row.varies))) continue;
    others.push_back(rows.size() - 1);
  }

  is_complete = others.size() <= std::max(kWorst, kFew - std::min(chosen, kFew));
  if (is_complete) {
    for (const std::size_t row : others) pictured.push_back(rows[row]);
    // Readers look for their own variables before lp__.
    if (!others.empty() && draws.columns->is_internal(pictured[chosen].column)) {
      pictured.push_back(rows[others[0]]);
      pictured.erase(pictured.begin() + static_cast<std::ptrdiff_t>(chosen));
    }
  } else {
    std::ranges::partial_sort(others, others.begin() + kWorst, {},
                              [&](std::size_t row) { return precedence(rows[row], *this); });
    for (std::size_t i = 0; i < kWorst; ++i) pictured.push_back(rows[others[i]]);
  }

  if (const auto column = draws.columns->find("divergent__")) {
    const auto flags = draws.column(*column);
    for (std::size_t i = 0; i < flags.size(); ++i) {
      if (flags[i] > 0) divergent.push_back(i);
    }
  }
}

bool Overview::shows(std::string_view statistic) const {
  if (!has_pictures(draws)) return statistic == "mean";
  return is_markov(draws) || !(statistic == "rhat" || statistic.starts_with("ess"));
}

bool Overview::is_poor(const Row& row, std::string_view statistic) const {
  const auto warns = [&](std::int32_t code) {
    return std::ranges::count(warnings, code, &Warning::code) > 0;
  };
  if (statistic == "rhat") return row[statistic] > kHighestRhat && warns(MW_WARNING_RHAT);
  return statistic.starts_with("ess") &&
         row[statistic] < static_cast<double>(lowest_ess(draws.chains)) && warns(MW_WARNING_ESS);
}

bool Overview::is_minor(const Row& row) const {
  return has_parameters_ && !draws.columns->is_parameter(row.column) && !is_chosen(row.column) &&
         !is_in_trouble(row, *this);
}

std::size_t Overview::place_of(std::size_t column) const {
  return std::ranges::find(pictured, column, &Row::column) - pictured.begin();
}

std::string Overview::name(std::size_t column) const {
  constexpr std::size_t kLongestName = 60;
  return shortened(draws.columns->name(column), kLongestName);
}

}  // namespace mixwell::report
