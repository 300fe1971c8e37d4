// Where numbers fall along one side of a plot, with round ticks and round bins at any magnitude.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mixwell::report {

enum class Scale { kReal, kWhole, kLog };

struct Tick {
  double share;
  std::string label;
};

class Axis {
 public:
  // Covers two finite values, with a margin; or in at most about `most_bins` bins of a round width.
  Axis(double low, double high, Scale scale, double most_bins = 0);
  // From exactly 0 to a little past `high`.
  static Axis from_zero(double high, Scale scale);

  // 0 at the start and 1 at the end.
  double share(double value) const;
  bool covers(double value) const { return share(value) >= 0 && share(value) <= 1; }

  std::size_t bins() const { return bins_; }
  // A bin holds its lower edge, and the last both edges. bins() for a value that is in none.
  std::size_t bin_of(double value) const;
  // The count in each bin, then of the values in none.
  std::vector<double> count(std::span<const double> values) const;

  std::vector<Tick> ticks() const;
  // The name with what a reader needs to read the ticks, as in "x − 1e+09, in units of 1e-06".
  std::string title(std::string_view name) const;

 private:
  double coordinate(double value) const;
  double steps_from_start(double value) const;
  std::vector<Tick> log_ticks() const;

  Scale scale_;
  double offset_ = 0;
  double unit_ = 1;
  // In coordinates, the axis runs from first_ * step_ over length_ steps, each a bin if it has any.
  double step_ = 1;
  double first_ = 0;
  double length_ = 1;
  std::size_t bins_ = 0;
};

}  // namespace mixwell::report
