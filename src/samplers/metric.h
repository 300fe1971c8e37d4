// A metric, as the linear map that would make the posterior a standard normal:
//   position = D (I + U diag(stretch) U') z
// D holds a scale for each coordinate and U a few orthonormal directions. No directions make a
// diagonal metric, and a full set a dense one. Samplers work in z, where momenta have unit mass.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "simd/linear.h"
#include "support/archive.h"
#include "support/vector.h"

namespace mixwell {

class Metric {
 public:
  Metric() = default;
  // `variances` are along the directions, in units of the scales.
  explicit Metric(Vector scales, Vector directions = {}, std::span<const double> variances = {});

  // From a matrix, or from its diagonal alone. Nothing unless it is positive definite.
  static std::optional<Metric> from_covariance(std::span<const double> covariance,
                                               std::size_t dimension);

  // The metric of a changed model, whose coordinate i was sources[i] here. New coordinates get NaN
  // scales, to be guessed by with_missing_scales.
  Metric rearranged(std::span<const std::optional<std::size_t>> sources) const;
  Metric with_missing_scales(const Vector& guesses) const;
  // The metric of these coordinates alone. An empty one stays empty.
  Metric restricted(std::span<const std::size_t> coordinates) const;
  // Replaces NaN scales at these coordinates by those of `part`, with its directions if all were.
  void fill_in(const Metric& part, std::span<const std::size_t> coordinates);

  std::size_t dimension() const { return scales_.size(); }
  std::size_t rank() const { return stretch_.size(); }
  const Vector& scales() const { return scales_; }
  // Over the coordinates whose scales are known.
  double log_volume() const;
  Vector variances() const;
  Vector covariance() const;

  // to = from + length * (the direction z, as a change of position)
  void move(Vector& to, const Vector& from, double length, const Vector& z) const;
  // The gradient with respect to z.
  void whiten_gradient(Vector& out, const Vector& gradient) const;
  // The z that moves `origin` to `position`.
  void whiten_offset(Vector& out, const Vector& position, const Vector& origin) const;

  void save(Writer& writer) const;
  void load(Reader& reader);

 private:
  void stretch_along_directions(Vector& v, bool inverse) const;

  const simd::LinearKernels* linear_ = &simd::linear_kernels();
  Vector scales_;
  Vector directions_;
  Vector stretch_;
  mutable Vector weights_;  // scratch: a metric belongs to one chain
  mutable Vector stretched_;
};

}  // namespace mixwell
