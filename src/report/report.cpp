#include "report/report.h"

#include <algorithm>
#include <cmath>

#include "draws/chain_diagnostics.h"
#include "report/sections.h"
#include "report/style.h"
#include "support/text.h"

namespace mixwell::report {
namespace {

constexpr std::size_t kLongestTitle = 200;
constexpr std::size_t kLongestWarning = 1000;
constexpr std::size_t kMostWarnings = 30;

void add_head(Page& page, std::string_view title) {
  page.add(
      "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'/>\n"
      "<meta name='generator' content='Mixwell'/>\n"
      "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; "
      "style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'\"/>\n"
      "<meta name='viewport' content='width=device-width, initial-scale=1'/>\n"
      "<title>$</title><style>",
      {title});
  page.add(kStyle);
  page.add("</style></head><body>\n<h1>$</h1>", {title});
}

void add_facts(Page& page, const Draws& draws) {
  if (is_markov(draws)) {
    page.add("<p>$ of $", {counted(draws.chains, "chain"), counted(draws.count, "draw")});
  } else {
    page.add("<p>$ from $", {counted(draws.chains * draws.count, "draw"),
                             shortened(draws.approximations[0].method, kLongestTitle)});
  }
  const auto figure = [&](const char* name) {
    return chain_diagnostic(draws, MW_ALL_CHAINS, name);
  };
  if (const double count = figure("divergences"); draws.count > 0 && count >= 0) {
    page.add(" · $", {counted(static_cast<std::size_t>(count), "divergence")});
  }
  const auto add = [&](const char* name, const char* label, int digits) {
    const double value = figure(name);
    if (std::isfinite(value)) page.add(" · $ $", {label, concat(Rounded{value, digits})});
  };
  add("acceptance_rate", "acceptance rate", 2);
  add("ebfmi", "lowest E-BFMI", 2);
  add("pareto_k", "Pareto k", 2);
  add("log_evidence", "log evidence", 6);
  page.add("</p>\n");
}

void add_warnings(Page& page, std::span<const Warning> warnings) {
  page.add("<h2>Warnings</h2>");
  if (warnings.empty()) page.add("<p>None.</p>\n");
  for (const Warning& warning : warnings.first(std::min(warnings.size(), kMostWarnings))) {
    page.add("<p class='warning'>$</p>\n", {shortened(warning.message, kLongestWarning)});
  }
  if (warnings.size() <= kMostWarnings) return;
  page.add("<p>Not listed: $.</p>\n", {counted(warnings.size() - kMostWarnings, "more warning")});
}

}  // namespace

std::string page_of(const Draws& draws, std::span<const Warning> warnings, const Request& request) {
  const Columns& columns = *draws.columns;
  std::vector<std::size_t> chosen =
      match_names_in_order(columns.names(), request.names, MW_ERROR_ARGUMENT);
  // "beta" also matches beta[1].proposal__.
  std::erase_if(chosen,
                [&](std::size_t column) { return columns.name(column).ends_with(kProposal); });
  const ColumnRun predictive =
      request.predictive.empty() ? ColumnRun{"", 0, 0, {}} : columns.run_of(request.predictive);

  Page page;
  add_head(page,
           request.title.empty() ? "Mixwell report" : shortened(request.title, kLongestTitle));
  add_facts(page, draws);
  add_warnings(page, warnings);
  if (draws.count > 0) {
    const Overview overview(draws, warnings, chosen, predictive);
    add_table(page, overview);
    if (has_pictures(draws)) {
      add_variables(page, overview);
      add_pairs(page, overview);
      add_proposals(page, overview);
    }
    add_predictive(page, overview, request.observed);
  }
  page.add("</body></html>\n");
  return std::move(page.html);
}

}  // namespace mixwell::report
