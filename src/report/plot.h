// One figure: a frame with two axes, and paths inside it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "report/axis.h"
#include "report/page.h"

namespace mixwell::report {

// Places are whole numbers, two to a pixel. Styles are the classes of style.h.
class Plot {
 public:
  static constexpr double kLow = 380;
  static constexpr double kTall = 560;

  // `what` describes the figure to a reader who cannot see it.
  Plot(Page& page, std::string_view what, const Axis& x_axis, std::string_view x_name,
       const Axis& y_axis, std::string_view y_name, double height = kLow);

  // A value beyond an axis is placed at its end.
  double x(double value) const;
  double y(double value) const;
  double x_edge(std::size_t bin) const;
  double y_edge(std::size_t bin) const;
  double bottom() const { return bottom_; }

  // What follows is drawn in this style.
  void path(std::string_view style);
  // A dot, which the next line starts from.
  void move_to(double across, double down);
  // At the start of a path, or with the pen lifted, this is a move.
  void line_to(double across, double down);
  void lift_pen() { pen_is_down_ = false; }
  void box(double left, double top, double right, double base);
  // One for each bin of the x axis.
  void bars(std::span<const double> heights);

  // Adds to the caption: a sample of a style and its meaning, or a remark.
  void key(std::string_view style, std::string_view meaning);
  void remark(std::string_view text);
  // Remarks on `count` things that lie beyond the axes, if there are any.
  void remark_outside(double count, std::string_view noun);

  void finish();

 private:
  Page& page_;
  Page caption_;
  Axis x_axis_;
  Axis y_axis_;
  double left_ = 76;
  double bottom_;
  bool pen_is_down_ = false;
};

// A sample of a style, and its meaning.
void add_key(Page& page, std::string_view style, std::string_view meaning);

}  // namespace mixwell::report
