// What the reader and the writer of Stan CSV agree on.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "draws/draws.h"

namespace mixwell::io {

// "L.2.1" for "L[2,1]", and back.
std::string csv_name(std::string_view element);
std::string element_from_csv(std::string_view name);

// Comment lines begin with these.
constexpr std::string_view kAdaptedLine = "# Adaptation terminated";
constexpr std::string_view kWarningLine = "# warning ";
// The last line of a whole file ends with this.
constexpr std::string_view kLastWords = "seconds (Total)";

// An approximation's figures follow the setting "approximation", which names its method.
constexpr std::pair<std::string_view, double Approximation::*> kFigures[] = {
    {"pareto_k", &Approximation::pareto_k},
    {"log_evidence", &Approximation::log_evidence},
    {"evaluations", &Approximation::evaluations}};

// The setting "column_kinds" has a letter for each column: the one for its role, or if it is
// constant the one three places on.
constexpr std::string_view kColumnKinds = "opicbj";
constexpr std::size_t kRoles = 3;
// The setting "bounds" lists "column:lower:upper", counting columns from 1.

}  // namespace mixwell::io
