// Accepted and rejected proposals, for the start of the first chain.
#include <algorithm>
#include <numeric>

#include "report/plot.h"
#include "report/sections.h"
#include "report/spread.h"
#include "support/text.h"

namespace mixwell::report {
namespace {

constexpr std::size_t kMostVariables = 5;
constexpr std::size_t kSteps = 150;

struct Walk {
  std::string name;
  std::span<const double> states;
  std::span<const double> proposals;
};

Axis axis_of(const Walk& walk) {
  const Spread states(walk.states);
  const Spread proposals(walk.proposals);
  return {std::min(states.min, proposals.low(Scale::kReal)),
          std::max(states.max, proposals.high(Scale::kReal)),
          states.whole ? proposals.linear() : Scale::kReal};
}

void add_walk(Page& page, const Walk& x, const Axis& x_axis, const Walk& y,
              std::span<const double> accepted) {
  const Axis y_axis = axis_of(y);
  Plot plot(page, concat("Proposals of ", y.name, " against ", x.name), x_axis, x.name, y_axis,
            y.name, Plot::kTall);
  plot.path("walk");
  for (std::size_t i = 0; i < accepted.size(); ++i) {
    plot.line_to(plot.x(x.states[i]), plot.y(y.states[i]));
  }
  double outside = 0;
  for (const bool wanted : {false, true}) {
    plot.path(wanted ? "accepted" : "rejected");
    for (std::size_t i = 0; i < accepted.size(); ++i) {
      if ((accepted[i] > 0) != wanted) continue;
      const double across = plot.x(x.proposals[i]);
      const double down = plot.y(y.proposals[i]);
      if (!x_axis.covers(x.proposals[i]) || !y_axis.covers(y.proposals[i])) {
        ++outside;
      } else if (wanted) {
        plot.move_to(across, down);
      } else {
        page.add("M$ $l8 8m0-8l-8 8", {across - 4, down - 4});
      }
    }
  }
  plot.remark_outside(outside, "proposal");
  plot.finish();
}

}  // namespace

void add_proposals(Page& page, const Overview& overview) {
  const Draws& draws = overview.draws;
  const auto start_of = [&](std::size_t column) {
    return draws.series(column, 0).first(std::min(draws.count, kSteps));
  };
  std::vector<Walk> walks;
  for (const std::vector<Row>* rows : {&overview.pictured, &overview.rows}) {
    for (const Row& row : *rows) {
      if (rows == &overview.rows && overview.is_pictured(row.column)) continue;
      const auto proposals =
          draws.columns->find(concat(draws.columns->name(row.column), kProposal));
      if (!proposals || walks.size() == kMostVariables) continue;
      walks.push_back({overview.name(row.column), start_of(row.column), start_of(*proposals)});
    }
  }
  const auto flags = draws.columns->find("accepted__");
  if (walks.empty() || !flags) return;
  const auto accepted = start_of(*flags);

  const auto count = std::ranges::count_if(accepted, [](double flag) { return flag > 0; });
  page.add("<h2>Proposals</h2><p class='keys'>");
  add_key(
      page, "walk",
      concat("the first ", counted(accepted.size(), "draw"), " of chain ", draws.chain_numbers[0]));
  add_key(page, "accepted", concat(count, " accepted"));
  add_key(page, "rejected", concat(std::ssize(accepted) - count, " rejected"));
  page.add("</p><div class='plots'>");
  std::vector<double> numbers(accepted.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  const Axis time = Axis::from_zero(numbers.back(), Scale::kWhole);
  for (const Walk& walk : walks) add_walk(page, {"draw", numbers, numbers}, time, walk, accepted);
  if (walks.size() > 1) add_walk(page, walks[0], axis_of(walks[0]), walks[1], accepted);
  page.add("</div>\n");
}

}  // namespace mixwell::report
