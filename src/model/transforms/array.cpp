#include "model/transforms/array.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

namespace mixwell {
namespace {

std::size_t product(std::span<const std::size_t> sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), std::size_t{1}, std::multiplies());
}

// Scratch holds the values in item order, then their adjoints, then each part's own scratch.
class Array final : public Transform {
 public:
  Array(std::vector<std::size_t> positions, std::size_t count, std::unique_ptr<Transform> part)
      : Transform({positions.size(), count * part->dimension(),
                   2 * positions.size() + count * part->scratch_size()}),
        positions_(std::move(positions)),
        count_(count),
        part_(std::move(part)) {}

  Constrained constrain(const double* u, double* x, double* scratch) const override {
    Constrained result{0, true};
    for (std::size_t n = 0; n < count_; ++n) {
      const Constrained part =
          part_->constrain(u + u_at(n), scratch + x_at(n), scratch + scratch_at(n));
      result.log_jacobian += part.log_jacobian;
      result.inside &= part.inside;
    }
    for (std::size_t k = 0; k < size(); ++k) x[positions_[k]] = scratch[k];
    return result;
  }

  void pull_back(const double* u, const double*, Adjoint adjoint, double* scratch,
                 double* grad_u) const override {
    double* grad_x = scratch + size();
    gather(positions_, adjoint.x, grad_x);
    for (std::size_t n = 0; n < count_; ++n) {
      part_->pull_back(u + u_at(n), scratch + x_at(n), {grad_x + x_at(n), adjoint.log_jacobian},
                       scratch + scratch_at(n), grad_u + u_at(n));
    }
  }

  void unconstrain(const double* x, double* scratch, double* u) const override {
    gather(positions_, x, scratch);
    for (std::size_t n = 0; n < count_; ++n) {
      part_->unconstrain(scratch + x_at(n), scratch + scratch_at(n), u + u_at(n));
    }
  }

 private:
  std::optional<Violation> check_finite_values(const double* x, double* scratch) const override {
    gather(positions_, x, scratch);
    for (std::size_t n = 0; n < count_; ++n) {
      std::optional<Violation> violation = part_->check(scratch + x_at(n), scratch + scratch_at(n));
      if (!violation) continue;
      if (auto& element = violation->element) element = positions_[x_at(n) + *element];
      return violation;
    }
    return std::nullopt;
  }

  std::size_t x_at(std::size_t n) const { return n * part_->size(); }
  std::size_t u_at(std::size_t n) const { return n * part_->dimension(); }
  std::size_t scratch_at(std::size_t n) const { return 2 * size() + n * part_->scratch_size(); }

  std::vector<std::size_t> positions_;
  std::size_t count_;
  std::unique_ptr<Transform> part_;
};

}  // namespace

std::size_t declared_position(std::span<const std::size_t> array_sizes, std::size_t item_size,
                              std::size_t k) {
  std::size_t position = k % item_size;
  std::size_t item = k / item_size;
  for (std::size_t i = array_sizes.size(); i-- > 0;) {
    position = position * array_sizes[i] + item % array_sizes[i];
    item /= array_sizes[i];
  }
  return position;
}

std::vector<std::size_t> declared_positions(std::span<const std::size_t> array_sizes,
                                            std::size_t item_size) {
  std::vector<std::size_t> positions(product(array_sizes) * item_size);
  for (std::size_t k = 0; k < positions.size(); ++k) {
    positions[k] = declared_position(array_sizes, item_size, k);
  }
  return positions;
}

void gather(std::span<const std::size_t> positions, const double* declared, double* by_item) {
  for (std::size_t k = 0; k < positions.size(); ++k) by_item[k] = declared[positions[k]];
}

bool interleaves(std::span<const std::size_t> array_sizes, std::size_t item_size) {
  const auto varies = [](std::size_t size) { return size > 1; };
  return std::count_if(array_sizes.begin(), array_sizes.end(), varies) + varies(item_size) > 1;
}

std::unique_ptr<Transform> make_array(std::span<const std::size_t> array_sizes,
                                      std::size_t item_size, std::unique_ptr<Transform> part) {
  const std::size_t count = product(array_sizes) * item_size / part->size();
  if (count == 1 && !interleaves(array_sizes, item_size)) return part;
  return std::make_unique<Array>(declared_positions(array_sizes, item_size), count,
                                 std::move(part));
}

}  // namespace mixwell
