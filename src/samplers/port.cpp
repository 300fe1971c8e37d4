#include "samplers/port.h"

namespace mixwell {

Port::Focus::Focus(Port& port, const Point& whole, std::span<const std::size_t> coordinates)
    : port_(port) {
  port.whole_.position = whole.position;
  port.whole_.exact = whole.exact;
  port.block_ = coordinates;
}

Point& Port::widened() {
  for (std::size_t i = 0; i < block_.size(); ++i) whole_.position[block_[i]] = point_->position[i];
  whole_.gradient.resize(point_->gradient.empty() ? 0 : whole_.position.size());
  return whole_;
}

void Port::narrow() {
  point_->lp = whole_.lp;
  for (std::size_t i = 0; i < point_->gradient.size(); ++i) {
    point_->gradient[i] = whole_.gradient[block_[i]];
  }
}

}  // namespace mixwell
