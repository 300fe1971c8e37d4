// The trace, histogram and autocorrelation of each variable.
#include <algorithm>
#include <cmath>

#include "draws/autocovariance.h"
#include "draws/moments.h"
#include "draws/ranks.h"
#include "report/plot.h"
#include "report/sections.h"
#include "report/spread.h"
#include "support/text.h"

namespace mixwell::report {
namespace {

constexpr std::size_t kColours = 6;
constexpr std::size_t kStretches = 125;  // of a trace
constexpr std::size_t kLags = 40;
constexpr double kMostBins = 60;
constexpr double kSkewForLog = 20;

// Of the finite values in one stretch of a chain: the places of the extremes, and the mean.
struct Stretch {
  Stretch(std::span<const double> chain, std::size_t index, std::size_t stretches) {
    const std::size_t start = index * chain.size() / stretches;
    const std::size_t end = (index + 1) * chain.size() / stretches;
    const double weight = 1 / static_cast<double>(end - start);
    double share = 0;
    double excess = 0;  // in halves, over the first value, so that nothing overflows or cancels
    double origin = 0;
    for (std::size_t i = start; i < end; ++i) {
      if (!std::isfinite(chain[i])) continue;
      if (!found) origin = chain[low = high = i];
      if (chain[i] < chain[low]) low = i;
      if (chain[i] > chain[high]) high = i;
      excess += weight * (chain[i] / 2 - origin / 2);
      share += weight;
      found = true;
    }
    middle = (start + end) / 2;
    mean = 2 * (origin / 2 + excess / share);
  }

