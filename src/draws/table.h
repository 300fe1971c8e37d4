// The usual summary, and its table of text.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "draws/draws.h"

namespace mixwell {

inline constexpr std::array kUsualStatistics = {"mean", "sd",       "q5",       "median",
                                                "q95",  "ess_bulk", "ess_tail", "rhat"};

// A statistic's value, to the digits that mean something for a column with this sd, and this
// distance from q5 to q95, which is the smaller under heavy tails.
std::string format_statistic(std::string_view statistic, double value, double sd, double width);

// A row of statistics and a small histogram for each element: for the first few of each variable,
// or for all.
std::string table_of(const Draws& draws, bool all);

}  // namespace mixwell
