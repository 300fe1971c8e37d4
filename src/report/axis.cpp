#include "report/axis.h"

#include <algorithm>
#include <cmath>

#include "io/number.h"
#include "support/text.h"

namespace mixwell::report {
namespace {

constexpr double kMostTicks = 6.5;
constexpr double kMargin = 0.03;

double exponent_of(double positive) { return std::floor(std::log10(positive)); }

// The least of 1, 2 or 5 times a power of ten that is at least this long.
double round_step(double least, Scale scale) {
  if (scale == Scale::kWhole && least < 1) return 1;
  const double power = std::pow(10.0, exponent_of(least));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

// A round number to measure from, if ticks would otherwise differ only in their last digits.
double offset_for(double low, double high) {
  if (low == high || high - low >= 1e-4 * std::abs(low)) return 0;
  const double digits = exponent_of(std::abs(low)) - exponent_of(high - low) - 1;
  return io::parse_number(concat(Rounded{low, static_cast<int>(digits)})).value_or(low);
}

double unit_for(double largest) {
  if (largest == 0 || (largest >= 0.01 && largest <= 1e6)) return 1;
  return std::pow(10.0, std::max(-306.0, 3 * std::floor(exponent_of(largest) / 3)));
}

std::string label_of(double value) {
  return concat(value < 0 ? "−" : "", Rounded{std::abs(value), 7});
}

}  // namespace

Axis::Axis(double low, double high, Scale scale, double most_bins) : scale_(scale) {
  if (scale != Scale::kLog) {
    offset_ = offset_for(low, high);
    unit_ = unit_for(std::max(std::abs(low - offset_), std::abs(high - offset_)));
    if (unit_ != 1) scale_ = Scale::kReal;
  }
  const double room = coordinate(low) == coordinate(high) ? 1 : 0;
  const double from = coordinate(low) - room;
  const double to = coordinate(high) + room;
  if (most_bins == 0) {
    first_ = from - kMargin * (to - from);
    length_ = (1 + 2 * kMargin) * (to - from);
    return;
  }
  step_ = round_step((to - from) / most_bins, scale_);
  first_ = std::floor(from / step_);
  length_ = std::max(1.0, std::ceil(to / step_) - first_);
  bins_ = static_cast<std::size_t>(length_);
}

Axis Axis::from_zero(double high, Scale scale) {
  Axis axis(0, high, scale);
  axis.first_ = axis.coordinate(0);
  return axis;
}

// Whole numbers lie in the middle of their bins, and every bin holds equally many.
double Axis::coordinate(double value) const {
  if (scale_ == Scale::kLog) return std::log10(value);
  return (value - offset_) / unit_ + (scale_ == Scale::kWhole ? 0.5 : 0);
}

double Axis::steps_from_start(double value) const { return coordinate(value) / step_ - first_; }

double Axis::share(double value) const { return steps_from_start(value) / length_; }

std::size_t Axis::bin_of(double value) const {
  const double steps = steps_from_start(value);
  if (!(steps >= 0 && steps <= length_)) return bins_;
  return std::min(static_cast<std::size_t>(steps), bins_ - 1);
}

std::vector<double> Axis::count(std::span<const double> values) const {
  std::vector<double> counts(bins_ + 1);
  for (const double value : values) ++counts[bin_of(value)];
  return counts;
}

std::vector<Tick> Axis::ticks() const {
  const double span = length_ * step_;
  if (scale_ == Scale::kLog && span < 3) return log_ticks();
  const double from = first_ * step_ - (scale_ == Scale::kWhole ? 0.5 : 0);
  const double step = round_step(span / kMostTicks, scale_ == Scale::kLog ? Scale::kWhole : scale_);
  constexpr double kSlack = 1e-9;  // keeps a tick that rounding puts just past an end
  std::vector<Tick> ticks;
  for (auto k = std::llround(std::ceil(from / step - kSlack));; ++k) {
    const double at = static_cast<double>(k) * step;
    if (at - from > span * (1 + kSlack)) return ticks;
    const double value = scale_ == Scale::kLog ? std::pow(10, at) : at;
    if (at == 0 || std::isnormal(value)) ticks.push_back({(at - from) / span, label_of(value)});
  }
}

// Between the powers of ten, on a short axis.
std::vector<Tick> Axis::log_ticks() const {
  const std::string_view digits = length_ * step_ < 2 ? "125" : "13";
  std::vector<Tick> ticks;
  for (int decade = 0; decade < 4; ++decade) {
    for (const char digit : digits) {
      const double value = (digit - '0') * std::pow(10, std::floor(first_ * step_) + decade);
      if (covers(value)) ticks.push_back({share(value), label_of(value)});
    }
  }
  return ticks;
}

std::string Axis::title(std::string_view name) const {
  std::string text(name);
  if (scale_ == Scale::kLog) text += ", log scale";
  if (offset_ != 0) text += concat(offset_ > 0 ? " − " : " + ", std::abs(offset_));
  if (unit_ != 1) text += concat(", in units of ", Rounded{unit_});
  return text;
}

}  // namespace mixwell::report
