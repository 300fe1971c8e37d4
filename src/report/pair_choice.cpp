#include "report/pair_choice.h"

#include <algorithm>
#include <cmath>

#include "draws/moments.h"
#include "draws/ranks.h"
#include "report/spread.h"
#include "support/text.h"

namespace mixwell::report {
namespace {

constexpr std::size_t kSample = 1000;
constexpr std::size_t kScreeningSample = 200;  // for a first look at every variable
constexpr std::size_t kMostCandidates = 100;
constexpr std::size_t kRowOfPairs = 3;
constexpr std::size_t kMostPairs = 6;
constexpr double kNotableCorrelation = 0.3;
constexpr double kNotableNarrowing = 0.25;
constexpr double kNotableShift = 0.5;

// A variable's ranks, which no transform or heavy tail can mislead, on a sample of the draws.
struct Candidate {
  std::size_t column;
  std::string name;
  double shift = 0;                // of the divergent draws from the rest, in standard deviations
  double squeeze = 0;              // the same for their distance from the median
  std::vector<double> place = {};  // centred and of length 1, so that products are correlations
  std::vector<double> reach = {};  // likewise, for the distance from the median
  bool is_minor = false;
  std::size_t uses = 0;
};

class Sample {
 public:
  Sample(const Overview& overview, std::size_t size)
      : overview_(overview),
        places_(spaced_indices(overview.draws.count * overview.draws.chains, size)),
        ordinary_(places_.size()),
        scores_(ordinary_ + std::min(overview.divergent.size(), size / 2)) {
    for (const std::size_t i : spaced_indices(overview.divergent.size(), size / 2)) {
      places_.push_back(overview.divergent[i]);
    }
  }

  Candidate describe(const Row& row) {
    const std::size_t column = row.column;
    std::vector<double> values(places_.size());
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = overview_.draws.column(column)[places_[i]];
    Candidate candidate{.column = column,
                        .name = overview_.name(column),
                        .place = scores_.of(sort_with_positions(values)),
                        .is_minor = overview_.is_minor(row)};
    candidate.reach = candidate.place;
    for (double& value : candidate.reach) value = std::abs(value);
    candidate.shift = take_divergent(candidate.place);
    candidate.squeeze = take_divergent(candidate.reach);
    return candidate;
  }

 private:
  // Leaves the ordinary draws' scores, standardised. Returns how far the others lay from them.
  double take_divergent(std::vector<double>& scores) const {
    const double mean = centre(std::span(scores).first(ordinary_));
    const double shift =
        scores.size() > ordinary_ ? centre(std::span(scores).subspan(ordinary_)) - mean : 0;
    scores.resize(ordinary_);
    const double length = std::sqrt(sum_of_squares(scores));
    for (double& score : scores) score = length > 0 ? score / length : 0;
    return shift;
  }

