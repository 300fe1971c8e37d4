#include "draws/table.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <map>
#include <span>

#include "draws/summary.h"
#include "support/text.h"

namespace mixwell {
namespace {

constexpr std::size_t kElementsShown = 10;

// The name, the statistics and the histogram; or else a remark alone.
using Row = std::vector<std::string>;

std::string with_decimals(double value, int decimals) {
  std::array<char, 64> text{};
  const std::string_view digits(text.data(),
                                std::to_chars(text.data(), text.data() + text.size(), value,
                                              std::chars_format::fixed, decimals)
                                    .ptr);
  const bool is_zero = digits.find_first_not_of("-0.") == std::string_view::npos;
  return std::string(digits.substr(is_zero && digits.starts_with('-') ? 1 : 0));
}

// Down to the digit that is a hundredth of the sd, beyond which a run's estimates are noise.
std::string estimate(double value, double sd) {
  if (sd == 0 || !std::isfinite(sd) || !std::isfinite(value)) return concat(Rounded{value, 6});
  const int last_digit = static_cast<int>(std::floor(std::log10(sd))) - 2;
  if (last_digit >= -7 && std::abs(value) < 1e9)
    return with_decimals(value, std::max(0, -last_digit));
  const int first_digit = static_cast<int>(std::floor(std::log10(std::max(std::abs(value), sd))));
  return concat(Rounded{value, std::min(first_digit - last_digit + 1, 17)});
}

// Of the middle 99% of the finite draws, so that a heavy tail does not squeeze them into one bar.
std::string histogram(std::span<const double> draws) {
  constexpr std::array kBars = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  constexpr double kBins = 12;
  std::vector<double> values;
  std::ranges::copy_if(draws, std::back_inserter(values),
                       [](double x) { return std::isfinite(x); });
  if (values.empty()) return "";
  const auto order_statistic = [&](std::size_t rank) {
    std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(rank));
    return values[rank];
  };
  const double low = order_statistic(values.size() / 200);
  const double high = order_statistic(values.size() - 1 - values.size() / 200);
  // Bins of whole numbers must hold equally many of them, or the bars would look like a comb.
  const bool whole = std::ranges::all_of(values, [](double x) { return x == std::floor(x); });
  const double width = whole ? std::ceil((high - low + 1) / kBins) : (high - low) / kBins;
  if (width == 0 || !std::isfinite(width)) return kBars.back();

  const auto bin_of = [&](double x) {
    return static_cast<std::size_t>(std::min((x - low) / width, kBins - 1));
  };
  std::vector<std::size_t> counts(bin_of(high) + 1);
  for (const double x : values) {
    if (x >= low && x <= high) ++counts[bin_of(x)];
  }
  const std::size_t most = std::ranges::max(counts);
  std::string bars;
  for (const std::size_t count : counts)
    bars += kBars[(count * (kBars.size() - 1) + most - 1) / most];
  return bars;
}

Row row_of(const Draws& draws, Statistics& statistics, std::size_t column) {
  statistics.turn_to(column);
  const double width = statistics.quantile(0.95) - statistics.quantile(0.05);
  Row row = {draws.columns->name(column)};
  for (const char* name : kUsualStatistics) {
    row.push_back(
        format_statistic(name, statistic_named(name)(statistics), statistics.sd(), width));
  }
  row.push_back(histogram(draws.column(column)));
  return row;
}

std::string aligned(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(1 + kUsualStatistics.size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      const std::string padding(widths[i] - row[i].size(), ' ');
      text += (i == 0 ? row[i] + padding : padding + row[i]) + "  ";
    }
    text += row.back();
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string format_statistic(std::string_view statistic, double value, double sd, double width) {
  if (std::isnan(value)) return "-";
  if (statistic != "mean" && width > 0) sd = std::fmin(sd, width);
  if (statistic == "rhat") return with_decimals(std::min(value, 999.0), 3);
  if (statistic == "sd") return estimate(value, value);
  return statistic.starts_with("ess") ? with_decimals(value, 0) : estimate(value, sd);
}

std::string table_of(const Draws& draws, bool all) {
  const auto variable = [&](std::size_t column) {
    return variable_of(draws.columns->name(column));
  };
  const std::vector<std::size_t> columns = draws.columns->reported();
  std::map<std::string_view, std::size_t> sizes;
  for (const std::size_t column : columns) ++sizes[variable(column)];

  Statistics statistics(draws);
  std::vector<Row> rows = {{""}};
  rows[0].insert(rows[0].end(), kUsualStatistics.begin(), kUsualStatistics.end());
  rows[0].emplace_back("");
  std::map<std::string_view, std::size_t> seen;
  for (const std::size_t column : columns) {
    const std::size_t size = sizes[variable(column)];
    const std::size_t place = seen[variable(column)]++;
    if (all || size <= 3 * kElementsShown || place < kElementsShown) {
      rows.push_back(row_of(draws, statistics, column));
    } else if (place == kElementsShown) {
      rows.push_back({concat("... and ", size - place, " more of ", variable(column))});
    }
  }
  return aligned(rows);
}

}  // namespace mixwell
