#include "direct/grid.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>

namespace mixwell::direct {
namespace {

// Ascending numbers with few decimal digits. People put modes, steps and poles at these.
// digits_at(decade) says how many; with 0, a decade has only 1 and 6.
template <class Digits>
std::vector<double> round_numbers(double nearest, double farthest, Digits digits_at) {
  std::vector<double> numbers;
  for (auto decade = static_cast<int>(std::floor(std::log10(nearest)));
       std::pow(10.0, decade) < farthest; ++decade) {
    const int digits = digits_at(decade);
    const int places = std::max(digits - 1, 0);
    const auto first = static_cast<int>(std::pow(10.0, places));
    const double unit = std::pow(10.0, std::abs(decade - places));
    for (int count = first; count < 10 * first; count += digits == 0 ? 5 : 1) {
      const double number = decade < places ? count / unit : count * unit;
      if (number >= nearest && number < farthest) numbers.push_back(number);
    }
  }
  return numbers;
}

std::vector<double> either_side(double centre, std::span<const double> distances) {
  const std::size_t count = distances.size();
  std::vector<double> grid(2 * count + 1, centre);
  for (std::size_t i = 0; i < count; ++i) {
    grid[count - 1 - i] -= distances[i];
    grid[count + 1 + i] += distances[i];
  }
  return grid;
}

void merge(std::vector<double>& grid, std::span<const double> more, Interval interval) {
  const auto old_size = std::ssize(grid);
  std::ranges::copy_if(more, std::back_inserter(grid),
                       [&](double x) { return interval.surrounds(x); });
  std::inplace_merge(grid.begin(), grid.begin() + old_size, grid.end());
  grid.erase(std::unique(grid.begin(), grid.end()), grid.end());
}

}  // namespace

std::vector<double> even_grid(double first, double end, std::size_t count) {
  std::vector<double> grid(count);
  const double step = (end - first) / static_cast<double>(count);
  for (std::size_t i = 0; i < count; ++i) grid[i] = first + step * static_cast<double>(i);
  return grid;
}

std::vector<double> grid_around(double centre, double nearest, Interval interval) {
  const double size = std::abs(centre);
  nearest = std::max({nearest, 1024 * kEpsilon * size, 10 * kNearest});
  std::vector<double> grid;
  merge(grid, either_side(centre, round_numbers(nearest, size, [](int) { return 2; })), interval);
  return grid;
}

std::vector<double> survey_grid(Interval interval, int detail) {
  const auto digits_at = [&](int decade) {
    if (decade < -12 || decade >= 12) return detail;
    return detail + (decade >= -2 && decade < 7 ? 3 : 2);
  };
  std::vector<double> grid;
  merge(grid, either_side(0, round_numbers(10 * kNearest, kFarthest, digits_at)), interval);
  for (const double bound : {interval.lower, interval.upper}) {
    if (std::isfinite(bound)) merge(grid, grid_around(bound, 0, interval), interval);
  }
  if (std::isfinite(interval.width())) {
    const auto count = static_cast<std::size_t>(4096 * std::pow(10.0, detail));
    merge(grid, even_grid(interval.lower, interval.upper, count), interval);
  }
  return grid;
}

}  // namespace mixwell::direct
