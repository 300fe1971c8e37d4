// The parts of the page. Each adds nothing where it has nothing to show, and has a limit on its
// size.
#pragma once

#include <span>

#include "report/overview.h"
#include "report/page.h"

namespace mixwell::report {

void add_table(Page& page, const Overview& overview);

// The trace, histogram and autocorrelation of each pictured variable.
void add_variables(Page& page, const Overview& overview);

// Two-dimensional histograms with divergences marked.
void add_pairs(Page& page, const Overview& overview);

// Accepted and rejected proposals, from the columns whose names end in this.
inline constexpr std::string_view kProposal = ".proposal__";
void add_proposals(Page& page, const Overview& overview);

// Either the predictive variable or the observations may be missing.
void add_predictive(Page& page, const Overview& overview, std::span<const double> observed);

}  // namespace mixwell::report