  bool found = false;
  std::size_t low = 0;
  std::size_t high = 0;
  std::size_t middle = 0;
  double mean = 0;
};

std::vector<Stretch> stretches_of(std::span<const double> chain) {
  const std::size_t count = std::min(chain.size(), kStretches);
  std::vector<Stretch> stretches;
  stretches.reserve(count);
  for (std::size_t i = 0; i < count; ++i) stretches.emplace_back(chain, i, count);
  return stretches;
}

// The chains that get a colour: all, or else those with the lowest and the highest means.
std::vector<std::size_t> coloured_chains(const Draws& draws, std::size_t column) {
  if (draws.chains <= kColours) return spaced_indices(draws.chains, kColours);
  std::vector<double> means(draws.chains);
  for (std::size_t chain = 0; chain < draws.chains; ++chain) {
    means[chain] = std::fmin(Deviations(draws.series(column, chain)).mean, INFINITY);
  }
  const std::vector<Ranked> order = sort_with_positions(means);
  std::vector<std::size_t> chains(kColours);
  for (std::size_t i = 0; i < kColours; ++i) {
    chains[i] = order[i < kColours / 2 ? i : draws.chains - kColours + i].position;
  }
  return chains;
}

// Then the extremes fill a band, and it takes the means to show a drift.
bool is_long(const Draws& draws) { return draws.count > 20 * kStretches; }

double x_of_draw(const Plot& plot, std::size_t draw) {
  return plot.x(static_cast<double>(draw + 1));
}

void draw_extremes(Plot& plot, std::span<const double> chain, std::span<const Stretch> stretches) {
  const auto visit = [&](std::size_t draw) {
    plot.line_to(x_of_draw(plot, draw), plot.y(chain[draw]));
  };
  for (const Stretch& stretch : stretches) {
    if (!stretch.found) {
      plot.lift_pen();
      continue;
    }
    visit(std::min(stretch.low, stretch.high));
    if (stretch.low != stretch.high) visit(std::max(stretch.low, stretch.high));
  }
  // A chain that ends stuck has its last extreme before its end.
  if (std::isfinite(chain.back())) visit(chain.size() - 1);
}

void draw_means(Plot& plot, std::span<const Stretch> stretches) {
  for (const Stretch& stretch : stretches) {
    if (stretch.found) {
      plot.line_to(x_of_draw(plot, stretch.middle), plot.y(stretch.mean));
    } else {
      plot.lift_pen();
    }
  }
}

void draw_range_of_chains(Plot& plot, const Draws& draws, std::size_t column) {
  std::vector<double> lows(std::min(draws.count, kStretches), kUndefined);
  std::vector<double> highs = lows;
  for (std::size_t chain = 0; chain < draws.chains; ++chain) {
    const auto series = draws.series(column, chain);
    for (std::size_t i = 0; i < lows.size(); ++i) {
      const Stretch stretch(series, i, lows.size());
      if (!stretch.found) continue;
      lows[i] = std::fmin(lows[i], series[stretch.low]);
      highs[i] = std::fmax(highs[i], series[stretch.high]);
    }
  }
  const auto edge = [&](std::size_t i) {
    const std::size_t draw = i * draws.count / lows.size();
    return plot.x(static_cast<double>(draw) + 0.5);
  };
  for (std::size_t i = 0; i < lows.size(); ++i) {
    if (lows[i] <= highs[i]) plot.box(edge(i), plot.y(highs[i]), edge(i + 1), plot.y(lows[i]));
  }
}

void draw_divergences(Plot& plot, const Overview& overview) {
  std::vector<bool> marked(kStretches);
  for (const std::size_t place : overview.divergent) {
    const std::size_t draw = place % overview.draws.count;
    auto is_marked = marked[draw * kStretches / overview.draws.count];
    if (is_marked) continue;
    is_marked = true;
    plot.move_to(x_of_draw(plot, draw), plot.bottom());
    plot.line_to(x_of_draw(plot, draw), plot.bottom() - 12);
  }
}

void add_trace(Page& page, const Overview& overview, std::size_t column, const Spread& spread,
               std::span<const std::size_t> chains) {
  const Draws& draws = overview.draws;
  const std::string name = overview.name(column);
  Plot plot(page, concat("Trace of ", name),
            Axis::from_zero(static_cast<double>(draws.count), Scale::kWhole), "draw",
            Axis(spread.min, spread.max, spread.scale(kSkewForLog)), name);
  if (chains.size() < draws.chains) {
    plot.path("range");
    draw_range_of_chains(plot, draws, column);
  }
  std::vector<std::vector<Stretch>> stretches;
  for (std::size_t i = 0; i < chains.size(); ++i) {
    const auto series = draws.series(column, chains[i]);
    plot.path(concat(is_long(draws) ? "faint c" : "trace c", i));
    draw_extremes(plot, series, stretches.emplace_back(stretches_of(series)));
    if (chains.size() == draws.chains) continue;
    plot.key(concat("c", i), concat(i == 0 ? "chain " : "", draws.chain_numbers[chains[i]]));
  }
  for (std::size_t i = 0; is_long(draws) && i < chains.size(); ++i) {
    plot.path(concat("line c", i));
    draw_means(plot, stretches[i]);
  }
  plot.path("rug");
  draw_divergences(plot, overview);
  plot.finish();
}

void add_histogram(Page& page, const Overview& overview, const Row& row, const Spread& spread) {
  const auto values = overview.draws.column(row.column);
  const std::string name = overview.name(row.column);
  const double most_bins =
      std::clamp(2 * std::sqrt(static_cast<double>(spread.finite)), 10.0, kMostBins);
  const Axis axis = spread.bulk(spread.scale(kSkewForLog), most_bins);
  const std::vector<double> counts = axis.count(values);
  const double most = *std::max_element(counts.begin(), counts.end() - 1);
  Plot plot(page, concat("Histogram of ", name), axis, name, Axis::from_zero(most, Scale::kWhole),
            "draws");
  plot.path("bars");
  plot.bars(counts);
  if (!std::isnan(row["median"])) {
    plot.path("interval");
    plot.move_to(plot.x(row["q5"]), plot.bottom());
    plot.line_to(plot.x(row["q95"]), plot.bottom());
    plot.path("median");
    plot.move_to(plot.x(row["median"]), plot.bottom());
  }
  plot.remark_outside(counts.back() - static_cast<double>(values.size() - spread.finite), "draw");
  plot.finish();
}

void add_autocorrelation(Page& page, const Overview& overview, std::size_t column,
                         std::span<const std::size_t> chains) {
  const Draws& draws = overview.draws;
  const std::size_t lags = std::min(kLags, draws.count / 2);
  std::vector<double> all(chains.size() * (lags + 1));
  const auto of_chain = [&](std::size_t i) {
    return std::span(all).subspan(i * (lags + 1), lags + 1);
  };
  for (std::size_t i = 0; i < chains.size(); ++i) {
    autocorrelation(draws.series(column, chains[i]), draws.count, of_chain(i));
  }
  double lowest = -0.2;
  for (const double value : all) lowest = std::fmin(lowest, value);

  Plot plot(page, concat("Autocorrelation of ", overview.name(column)),
            Axis::from_zero(static_cast<double>(lags), Scale::kWhole), "lag",
            Axis(lowest, 1, Scale::kReal), "autocorrelation");
  std::size_t undefined = 0;
  for (std::size_t i = 0; i < chains.size(); ++i) {
    if (!all_finite(of_chain(i))) {
      ++undefined;
      continue;
    }
    plot.path(concat("line c", i));
    for (std::size_t lag = 0; lag <= lags; ++lag) {
      plot.line_to(plot.x(static_cast<double>(lag)), plot.y(of_chain(i)[lag]));
    }
  }
  if (undefined > 0)
    plot.remark(concat("none for ", counted(undefined, "constant or non-finite chain")));
  plot.finish();
}

void add_variable(Page& page, const Overview& overview, const Row& row) {
  const Draws& draws = overview.draws;
  const Spread spread(draws.column(row.column));
  page.add("<section id='v$'><header><h3>$</h3>", {row.column, overview.name(row.column)});
  for (const char* statistic : {"mean", "sd", "ess_bulk", "rhat"}) {
    if (!row.varies || !overview.shows(statistic) || std::isnan(row[statistic])) continue;
    page.add(overview.is_poor(row, statistic) ? " <span>$ <mark>$</mark></span>"
                                              : " <span>$ <b>$</b></span>",
             {statistic, row.text(statistic)});
  }
  if (const std::size_t missing = draws.count * draws.chains - spread.finite; missing > 0) {
    page.add(" <mark>NaN or infinite in $</mark>", {counted(missing, "draw")});
  }
  page.add("</header>");
  if (row.varies) {
    const std::vector<std::size_t> chains = coloured_chains(draws, row.column);
    page.add("<div class='plots'>");
    if (is_markov(draws) && draws.count > 1) add_trace(page, overview, row.column, spread, chains);
    add_histogram(page, overview, row, spread);
    if (is_markov(draws) && draws.count > 3)
      add_autocorrelation(page, overview, row.column, chains);
    page.add("</div>");
  } else if (spread.finite > 0) {
    page.add("<p>Constant at $.</p>", {concat(spread.min)});
  }
  page.add("</section>\n");
}

void add_choice(Page& page, const Overview& overview) {
  if (overview.is_complete && overview.chosen == overview.named) return;
  page.add("<p>The ");
  if (overview.chosen < overview.named) page.add("first $ of the ", {overview.chosen});
  if (overview.named > 0) page.add("$ chosen, then the ", {overview.named});
  if (overview.is_complete) {
    page.add("others.</p>");
  } else if (is_markov(overview.draws)) {
    page.add("$ with the worst diagnostics. Parameters come before healthy derived values.</p>",
             {Overview::kWorst});
  } else {
    page.add("first $, parameters before derived values.</p>", {Overview::kWorst});
  }
}

void add_keys_of_traces(Page& page, const Overview& overview) {
  const Draws& draws = overview.draws;
  if (is_long(draws)) {
    page.add("<span>extremes and mean of every $ draws:</span> ", {draws.count / kStretches});
  }
  if (draws.chains > kColours) {
    add_key(page, "range",
            "range of all chains; those with the lowest and highest means in colour");
  } else {
    for (std::size_t chain = 0; chain < draws.chains; ++chain) {
      add_key(page, concat("c", chain), concat("chain ", draws.chain_numbers[chain]));
    }
  }
  if (!overview.divergent.empty()) add_key(page, "rug", "divergence");
}

}  // namespace

void add_variables(Page& page, const Overview& overview) {
  if (overview.pictured.empty()) return;
  const bool has_traces = is_markov(overview.draws) && overview.draws.count > 1;
  page.add("<h2>Variables</h2>");
  add_choice(page, overview);
  page.add("<p class='keys'>");
  if (has_traces) add_keys_of_traces(page, overview);
  add_key(page, "median", "median and central 90%");
  page.add(has_traces ? "</p><div>\n" : "</p><div class='plots'>\n");
  for (const Row& row : overview.pictured) add_variable(page, overview, row);
  page.add("</div>\n");
}

}  // namespace mixwell::report
