#include "approximations/coverage.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <utility>

#include "draws/weights.h"

namespace mixwell {
namespace {

// Gives a standard normal in some dimensions a new length, from a Pareto distribution of index 1/2
// that begins near the edge of its bulk. So every scale beyond that gets some probes.
class Stretch {
 public:
  explicit Stretch(std::size_t dimension)
      : dimension_(static_cast<double>(dimension)), shortest_(std::sqrt(dimension_) + 1) {
    // The normal's length has the density r^(d - 1) exp(-r^2 / 2) / (2^(d/2 - 1) gamma(d / 2)).
    log_constant_ = std::log(shortest_) / 2 - std::numbers::ln2;
    if (dimension % 2 == 1) log_constant_ += std::log(std::numbers::pi / 2) / 2;
    for (std::size_t d = dimension; d > 2; d -= 2) log_constant_ += std::log(d - 2);
  }

  double length(double uniform) const { return shortest_ / (uniform * uniform); }

  // Adds the log of its density, over the normal's, to `log_base`, and notes that unless it is 0.
  void add_term(Vector& terms, double log_base, double length) const {
    if (length < shortest_) return;
    terms.push_back(log_base + log_constant_ + length * length / 2 -
                    (dimension_ + 0.5) * std::log(length));
  }

 private:
  double dimension_;
  double shortest_;
  double log_constant_;
};

// An even mixture of the normals, each stretched in turn in all directions, along one of its axes,
// and along the line to the next normal. Paths that end on a ridge are strung out along it.
class Probes {
 public:
  Probes(const ParameterSpace& space, std::span<const Normal> normals, Random& random)
      : space_(space),
        normals_(normals),
        random_(random),
        whole_(space.dimension()),
        next_axis_(random() % space.dimension()) {
    for (std::size_t k = 0; k < normals.size(); ++k) {
      Vector& chord = chords_.emplace_back(space.dimension());
      normals[k].metric.whiten_offset(chord, normals[(k + 1) % normals.size()].mean,
                                      normals[k].mean);
      const double length = std::sqrt(dot(chord, chord));
      if (!std::isnormal(length)) ways_ = 2;
      for (double& part : chord) part /= length;
    }
  }

  // Nothing if it is too far out to ask the model about.
  std::optional<Vector> draw(std::size_t index) {
    constexpr double kFarthest = 1000;
    const std::size_t k = random_() % normals_.size();
    Vector z(space_.dimension());
    random_.fill_normal(z);
    const double uniform = random_.uniform();
    if (single_.length(uniform) > kFarthest) return std::nullopt;
    if (index % ways_ == 0) {
      const double factor = whole_.length(uniform) / std::sqrt(dot(z, z));
      for (double& part : z) part *= factor;
    } else if (index % ways_ == 1) {
      double& part = z[next_axis_++ % z.size()];
      part = std::copysign(single_.length(uniform), part);
    } else {
      const double along = dot(z, chords_[k]);
      const double shift = std::copysign(single_.length(uniform), along) - along;
      for (std::size_t i = 0; i < z.size(); ++i) z[i] += shift * chords_[k][i];
    }
    Vector position = normals_[k].at(z);
    if (is_extreme(position, normals_[k].mean)) return std::nullopt;
    return position;
  }

  double log_density(const Vector& position) const {
    Vector terms;
    Vector z(position.size());
    const double log_axes = std::log(z.size());
    for (std::size_t k = 0; k < normals_.size(); ++k) {
      normals_[k].metric.whiten_offset(z, position, normals_[k].mean);
      const double log_base = -dot(z, z) / 2 - normals_[k].log_normaliser();
      whole_.add_term(terms, log_base, std::sqrt(dot(z, z)));
      for (const double part : z) single_.add_term(terms, log_base - log_axes, std::abs(part));
      if (ways_ == 3) single_.add_term(terms, log_base, std::abs(dot(z, chords_[k])));
    }
    // Only rounding can hide the term that made a probe, and then it gets no weight.
    if (terms.empty()) return std::numeric_limits<double>::infinity();
    return normalise_exp(terms, terms) - std::log(ways_ * normals_.size());
  }

 private:
  // A bounded coordinate is a logarithm or the like, and a model may not be ready for a scale of
  // 1e-200.
  bool is_extreme(const Vector& position, const Vector& mean) const {
    constexpr double kLongestBoundedMove = 10;
    for (std::size_t i = 0; i < position.size(); ++i) {
      if (std::abs(position[i] - mean[i]) > kLongestBoundedMove && !space_.is_unbounded(i)) {
        return true;
      }
    }
    return false;
  }

  const ParameterSpace& space_;
  std::span<const Normal> normals_;
  Random& random_;
  Stretch whole_;
  Stretch single_{1};
  std::vector<Vector> chords_;  // of length 1, in each normal's own coordinates
  std::size_t ways_ = 3;        // to stretch; 2 if there are no chords
  std::size_t next_axis_;
};

Task<> probe(Lane& lane, const ParameterSpace& space, std::span<const Normal> normals,
             std::size_t count, const std::function<bool(const Point&)>& missed,
             Vector& log_weights) {
  Probes probes(space, normals, lane.random());
  for (std::size_t index = 0; index < count;) {
    std::vector<Point> points;
    while (index < count && points.size() < points_at_once(space.dimension())) {
      if (std::optional<Vector> position = probes.draw(index++)) {
        points.push_back({std::move(*position), {}});
      }
    }
    co_await lane.evaluate(points);
    for (const Point& point : points) {
      if (!std::isfinite(point.lp) || !missed(point)) continue;
      const double log_weight = point.lp - probes.log_density(point.position);
      if (std::isfinite(log_weight)) log_weights.push_back(log_weight);
    }
  }
}

}  // namespace

double log_missed_mass(Run& run, std::span<const Normal> normals, std::size_t count,
                       const std::function<bool(const Point&)>& missed) {
  Vector log_weights;
  if (run.space().dimension() > 0) {
    run.driver().run(1, [&](Lane& lane, std::size_t /*index*/) {
      return probe(lane, run.space(), normals, count, missed, log_weights);
    });
  }
  if (log_weights.size() < 2) return -std::numeric_limits<double>::infinity();
  // One heavy weight may be luck, so the heaviest is left out.
  log_weights.erase(std::ranges::max_element(log_weights));
  return normalise_exp(log_weights, log_weights) - std::log(count);
}

}  // namespace mixwell
