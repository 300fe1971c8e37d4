// Two-dimensional histograms with divergences marked.
#include <algorithm>
#include <cmath>

#include "report/pair_choice.h"
#include "report/plot.h"
#include "report/sections.h"
#include "report/spread.h"
#include "support/text.h"

namespace mixwell::report {
namespace {

constexpr int kShades = 6;
constexpr std::size_t kMostMarks = 500;
constexpr double kSkewForLog = 1.8;

Axis axis_of(std::span<const double> values) {
  const Spread spread(values);
  const double most_bins =
      std::clamp(std::sqrt(static_cast<double>(values.size())) * 0.7, 10.0, 45.0);
  return spread.bulk(spread.scale(kSkewForLog), most_bins);
}

void add_pair(Page& page, const Overview& overview, const Pair& pair) {
  const auto xs = overview.draws.column(pair.x);
  const auto ys = overview.draws.column(pair.y);
  const Axis x_axis = axis_of(xs);
  const Axis y_axis = axis_of(ys);
  std::vector<double> counts(x_axis.bins() * y_axis.bins());
  double outside = 0;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const std::size_t x = x_axis.bin_of(xs[i]);
    const std::size_t y = y_axis.bin_of(ys[i]);
    ++(x == x_axis.bins() || y == y_axis.bins() ? outside : counts[y * x_axis.bins() + x]);
  }

  const std::string x_name = overview.name(pair.x);
  const std::string y_name = overview.name(pair.y);
  Plot plot(page, concat(y_name, " against ", x_name), x_axis, x_name, y_axis, y_name, Plot::kTall);
  const double most = std::ranges::max(counts);
  for (int shade = 1; shade <= kShades; ++shade) {
    plot.path(concat("cells s", shade));
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
      if (std::ceil(kShades * std::sqrt(counts[cell] / most)) != shade) continue;
      const std::size_t x = cell % x_axis.bins();
      const std::size_t y = cell / x_axis.bins();
      plot.box(plot.x_edge(x), plot.y_edge(y + 1), plot.x_edge(x + 1), plot.y_edge(y));
    }
  }
  plot.path("divergent");
  for (const std::size_t i : spaced_indices(overview.divergent.size(), kMostMarks)) {
    plot.move_to(plot.x(xs[overview.divergent[i]]), plot.y(ys[overview.divergent[i]]));
  }
  plot.remark(pair.reason);
  plot.remark_outside(outside, "draw");
  plot.finish();
}

}  // namespace

void add_pairs(Page& page, const Overview& overview) {
  const std::vector<Pair> pairs = choose_pairs(overview);
  if (pairs.empty()) return;
  page.add("<h2>Pairs</h2><p class='keys'>");
  add_key(page, "cells", "draws: the stronger the shade, the more");
  if (const std::size_t count = overview.divergent.size(); count > 0) {
    add_key(
        page, "divergent",
        concat(count > kMostMarks ? concat(kMostMarks, " of ") : "", counted(count, "divergence")));
  }
  page.add("</p><div class='plots'>");
  for (const Pair& pair : pairs) add_pair(page, overview, pair);
  page.add("</div>\n");
}

}  // namespace mixwell::report
