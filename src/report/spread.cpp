#include "report/spread.h"

#include <algorithm>
#include <cmath>

#include "draws/ranks.h"

namespace mixwell::report {
namespace {

// The extreme, unless it lies far out. Then as far past the near quantile as that is from the
// other.
double end_of_bulk(double far, double near, double extreme, Scale on) {
  constexpr double kFarOut = 2.5;
  const auto distance = [&](double to) {
    return std::abs(on == Scale::kLog ? std::log(to) - std::log(near) : to / 2 - near / 2);
  };
  if (near == far || distance(extreme) <= kFarOut * distance(far)) return extreme;
  return on == Scale::kLog ? near * (near / far) : near + (near - far);
}

}  // namespace

std::vector<std::size_t> spaced_indices(std::size_t total, std::size_t most) {
  std::vector<std::size_t> indices(std::min(total, most));
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const std::size_t start = i * total / indices.size();
    const std::size_t length = (i + 1) * total / indices.size() - start;
    // A fixed stride could fall into step with values that alternate.
    indices[i] = start + ((i * 0x9e3779b97f4a7c15U) >> 32) % length;
  }
  return indices;
}

Spread::Spread(std::span<const double> values) {
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    if (finite++ == 0) min = max = value;
    min = std::min(min, value);
    max = std::max(max, value);
    whole = whole && value == std::floor(value);
  }
  constexpr std::size_t kSample = 2000;
  std::vector<double> sample = {min, max};
  for (const std::size_t i : spaced_indices(values.size(), kSample)) {
    if (std::isfinite(values[i])) sample.push_back(values[i]);
  }
  const std::vector<Ranked> sorted = sort_with_positions(sample);
  q5 = sorted[sorted.size() / 20].value;
  median = sorted[sorted.size() / 2].value;
  q95 = sorted[sorted.size() - 1 - sorted.size() / 20].value;
}

Scale Spread::scale(double skew) const {
  const bool is_skewed = min > 0 && q95 > 5 * q5 && q95 - median > skew * (median - q5);
  return is_skewed && !whole ? Scale::kLog : linear();
}

double Spread::low(Scale on) const { return end_of_bulk(q95, q5, min, on); }
double Spread::high(Scale on) const { return end_of_bulk(q5, q95, max, on); }

}  // namespace mixwell::report
