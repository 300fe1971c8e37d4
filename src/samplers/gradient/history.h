// The draws and gradients that a metric is fitted to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/density.h"
#include "samplers/gradient/mobility.h"
#include "support/archive.h"

namespace mixwell {

// Memory is bounded: when it is full, it keeps every other point from then on.
class History {
 public:
  History(std::size_t dimension, std::size_t capacity)
      : dimension_(dimension), capacity_(capacity) {}

  void add(const Point& point);
  void keep_latest(std::size_t count);
  void clear() { points_ = std::vector<Point>(); }
  std::span<const Point> points() const { return points_; }

  Mobility mobility() const;
  // The fewest times that the points cross the range of any one coordinate: roughly, the effective
  // sample size of the slowest.
  double crossings() const;

  void save(Writer& writer) const;
  void load(Reader& reader);

 private:
  std::size_t dimension_;
  std::size_t capacity_;
  std::vector<Point> points_;
  std::uint64_t stride_ = 1;
  std::uint64_t skipped_ = 0;
};

}  // namespace mixwell
