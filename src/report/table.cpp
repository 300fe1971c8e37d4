// The summary table.
#include "report/sections.h"
#include "support/text.h"

namespace mixwell::report {
namespace {

constexpr std::size_t kMostRows = 200;
constexpr std::size_t kLongVariable = 30;
constexpr std::size_t kElementsShown = 10;

// The end of the rows from `first` on that belong to one variable.
std::size_t end_of_variable(const Overview& overview, std::size_t first) {
  const auto variable = [&](std::size_t row) {
    return variable_of(overview.draws.columns->name(overview.rows[row].column));
  };
  std::size_t end = first + 1;
  while (end < overview.rows.size() && variable(end) == variable(first)) ++end;
  return end;
}

void add_row(Page& page, const Overview& overview, const Row& row, bool has_link) {
  if (has_link) {
    page.add("<tr><th><a href='#v$'>$</a></th>", {row.column, overview.name(row.column)});
  } else {
    page.add("<tr><th>$</th>", {overview.name(row.column)});
  }
  for (const char* statistic : kUsualStatistics) {
    if (!overview.shows(statistic)) continue;
    page.add(overview.is_poor(row, statistic) ? "<td><mark>$</mark></td>" : "<td>$</td>",
             {row.text(statistic)});
  }
  page.add("</tr>\n");
}

}  // namespace

void add_table(Page& page, const Overview& overview) {
  if (overview.rows.empty()) return;
  page.add("<h2>Summary</h2><div class='scroll'><table><thead><tr><th>variable</th>");
  for (const char* statistic : kUsualStatistics) {
    if (!overview.shows(statistic)) continue;
    page.add("<td>$</td>", {has_pictures(overview.draws) ? statistic : "value"});
  }
  page.add("</tr></thead><tbody>\n");
  std::size_t shown = 0;
  for (std::size_t first = 0, end = 0; first < overview.rows.size(); first = end) {
    end = end_of_variable(overview, first);
    for (std::size_t i = first; i < end; ++i) {
      const Row& row = overview.rows[i];
      const bool is_pictured = overview.is_pictured(row.column);
      const bool is_early = end - first <= kLongVariable || i - first < kElementsShown;
      if (!is_pictured && !(is_early && shown < kMostRows)) continue;
      add_row(page, overview, row, is_pictured && has_pictures(overview.draws));
      ++shown;
    }
  }
  page.add("</tbody></table></div>\n");
  if (shown == overview.rows.size()) return;
  page.add("<p>Not listed: $.</p>\n", {counted(overview.rows.size() - shown, "more element")});
}

}  // namespace mixwell::report
