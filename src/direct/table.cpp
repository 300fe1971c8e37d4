#include "direct/table.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <numeric>

#include "draws/weights.h"
#include "support/error.h"

namespace mixwell::direct {
namespace {

constexpr std::size_t kMostPieces = 250000;
// The share of the mass that may be in doubt where doubles allow no finer pieces.
constexpr double kMostUnresolved = 1e-4;

std::span<const Point> inside(std::span<const Point> points, Interval interval) {
  return {std::ranges::upper_bound(points, interval.lower, {}, &Point::x),
          std::ranges::lower_bound(points, interval.upper, {}, &Point::x)};
}

// The survey's points have every scale, so halving their number soon finds the right one.
double place_to_split(Interval interval, std::span<const Point> checks) {
  if (checks.size() >= 16) return checks[checks.size() / 2].x;
  return interval.surrounds(interval.middle()) ? interval.middle() : kNan;
}

void add_pieces(std::vector<Piece>& pieces, std::span<const Interval> intervals, Source& source,
                std::span<const Point> survey) {
  std::vector<double> x;
  for (const Interval interval : intervals) {
    std::ranges::copy(nodes_of(interval), std::back_inserter(x));
  }
  const Points nodes = source.evaluate(x);
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    const std::span<const Point> checks = inside(survey, intervals[i]);
    pieces.push_back({.interval = intervals[i], .split = place_to_split(intervals[i], checks)});
    source.fit(pieces.back(), std::span(nodes).subspan(i * kNodes, kNodes), checks);
  }
}

// Stores each piece's share of the mass.
double log_total(std::span<const Piece> pieces, std::vector<double>& shares) {
  shares.resize(pieces.size());
  std::ranges::transform(pieces, shares.begin(), &Piece::log_mass);
  return std::ranges::max(shares) == -kInfinity ? -kInfinity : normalise_exp(shares, shares);
}

// In rounds, so that the curve gets batches. The total changes, so every round judges every piece.
std::vector<Piece> refine(Source& source, const Survey& survey, double tolerance,
                          std::string_view name) {
  std::vector<Piece> pieces;
  std::vector<double> shares;
  for (std::vector<Interval> wanted = {survey.interval}; !wanted.empty();) {
    if (pieces.size() + wanted.size() > kMostPieces) {
      fail(MW_ERROR_DENSITY, "The ", name, " is too rough or too noisy to invert, such as near ",
           Rounded{wanted[wanted.size() / 2].middle(), 6}, ": ", kMostPieces,
           " pieces do not describe it. Compute it more precisely, or sample by rejection.");
    }
    add_pieces(pieces, wanted, source, survey.points);
    wanted.clear();
    const double allowed = log_total(pieces, shares) + std::log(tolerance);
    std::erase_if(pieces, [&](const Piece& piece) {
      if (piece.log_error <= allowed || std::isnan(piece.split)) return false;
      wanted.push_back({piece.interval.lower, piece.split});
      wanted.push_back({piece.split, piece.interval.upper});
      return true;
    });
  }

  const Piece& worst = *std::ranges::max_element(pieces, {}, &Piece::log_error);
  if (!(worst.log_error - log_total(pieces, shares) < std::log(kMostUnresolved))) {
    const auto* law = std::get_if<PowerLaw>(&worst.shape);
    fail(MW_ERROR_IMPROPER, "The ", name, " is not integrable at ",
         law && !law->from_lower ? worst.interval.upper : worst.interval.lower,
         ", or is narrower there than doubles can resolve. Bound it away from a pole, or shift a "
         "narrow peak to 0.");
  }
  return pieces;
}

}  // namespace

Table::Table(Source& source, const Survey& survey, double tolerance, std::string_view name)
    : pieces_(refine(source, survey, tolerance, name)) {
  std::erase_if(pieces_, [](const Piece& piece) { return piece.log_mass == -kInfinity; });
  std::ranges::sort(pieces_, {}, [](const Piece& piece) { return piece.interval.lower; });
  std::vector<double> shares;
  log_total(pieces_, shares);
  below_.resize(pieces_.size() + 1);
  std::partial_sum(shares.begin(), shares.end(), below_.begin() + 1);
  const double total = below_.back();
  for (double& probability : below_) probability /= total;

  guide_.resize(std::bit_ceil(4 * pieces_.size()));  // a power of two scales u exactly
  for (std::size_t i = 0, piece = 0; i < guide_.size(); ++i) {
    const double u = static_cast<double>(i) / static_cast<double>(guide_.size());
    while (below_[piece + 1] <= u) ++piece;
    guide_[i] = piece;
  }
}

double Table::quantile(double u) const {
  std::size_t piece = guide_[static_cast<std::size_t>(u * static_cast<double>(guide_.size()))];
  while (below_[piece + 1] <= u) ++piece;
  return pieces_[piece].quantile((u - below_[piece]) / (below_[piece + 1] - below_[piece]));
}

}  // namespace mixwell::direct
