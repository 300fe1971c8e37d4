#include "samplers/gradient/history.h"

#include <algorithm>
#include <utility>

namespace mixwell {

void History::add(const Point& point) {
  if (++skipped_ < stride_) return;
  skipped_ = 0;
  if (points_.size() >= capacity_) {
    for (std::size_t i = 1; 2 * i < points_.size(); ++i) points_[i] = std::move(points_[2 * i]);
    points_.resize((points_.size() + 1) / 2);
    stride_ *= 2;
  }
  points_.push_back(point);
}

void History::keep_latest(std::size_t count) {
  if (count < points_.size()) points_.erase(points_.begin(), points_.end() - count);
}

Mobility History::mobility() const {
  Mobility mobility;
  for (const Point& point : points_) mobility.add(point.position);
  return mobility;
}

double History::crossings() const {
  return mobility().slowest() * (static_cast<double>(points_.size()) - 1) / 2;
}

void History::save(Writer& writer) const { writer(points_, stride_, skipped_); }

void History::load(Reader& reader) {
  reader(points_, stride_, skipped_);
  for (const Point& point : points_) {
    require_consistent(point.position.size() == dimension_ && point.gradient.size() == dimension_);
  }
}

}  // namespace mixwell
