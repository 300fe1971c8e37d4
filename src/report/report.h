// A run as one HTML page that needs nothing else.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "draws/draws.h"

namespace mixwell::report {

struct Request {
  std::string_view title;
  std::string_view names;  // as match_names reads them
  std::string_view predictive;
  std::span<const double> observed;
};

std::string page_of(const Draws& draws, std::span<const Warning> warnings, const Request& request);

}  // namespace mixwell::report
