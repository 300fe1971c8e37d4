#include "report/plot.h"

#include <algorithm>

#include "support/text.h"

namespace mixwell::report {
namespace {

constexpr double kWidth = 680;
constexpr double kRight = 652;
constexpr double kTop = 44;
constexpr double kDigitWidth = 13;
constexpr std::size_t kLongestName = 28;

double between(double start, double end, double share) {
  return start + (end - start) * (share > 0 ? std::min(share, 1.0) : 0);
}

double share_of_bins(std::size_t bin, const Axis& axis) {
  return static_cast<double>(bin) / static_cast<double>(axis.bins());
}

double width_of(std::string_view label) {
  const std::size_t unseen_bytes = label.starts_with("−") ? 2 : 0;
  return kDigitWidth * static_cast<double>(label.size() - unseen_bytes);
}

}  // namespace

Plot::Plot(Page& page, std::string_view what, const Axis& x_axis, std::string_view x_name,
           const Axis& y_axis, std::string_view y_name, double height)
    : page_(page), x_axis_(x_axis), y_axis_(y_axis), bottom_(height - 72) {
  page.add("<figure><svg viewBox='0 0 $ $' role='img' aria-label='$'>", {kWidth, height, what});
  const std::vector<Tick> y_ticks = y_axis.ticks();
  for (const Tick& tick : y_ticks) left_ = std::max(left_, width_of(tick.label) + 16);
  for (const Tick& tick : y_ticks) {
    const double at = between(bottom_, kTop, tick.share);
    page.add("<path class='grid' d='M$ $H$'/><text class='y' x='$' y='$'>$</text>",
             {left_, at, kRight, left_ - 10, at + 7, tick.label});
  }
  double taken = 0;
  for (const Tick& tick : x_axis.ticks()) {
    const double at = between(left_, kRight, tick.share);
    const double half = width_of(tick.label) / 2;
    page.add("<path class='axis' d='M$ $v8'/>", {at, bottom_});
    if (at - half < taken || at + half > kWidth) continue;
    page.add("<text class='x' x='$' y='$'>$</text>", {at, bottom_ + 31, tick.label});
    taken = at + half + kDigitWidth;
  }
  page.add(
      "<text class='name' x='2' y='24'>$</text><text class='x name' x='$' y='$'>$</text>"
      "<path class='axis' d='M$ $H$",
      {y_axis.title(shortened(y_name, kLongestName)), (left_ + kRight) / 2, height - 10,
       x_axis.title(shortened(x_name, kLongestName)), left_, bottom_, kRight});
}

double Plot::x(double value) const { return between(left_, kRight, x_axis_.share(value)); }
double Plot::y(double value) const { return between(bottom_, kTop, y_axis_.share(value)); }

double Plot::x_edge(std::size_t bin) const {
  return between(left_, kRight, share_of_bins(bin, x_axis_));
}

double Plot::y_edge(std::size_t bin) const {
  return between(bottom_, kTop, share_of_bins(bin, y_axis_));
}

void Plot::path(std::string_view style) {
  page_.add("'/><path class='$' d='", {style});
  lift_pen();
}

void Plot::move_to(double across, double down) {
  page_.add("M$ $h0", {across, down});
  pen_is_down_ = true;
}

void Plot::line_to(double across, double down) {
  if (!pen_is_down_) return move_to(across, down);
  page_.add("L$ $", {across, down});
}

void Plot::box(double left, double top, double right, double base) {
  page_.add("M$ $H$V$H$z", {left, top, right, base, left});
}

void Plot::bars(std::span<const double> heights) {
  for (std::size_t bin = 0; bin < x_axis_.bins(); ++bin) {
    if (heights[bin] == 0) continue;
    // A single draw must not vanish among a million.
    box(x_edge(bin) + 1, std::min(y(heights[bin]), bottom_ - 2), x_edge(bin + 1) - 1, bottom_);
  }
}

void Plot::key(std::string_view style, std::string_view meaning) {
  add_key(caption_, style, meaning);
}

void Plot::remark(std::string_view text) { caption_.add("<span>$</span> ", {text}); }

void Plot::remark_outside(double count, std::string_view noun) {
  if (count > 0) remark(concat(counted(static_cast<std::size_t>(count), noun), " out of view"));
}

void Plot::finish() {
  page_.add("'/></svg><figcaption>");
  page_.html += caption_.html;
  page_.add("</figcaption></figure>\n");
}

void add_key(Page& page, std::string_view style, std::string_view meaning) {
  page.add("<span><i class='$'></i>$</span> ", {style, meaning});
}

}  // namespace mixwell::report
