#include "model/transforms/varying.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "model/transforms/array.h"
#include "model/transforms/element_maps.h"
#include "simd/linear.h"

namespace mixwell {
namespace {

// A sum of logs that multiplies for as long as it safely can. It is finite only if every term is.
class LogSum {
 public:
  void add_log_of(double factor) {
    const double next = product_ * factor;
    if (next > 1e-290 && next < 1e290) {
      product_ = next;
    } else {
      sum_ = total() + std::log(factor);
      product_ = 1;
    }
  }
  double total() const { return sum_ + std::log(product_); }

 private:
  double product_ = 1;
  double sum_ = 0;
};

// Scratch holds the ranges, their adjoints, and `kept` more numbers.
class Varying : public Transform {
 public:
  void unconstrain(const double* x, double* ranges, double* u) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      double unused = 0;
      make_elementwise(range(ranges, i), 1)->unconstrain(x + i, &unused, u + i);
    }
  }

 protected:
  Varying(const RangeLayout& layout, std::size_t size, std::size_t kept)
      : Transform({size, size, 2 * layout.size(size) + kept}),
        layout_(layout),
        second_at_(layout.second_at(size)),
        adjoints_at_(layout.size(size)) {}

  Range range(const double* ranges, std::size_t i) const {
    return range_at(layout_, ranges, size(), i);
  }

  const RangeLayout layout_;
  const std::size_t second_at_;
  const std::size_t adjoints_at_;

 private:
  std::optional<Violation> check_finite_values(const double* x, double* ranges) const override {
    for (std::size_t i = 0; i < size(); ++i) {
      if (auto violation = check_inside(range(ranges, i), x[i], i)) return violation;
    }
    return std::nullopt;
  }
};

class VaryingBounds final : public Varying {
 public:
  VaryingBounds(const RangeLayout& layout, std::size_t size) : Varying(layout, size, size) {}

  Constrained constrain(const double* u, double* x, double* scratch) const override {
    double* kept = scratch + 2 * adjoints_at_;
    Constrained result{0, true};
    LogSum log_lengths;
    for (std::size_t i = 0; i < size(); ++i) {
      const Range bounds = range(scratch, i);
      Mapped mapped{u[i], 0};
      if (bounds.is_interval()) {
        const IntervalMap map(bounds);
        mapped = map.constrain(u[i], kept[i]);
        log_lengths.add_log_of(map.width());
        log_lengths.add_log_of(map.unit());
      } else if (bounds.is_bounded()) {
        kept[i] = HalfLineMap::slope(u[i]);
        mapped = HalfLineMap(bounds).constrain(u[i], kept[i]);
      }
      x[i] = mapped.x;
      result.log_jacobian += mapped.log_jacobian;
      result.inside &= bounds.surrounds(x[i]);
    }
    result.log_jacobian += log_lengths.total();
    return result;
  }

  void pull_back(const double* u, const double*, Adjoint adjoint, double* scratch,
                 double* grad_u) const override {
    const double* kept = scratch + 2 * adjoints_at_;
    double* grad_ranges = scratch + adjoints_at_;
    std::fill_n(grad_ranges, adjoints_at_, 0.0);
    for (std::size_t i = 0; i < size(); ++i) {
      const Range bounds = range(scratch, i);
      const double grad_x = adjoint.x[i];
      double& grad_lower = grad_ranges[layout_.first_shared ? 0 : i];
      double& grad_upper = grad_ranges[second_at_ + (layout_.second_shared ? 0 : i)];
      if (bounds.is_interval()) {
        const IntervalMap map(bounds);
        grad_u[i] = map.pull_back(u[i], kept[i], grad_x, adjoint.log_jacobian);
        const double grad_length = adjoint.log_jacobian / map.width() / map.unit();
        grad_lower += grad_x * (u[i] > 0 ? kept[i] : 1 - kept[i]) - grad_length;
        grad_upper += grad_x * (u[i] > 0 ? 1 - kept[i] : kept[i]) + grad_length;
      } else if (bounds.is_bounded()) {
        grad_u[i] = HalfLineMap(bounds).pull_back(kept[i], grad_x, adjoint.log_jacobian);
        (bounds.has_lower() ? grad_lower : grad_upper) += grad_x;
      } else {
        grad_u[i] = grad_x;
      }
    }
  }
};

// Non-centring. Each step is a plain loop over the whole variable, so that it runs as SIMD.
class VaryingAffine final : public Varying {
 public:
  VaryingAffine(const RangeLayout& layout, std::size_t size) : Varying(layout, size, 0) {}

