#include "samplers/metric.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "samplers/dense.h"

namespace mixwell {

Metric::Metric(Vector scales, Vector directions, std::span<const double> variances)
    : scales_(std::move(scales)), directions_(std::move(directions)) {
  for (const double variance : variances) stretch_.push_back(std::sqrt(variance) - 1);
}

std::optional<Metric> Metric::from_covariance(std::span<const double> covariance,
                                              std::size_t dimension) {
  const bool diagonal = covariance.size() == dimension;
  Vector scales(dimension);
  for (std::size_t i = 0; i < dimension; ++i) {
    scales[i] = std::sqrt(covariance[diagonal ? i : i * dimension + i]);
    if (!(scales[i] > 0 && std::isfinite(scales[i]))) return std::nullopt;
  }
  if (diagonal) return Metric(std::move(scales));
  Matrix correlation(dimension, dimension);
  for (std::size_t j = 0; j < dimension; ++j) {
    for (std::size_t i = 0; i < dimension; ++i) {
      correlation(i, j) = covariance[j * dimension + i] / scales[i] / scales[j];
    }
  }
  Spectrum spectrum = symmetric_spectrum(correlation);
  if (!spectrum.positive()) return std::nullopt;
  return Metric(std::move(scales), std::move(spectrum.vectors.values), spectrum.values);
}

Metric Metric::rearranged(std::span<const std::optional<std::size_t>> sources) const {
  Vector scales(sources.size(), std::numeric_limits<double>::quiet_NaN());
  Matrix rows(sources.size(), rank());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const std::optional<std::size_t> source = sources[i];
    if (!source) continue;
    scales[i] = scales_[*source];
    for (std::size_t k = 0; k < rank(); ++k) rows(i, k) = directions_[k * dimension() + *source];
  }
  // Dropping rows leaves the directions no longer orthonormal: solve again within their span.
  const Matrix basis = principal_directions(rows, rank());
  const Matrix within = transposed_product(rows, basis);
  Matrix weighted = within;
  for (std::size_t j = 0; j < within.columns; ++j) {
    for (std::size_t k = 0; k < rank(); ++k) weighted(k, j) *= stretch_[k] * (stretch_[k] + 2);
  }
  Spectrum spectrum = symmetric_spectrum(transposed_product(within, weighted));
  for (double& value : spectrum.values) value += 1;
  if (!spectrum.positive()) return Metric(std::move(scales));
  return Metric(std::move(scales), product(basis, spectrum.vectors).values, spectrum.values);
}

Metric Metric::with_missing_scales(const Vector& guesses) const {
  if (scales_.empty()) return Metric(guesses);
  Metric filled = *this;
  for (std::size_t i = 0; i < dimension(); ++i) {
    if (std::isnan(scales_[i])) filled.scales_[i] = guesses[i];
  }
  return filled;
}

Metric Metric::restricted(std::span<const std::size_t> coordinates) const {
  if (scales_.empty()) return {};
  return rearranged(
      std::vector<std::optional<std::size_t>>(coordinates.begin(), coordinates.end()));
}

void Metric::fill_in(const Metric& part, std::span<const std::size_t> coordinates) {
  bool all_missing = true;
  for (std::size_t i = 0; i < part.dimension(); ++i) {
    double& scale = scales_[coordinates[i]];
    all_missing = all_missing && std::isnan(scale);
    if (std::isnan(scale)) scale = part.scales_[i];
  }
  for (std::size_t k = 0; all_missing && k < part.rank(); ++k) {
    const std::size_t at = directions_.size();
    directions_.resize(at + dimension());
    for (std::size_t i = 0; i < part.dimension(); ++i) {
      directions_[at + coordinates[i]] = part.directions_[k * part.dimension() + i];
    }
    stretch_.push_back(part.stretch_[k]);
  }
}

double Metric::log_volume() const {
  double sum = 0;
  for (const double scale : scales_) sum += std::isnan(scale) ? 0 : std::log(scale);
  for (const double stretch : stretch_) sum += std::log1p(stretch);
  return sum;
}

Vector Metric::variances() const {
  Vector variances(dimension(), 1.0);
  for (std::size_t k = 0; k < rank(); ++k) {
    const double* direction = &directions_[k * dimension()];
    linear_->add_multiplied(variances.data(), variances.data(), stretch_[k] * (stretch_[k] + 2),
                            direction, direction, dimension());
  }
  for (std::size_t i = 0; i < dimension(); ++i) variances[i] *= scales_[i] * scales_[i];
  return variances;
}

Vector Metric::covariance() const {
  const std::size_t n = dimension();
  Vector covariance(n * n);
  Vector column(n);
  for (std::size_t j = 0; j < n; ++j) {
    std::fill(column.begin(), column.end(), 0.0);
    column[j] = scales_[j];
    stretch_along_directions(column, false);
    stretch_along_directions(column, false);
    linear_->multiply(&covariance[j * n], scales_.data(), column.data(), n);
  }
  return covariance;
}

void Metric::stretch_along_directions(Vector& v, bool inverse) const {
  if (stretch_.empty()) return;
  weights_.resize(rank());
  linear_->project(weights_.data(), {directions_.data(), rank()}, v.data(), v.size());
  for (std::size_t k = 0; k < rank(); ++k) {
    weights_[k] *= inverse ? -stretch_[k] / (1 + stretch_[k]) : stretch_[k];
  }
  linear_->add_columns(v.data(), {directions_.data(), rank()}, weights_.data(), v.size());
}

void Metric::move(Vector& to, const Vector& from, double length, const Vector& z) const {
  const double* direction = z.data();
  if (!stretch_.empty()) {
    stretched_ = z;
    stretch_along_directions(stretched_, false);
    direction = stretched_.data();
  }
  linear_->add_multiplied(to.data(), from.data(), length, scales_.data(), direction, dimension());
}

void Metric::whiten_gradient(Vector& out, const Vector& gradient) const {
  linear_->multiply(out.data(), scales_.data(), gradient.data(), dimension());
  stretch_along_directions(out, false);
}

void Metric::whiten_offset(Vector& out, const Vector& position, const Vector& origin) const {
  for (std::size_t i = 0; i < dimension(); ++i) out[i] = (position[i] - origin[i]) / scales_[i];
  stretch_along_directions(out, true);
}

void Metric::save(Writer& writer) const { writer(scales_, directions_, stretch_); }

void Metric::load(Reader& reader) {
  reader(scales_, directions_, stretch_);
  require_consistent(directions_.size() == dimension() * rank());
}

}  // namespace mixwell
