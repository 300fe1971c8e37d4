#include "samplers/chains/bound_probe.h"

#include <algorithm>
#include <cmath>

#include "draws/bound_checks.h"
#include "draws/moments.h"
#include "model/invoker.h"
#include "model/pure.h"

namespace mixwell {
namespace {

constexpr std::size_t kPoints = 256;
constexpr std::size_t kReflected = 32;
constexpr std::size_t kMostEvaluations = 512;

// Compares the log density at some of the points with that at their mirror images.
class Mirror {
 public:
  Mirror(const Model& model, std::span<const double> points) : model_(model), points_(points) {}

  // By Jensen's inequality, the mass beyond is at least the mass within times the exponential of
  // the mean gain. That mean is 0 for half a normal and 2 for an exponential.
  bool favours_beyond(std::size_t element, double bound) {
    constexpr double kClearGain = 0.25;
    constexpr std::size_t kTrial = 8;
    if (evaluations_ + 2 * kReflected > kMostEvaluations) return false;
    const std::size_t size = model_.space->size();
    std::vector<double> gains;
    for (std::size_t k = 0; k < kReflected; ++k) {
      // The odd step takes the chains in turn.
      const auto point = points_.subspan(k * (kPoints / kReflected - 1) * size, size);
      if (k == lps_.size()) lps_.push_back(log_density(point));
      image_.assign(point.begin(), point.end());
      image_[element] = bound + (bound - point[element]);
      gains.push_back(log_density(image_) - lps_[k]);
      if (!std::isfinite(gains.back())) return false;
      if (gains.size() == kTrial && Deviations(gains).mean < 0) return false;
    }
    const double mean = centre(gains);
    return mean - 2 * std::sqrt(sum_of_squares(gains)) / kReflected > kClearGain;
  }

 private:
  double log_density(std::span<const double> point) {
    ++evaluations_;
    return invoker_.log_density(model_, Caller::kLogDensity, point, nullptr);
  }

  const Model& model_;
  std::span<const double> points_;
  Invoker invoker_{0};
  std::vector<double> lps_;
  std::vector<double> image_;
  std::size_t evaluations_ = 0;
};

bool can_probe(const Model& model, const Layout& layout) {
  if (model.identity.empty() || (model.log_density.flags & kPureDensity) == 0 || model.prior) {
    return false;
  }
  const Columns& columns = *layout.columns;
  const std::size_t last = layout.derived_at - 1;
  const bool keeps_parameters = last < layout.kept.size() && layout.kept[last] == last;
  return keeps_parameters && std::ranges::any_of(columns.traits(), &ColumnTraits::is_bounded);
}

}  // namespace

BoundProbe::BoundProbe(const Model& model, const Settings& settings, const Layout& layout)
    : model_(model),
      first_column_(layout.values_at),
      values_per_draw_(settings.chains * model.space->size()),
      applies_(can_probe(model, layout)) {}

void BoundProbe::observe(const Draws& draws) {
  if (!applies_ || done_) return;
  const std::size_t size = model_.space->size();
  for (std::size_t i = points_.size() / values_per_draw_ - released_;
       i < draws.count && points_.size() < kPoints * size; ++i) {
    std::size_t at = points_.size();
    points_.resize(at + values_per_draw_);
    for (std::size_t chain = 0; chain < draws.chains; ++chain) {
      for (std::size_t k = 0; k < size; ++k) {
        points_[at++] = draws.series(first_column_ + k, chain)[i];
      }
    }
  }
  if (points_.size() < kPoints * size) return;
  note_ = look(*draws.columns);
  done_ = true;
  points_ = std::vector<double>();
}

std::optional<Warning> BoundProbe::look(const Columns& columns) const {
  const std::size_t size = model_.space->size();
  struct Suspect {
    double steepness;
    double width;
    std::size_t element;
    double bound;
  };
  std::vector<Suspect> suspects;
  std::vector<double> values(kPoints);
  for (std::size_t k = 0; k < size; ++k) {
    const ColumnTraits& range = columns.traits()[first_column_ + k];
    if (!range.is_bounded()) continue;
    for (std::size_t i = 0; i < kPoints; ++i) values[i] = points_[i * size + k];
    for (const double bound : {range.lower, range.upper}) {
      const std::optional<Pile> pile = pile_at(bound, values, range);
      if (pile && pile->median > 0) {
        suspects.push_back({pile->tenth / pile->median, pile->median, k, bound});
      }
    }
  }
  // The evaluations may not reach them all.
  std::ranges::stable_sort(suspects, {}, &Suspect::steepness);

  Mirror mirror(model_, points_);
  Offenders piles;
  double worst_bound = 0;
  for (const Suspect& suspect : suspects) {
    if (!mirror.favours_beyond(suspect.element, suspect.bound)) continue;
    piles.add(first_column_ + suspect.element, -suspect.width);
    if (piles.worst == first_column_ + suspect.element) worst_bound = suspect.bound;
  }
  if (piles.count == 0) return std::nullopt;
  return bound_warning(columns, piles, worst_bound);
}

}  // namespace mixwell