  const Overview& overview_;
  std::vector<std::size_t> places_;  // ordinary draws, then divergent ones
  std::size_t ordinary_;
  NormalScores scores_;
};

// The pictured variables first, then those where divergences gather, or else the first. Minor
// ones get what room is left.
std::vector<Candidate> candidates_of(const Overview& overview) {
  Sample sample(overview, kSample);
  const auto suits = [&](const Row& row) {
    return row.varies && std::isfinite(row["mean"]) &&
           !overview.draws.columns->is_internal(row.column);
  };
  std::vector<Candidate> candidates;
  for (const Row& row : overview.pictured) {
    if (suits(row)) candidates.push_back(sample.describe(row));
  }
  if (overview.is_complete) return candidates;

  Sample screen(overview, kScreeningSample);
  std::vector<const Row*> rows;
  std::vector<double> order;
  for (const Row& row : overview.rows) {
    if (!suits(row) || overview.is_pictured(row.column) || overview.is_predictive(row.column))
      continue;
    rows.push_back(&row);
    if (overview.divergent.empty()) {
      order.push_back(static_cast<double>(row.column));
    } else {
      const Candidate candidate = screen.describe(row);
      order.push_back(-std::hypot(candidate.shift, candidate.squeeze));
    }
  }
  const std::vector<Ranked> ranked = sort_with_positions(order);
  for (const bool minor : {false, true}) {
    for (const Ranked& next : ranked) {
      if (candidates.size() == kMostCandidates) break;
      const Row& row = *rows[next.position];
      if (overview.is_minor(row) == minor) candidates.push_back(sample.describe(row));
    }
  }
  return candidates;
}

double correlation(const Candidate& x, const Candidate& y) {
  return sum_of_products(x.place, y.place);
}

// Positive if x narrows where y is low.
double narrowing(const Candidate& x, const Candidate& y) {
  return sum_of_products(x.reach, y.place);
}

struct Rule {
  double (*score)(const Candidate& x, const Candidate& y);
  std::string (*reason)(const Candidate& x, const Candidate& y);
};

// Divergences sit at one end of y, and x narrows there as in a funnel, or has them at one end too.
constexpr Rule kDivergences = {
    [](const Candidate& x, const Candidate& y) {
      if (std::abs(y.shift) < std::max(kNotableShift, std::abs(x.shift))) return 0.0;
      return std::abs(y.shift) * (1 + std::abs(narrowing(x, y))) + std::abs(x.shift) / 10;
    },
    [](const Candidate&, const Candidate& y) {
      return concat("divergences gather at ", y.shift < 0 ? "low " : "high ", y.name);
    }};

// A funnel harms a run even when nothing diverges. Ties can make a mere correlation look like one.
constexpr Rule kFunnel = {[](const Candidate& x, const Candidate& y) {
                            const double strength = std::abs(narrowing(x, y));
                            return strength > 1.2 * std::abs(correlation(x, y)) ? strength : 0;
                          },
                          [](const Candidate& x, const Candidate& y) {
                            return concat(x.name, " narrows at ",
                                          narrowing(x, y) > 0 ? "low " : "high ", y.name);
                          }};

constexpr Rule kCorrelation = {[](const Candidate& x, const Candidate& y) {
                                 return x.column < y.column ? std::abs(correlation(x, y)) : 0;
                               },
                               [](const Candidate& x, const Candidate& y) {
                                 const double hundredths = std::round(100 * correlation(x, y));
                                 return concat("rank correlation about ", hundredths < 0 ? "−" : "",
                                               std::abs(hundredths) / 100);
                               }};

class Chooser {
 public:
  explicit Chooser(const Overview& overview)
      : columns_(*overview.draws.columns), candidates_(candidates_of(overview)) {
    if (candidates_.size() < 2 || !overview.is_chosen(candidates_[1].column)) return;
    take(candidates_[0], candidates_[1], "chosen");
  }

  void choose(bool with_minor) {
    with_minor_ = with_minor;
    const auto count = std::ranges::count_if(candidates_, [&](auto& x) { return takes_part(x); });
    fill(kRowOfPairs, kDivergences, 0);
    fill(kRowOfPairs, kFunnel, kNotableNarrowing);
    fill(kMostPairs, kCorrelation, kNotableCorrelation);
    fill(static_cast<std::size_t>(count) <= kRowOfPairs ? kRowOfPairs : 1, kCorrelation, 0);
  }

  std::vector<Pair> pairs;

 private:
  // Takes the best pairs until there are `count`, or none scores above `least`.
  void fill(std::size_t count, const Rule& rule, double least) {
    while (pairs.size() < count) {
      Candidate* best_x = nullptr;
      Candidate* best_y = nullptr;
      double best = least;
      for (Candidate& x : candidates_) {
        for (Candidate& y : candidates_) {
          const double figure = &x == &y || !takes_part(x) || !takes_part(y) ? 0 : rule.score(x, y);
          if (figure <= best || !is_fresh(x, y)) continue;
          best = figure;
          best_x = &x;
          best_y = &y;
        }
      }
      if (best_x == nullptr) return;
      take(*best_x, *best_y, rule.reason(*best_x, *best_y));
    }
  }

  bool takes_part(const Candidate& x) const { return with_minor_ || !x.is_minor; }

  bool is_fresh(const Candidate& x, const Candidate& y) const {
    if (x.uses == kRowOfPairs || y.uses == kRowOfPairs) return false;
    for (const Pair& pair : pairs) {
      if (std::minmax(pair.x, pair.y) == std::minmax(x.column, y.column)) return false;
    }
    // A derived function of the other variable, such as a variance, would show only a curve.
    return std::abs(correlation(x, y)) < 1 - 1e-12 ||
           (columns_.is_parameter(x.column) && columns_.is_parameter(y.column));
  }

  void take(Candidate& x, Candidate& y, std::string reason) {
    pairs.push_back({x.column, y.column, std::move(reason)});
    ++x.uses;
    ++y.uses;
  }

  const Columns& columns_;
  std::vector<Candidate> candidates_;
  bool with_minor_ = false;
};

}  // namespace

std::vector<Pair> choose_pairs(const Overview& overview) {
  Chooser chooser(overview);
  for (const bool with_minor : {false, true}) chooser.choose(with_minor);
  return std::move(chooser.pairs);
}

}  // namespace mixwell::report
