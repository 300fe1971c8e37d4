// Predictive draws over the observed data.
#include <algorithm>
#include <cmath>

#include "draws/ranks.h"
#include "report/plot.h"
#include "report/sections.h"
#include "report/spread.h"
#include "support/text.h"

namespace mixwell::report {
namespace {

constexpr std::size_t kReplicates = 40;
constexpr std::size_t kMostIntervals = 60;
constexpr std::size_t kIntervalSample = 2000;

using Sets = std::vector<std::vector<double>>;

// Data sets that the model might have made: each one draw of an array, or for a scalar all draws.
Sets replicates_of(const Draws& draws, const ColumnRun& predictive) {
  if (predictive.count == 0) return {};
  if (predictive.count == 1) {
    const auto values = draws.column(predictive.first);
    return {{values.begin(), values.end()}};
  }
  Sets sets;
  for (const std::size_t place : spaced_indices(draws.count * draws.chains, kReplicates)) {
    std::vector<double>& set = sets.emplace_back(predictive.count);
    for (std::size_t i = 0; i < set.size(); ++i) set[i] = draws.column(predictive.first + i)[place];
  }
  return sets;
}

// Covers the bulk of both.
Axis common_axis(std::span<const double> one, std::span<const double> other, double most_bins) {
  Spread a(one);
  Spread b(other);
  if (a.finite == 0) a = b;
  if (b.finite == 0) b = a;
  const Scale scale = a.whole ? b.linear() : Scale::kReal;
  return {std::min(a.low(scale), b.low(scale)), std::max(a.high(scale), b.high(scale)), scale,
          most_bins};
}

void add_distribution(Page& page, std::string_view name, const Sets& replicates,
                      std::span<const double> observed) {
  std::vector<double> pooled;
  for (const std::vector<double>& set : replicates)
    pooled.insert(pooled.end(), set.begin(), set.end());
  const std::size_t size = observed.empty() ? replicates[0].size() : observed.size();
  const Axis axis = common_axis(observed, pooled,
                                std::clamp(2 * std::sqrt(static_cast<double>(size)), 10.0, 60.0));
  double highest = 0;
  const auto percentages = [&](std::span<const double> values) {
    std::vector<double> shares = axis.count(values);
    shares.pop_back();
    for (double& share : shares) {
      if (share > 0) share *= 100 / static_cast<double>(values.size());
      highest = std::max(highest, share);
    }
    return shares;
  };
  const std::vector<double> seen = percentages(observed);
  const std::vector<double> expected = percentages(pooled);
  Sets curves;
  if (replicates.size() > 1) {
    for (const std::vector<double>& set : replicates) curves.push_back(percentages(set));
  }

  Plot plot(page, concat("Distribution of ", name), axis, name,
            Axis::from_zero(highest, Scale::kReal), "% of values", Plot::kTall);
  const auto draw_curve = [&](std::string_view style, std::span<const double> shares) {
    plot.path(style);
    for (std::size_t bin = 0; bin < shares.size(); ++bin) {
      const double middle = (plot.x_edge(bin) + plot.x_edge(bin + 1)) / 2;
      plot.line_to(middle, plot.y(shares[bin]));
    }
  };
  plot.path("observed");
  plot.bars(seen);
  if (!observed.empty()) plot.key("observed", counted(observed.size(), "observation"));
  for (const std::vector<double>& curve : curves) draw_curve("replicate", curve);
  if (!curves.empty()) plot.key("replicate", counted(curves.size(), "predictive data set"));
  if (!pooled.empty()) {
    draw_curve("expected", expected);
    plot.key("expected", curves.empty() ? "predictive draws" : "their mean");
  }
  plot.remark_outside(axis.count(observed).back(), "observation");
  plot.remark_outside(axis.count(pooled).back(), "predictive value");
  plot.finish();
}

// Each observation against its own element's draws.
void add_intervals(Page& page, std::string_view name, const Draws& draws,
                   const ColumnRun& predictive, std::span<const double> observed) {
  constexpr std::array kLevels = {0.05, 0.95, 0.25, 0.75};
  std::vector<std::size_t> shown;
  const std::size_t stride = (observed.size() - 1) / kMostIntervals + 1;
  for (std::size_t i = 0; i < observed.size(); i += stride) shown.push_back(i);
  const std::vector<std::size_t> places =
      spaced_indices(draws.count * draws.chains, kIntervalSample);
  Sets marks;  // the quantiles, then the observation
  std::vector<double> all;
  for (const std::size_t i : shown) {
    std::vector<double> sample;
    for (const std::size_t place : places) {
      const double value = draws.column(predictive.first + i)[place];
      if (!std::isnan(value)) sample.push_back(value);
    }
    const std::vector<Ranked> sorted = sort_with_positions(sample);
    std::vector<double>& mark = marks.emplace_back();
    for (const double level : kLevels)
      mark.push_back(sorted.empty() ? NAN : quantile_of(sorted, level));
    mark.push_back(observed[i]);
    all.insert(all.end(), mark.begin(), mark.end());
  }

  const Spread spread(all);
  Plot plot(page, concat("Intervals of ", name),
            Axis(0.5, static_cast<double>(observed.size()) + 0.5, Scale::kWhole), "observation",
            Axis(spread.min, spread.max, spread.linear()), name, Plot::kTall);
  constexpr std::array kStyles = {"outer", "inner", "datum"};
  for (std::size_t layer = 0; layer < kStyles.size(); ++layer) {
    plot.path(kStyles[layer]);
    for (std::size_t i = 0; i < shown.size(); ++i) {
      const auto ends = std::span(marks[i]).subspan(2 * layer);
      if (std::isnan(ends[0])) continue;
      const double across = plot.x(static_cast<double>(shown[i] + 1));
      plot.move_to(across, plot.y(ends[0]));
      if (ends.size() > 1) plot.line_to(across, plot.y(ends[1]));
    }
  }
  plot.key("datum",
           shown.size() < observed.size() ? concat(shown.size(), " observations") : "observed");
  plot.key("inner", "central 50%");
  plot.key("outer", "90% of predictions");
  plot.finish();
}

}  // namespace

void add_predictive(Page& page, const Overview& overview, std::span<const double> observed) {
  const Draws& draws = overview.draws;
  const ColumnRun& predictive = overview.predictive;
  if (predictive.count == 0 && observed.empty()) return;
  const std::string name = predictive.count == 0 ? "observed" : shortened(predictive.name, 60);
  page.add("<h2>Predictive check</h2><div class='plots'>");
  add_distribution(page, name, replicates_of(draws, predictive), observed);
  if (predictive.count > 1 && predictive.count == observed.size()) {
    add_intervals(page, name, draws, predictive, observed);
  }
  page.add("</div>\n");
}

}  // namespace mixwell::report
