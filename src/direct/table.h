// A distribution as pieces that are divided until each is accurate, and its quantiles.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "direct/curve.h"
#include "direct/piece.h"

namespace mixwell::direct {

// What differs between a density and a CDF.
class Source {
 public:
  virtual ~Source() = default;

  virtual Points evaluate(std::span<const double> x) = 0;
  // Fills in a piece that arrives with its interval and a place to split.
  virtual void fit(Piece& piece, std::span<const Point> nodes, std::span<const Point> checks) = 0;
};

// The part of a curve that matters, and ascending points of it that the pieces must agree with.
struct Survey {
  Interval interval;
  Points points;
  double log_total = 0;  // of the mass, roughly
};

class Table {
 public:
  // Each piece's error comes to at most `tolerance` of the total mass. `name` is the curve's.
  Table(Source& source, const Survey& survey, double tolerance, std::string_view name);

  // For u strictly between 0 and 1.
  double quantile(double u) const;

 private:
  std::vector<Piece> pieces_;
  std::vector<double> below_;       // the probability below each piece, and then 1
  std::vector<std::size_t> guide_;  // the first piece that each equal stretch of u can fall in
};

}  // namespace mixwell::direct
