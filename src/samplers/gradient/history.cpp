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

double History::crossings() const {
  const auto count = static_cast<double>(points_.size());
  Vector sums(dimension_);
  Vector squares(dimension_);
  Vector jumps(dimension_);
  for (std::size_t t = 1; t < points_.size(); ++t) {
    for (std::size_t i = 0; i < dimension_; ++i) {
      const double offset = points_[t].position[i] - points_[0].position[i];
      const double jump = points_[t].position[i] - points_[t - 1].position[i];
      sums[i] += offset;
      squares[i] += offset * offset;
      jumps[i] += jump * jump;
    }
  }
  double fewest = count;
  for (std::size_t i = 0; i < dimension_; ++i) {
    const double variance = (squares[i] - sums[i] * sums[i] / count) / count;
    fewest = std::min(fewest, variance > 0 ? jumps[i] / (4 * variance) : 0);
  }
  return fewest;
}

void History::save(Writer& writer) const { writer(points_, stride_, skipped_); }

void History::load(Reader& reader) {
  reader(points_, stride_, skipped_);
  for (const Point& point : points_) {
    require_consistent(point.position.size() == dimension_ && point.gradient.size() == dimension_);
  }
}

}  // namespace mixwell