  Constrained constrain(const double* u, double* x, double* offsets) const override {
    const double* multipliers = offsets + second_at_;
    multiply(x, u, multipliers);
    if (layout_.first_shared) {
      for (std::size_t i = 0; i < size(); ++i) x[i] += *offsets;
    } else {
      for (std::size_t i = 0; i < size(); ++i) x[i] += offsets[i];
    }
    const double log_jacobian = sum_logs(multipliers);
    return {log_jacobian, std::isfinite(log_jacobian) && all_finite(x, size())};
  }

  void pull_back(const double* u, const double*, Adjoint adjoint, double* scratch,
                 double* grad_u) const override {
    const double* multipliers = scratch + second_at_;
    double* grad_offsets = scratch + adjoints_at_;
    double* grad_multipliers = grad_offsets + second_at_;
    multiply(grad_u, adjoint.x, multipliers);
    if (layout_.first_shared) {
      *grad_offsets = std::reduce(adjoint.x, adjoint.x + size());
    } else {
      std::copy_n(adjoint.x, size(), grad_offsets);
    }
    if (layout_.second_shared) {
      *grad_multipliers =
          linear_.dot(adjoint.x, u, size()) + size() * adjoint.log_jacobian / *multipliers;
      return;
    }
    for (std::size_t i = 0; i < size(); ++i) {
      grad_multipliers[i] = adjoint.x[i] * u[i] + adjoint.log_jacobian / multipliers[i];
    }
  }

 private:
  void multiply(double* out, const double* values, const double* multipliers) const {
    if (layout_.second_shared) {
      for (std::size_t i = 0; i < size(); ++i) out[i] = values[i] * *multipliers;
    } else {
      linear_.multiply(out, values, multipliers, size());
    }
  }

  double sum_logs(const double* multipliers) const {
    if (layout_.second_shared) return size() * std::log(*multipliers);
    LogSum sum;
    for (std::size_t i = 0; i < size(); ++i) sum.add_log_of(multipliers[i]);
    return sum.total();
  }

  const simd::LinearKernels& linear_ = simd::linear_kernels();
};

// Puts the coordinates of an interleaved array into the order of its values and ranges. Scratch
// holds the inner transform's, then those coordinates, then their gradient.
class Reordered final : public Transform {
 public:
  Reordered(std::vector<std::size_t> positions, std::unique_ptr<Transform> inner)
      : Transform({inner->size(), inner->size(), inner->scratch_size() + 2 * inner->size()}),
        positions_(std::move(positions)),
        inner_(std::move(inner)) {}

  Constrained constrain(const double* u, double* x, double* scratch) const override {
    double* inner_u = scratch + inner_->scratch_size();
    for (std::size_t k = 0; k < size(); ++k) inner_u[positions_[k]] = u[k];
    return inner_->constrain(inner_u, x, scratch);
  }

  void pull_back(const double*, const double* x, Adjoint adjoint, double* scratch,
                 double* grad_u) const override {
    double* inner_u = scratch + inner_->scratch_size();
    inner_->pull_back(inner_u, x, adjoint, scratch, inner_u + size());
    gather(positions_, inner_u + size(), grad_u);
  }

  void unconstrain(const double* x, double* scratch, double* u) const override {
    double* inner_u = scratch + inner_->scratch_size();
    inner_->unconstrain(x, scratch, inner_u);
    gather(positions_, inner_u, u);
  }

 private:
  std::optional<Violation> check_finite_values(const double* x, double* scratch) const override {
    return inner_->check(x, scratch);
  }

  std::vector<std::size_t> positions_;
  std::unique_ptr<Transform> inner_;
};

}  // namespace

Range range_at(const RangeLayout& layout, const double* ranges, std::size_t size, std::size_t i) {
  const double first = ranges[layout.first_shared ? 0 : i];
  const double second = ranges[layout.second_at(size) + (layout.second_shared ? 0 : i)];
  return layout.bounds ? Range{.lower = first, .upper = second}
                       : Range{.offset = first, .multiplier = second};
}

std::unique_ptr<Transform> make_varying(const RangeLayout& layout,
                                        std::span<const std::size_t> array_sizes,
                                        std::size_t item_size) {
  std::vector<std::size_t> positions = declared_positions(array_sizes, item_size);
  std::unique_ptr<Transform> transform;
  if (layout.bounds) {
    transform = std::make_unique<VaryingBounds>(layout, positions.size());
  } else {
    transform = std::make_unique<VaryingAffine>(layout, positions.size());
  }
  if (!interleaves(array_sizes, item_size)) return transform;
  return std::make_unique<Reordered>(std::move(positions), std::move(transform));
}

}  // namespace mixwell
