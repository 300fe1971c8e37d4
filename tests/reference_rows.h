// Values and partials worked out in high precision.
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

struct ReferenceRow {
  std::string text;  // for messages
  std::vector<double> args;
  double value;
  std::vector<std::optional<double>> partials;
};

// Those for a function in the reference.json files, and in ../shared/cases/densities.json if the
// repository has such a neighbour.
std::vector<ReferenceRow> rows_named(const std::string& function);

// The same, but a family is named without _lpdf or _lpmf, and hides a function of its name.
std::vector<ReferenceRow> reference_rows(const std::string& function);

inline double value_tolerance(double value) { return 1e-9 * std::fmax(1, std::abs(value)); }

inline double partial_tolerance(double partial, double argument) {
  return 1e-7 * std::abs(partial) + 1e-10 / std::fmax(1, std::abs(argument));
}
