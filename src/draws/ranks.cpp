#include "draws/ranks.h"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <numeric>

#include "draws/moments.h"

namespace mixwell {
namespace {

constexpr auto kByValue = [](const Ranked& a, const Ranked& b) { return a.value < b.value; };

double normal_quantile(double probability) {
  using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability, InDouble());
}

// Equal intervals over the range of a sample of the values, so that an outlier cannot crowd all the
// rest into one. The outermost two take whatever lies beyond.
class Buckets {
 public:
  explicit Buckets(std::span<const double> values)
      : count_(std::clamp<std::size_t>(2 * values.size(), 1, kMost)) {
    double highest = -lowest_;
    for (std::size_t i = 0; i < values.size(); i += values.size() / kSampleSize + 1) {
      lowest_ = std::min(lowest_, values[i]);
      highest = std::max(highest, values[i]);
    }
    per_unit_ = static_cast<double>(count_) / (highest - lowest_);
  }

  std::size_t count() const { return count_; }

  // Never decreases as the value grows. A range of zero or infinity can make the place NaN, and
  // the order of the arguments to max then picks the first bucket.
  std::uint16_t of(double value) const {
    const double place = std::max(0.0, (value - lowest_) * per_unit_);
    return static_cast<std::uint16_t>(std::min(place, static_cast<double>(count_ - 1)));
  }

 private:
  static constexpr std::size_t kMost = 1 << 14;  // keeps the counts in cache
  static constexpr std::size_t kSampleSize = 128;

  std::size_t count_;
  double lowest_ = std::numeric_limits<double>::infinity();
  double per_unit_;
};

void insertion_sort(std::span<Ranked> items) {
  for (std::size_t i = 1; i < items.size(); ++i) {
    const Ranked item = items[i];
    std::size_t place = i;
    for (; place > 0 && kByValue(item, items[place - 1]); --place) items[place] = items[place - 1];
    items[place] = item;
  }
}

}  // namespace

// Draws from a smooth density spread over the buckets a few to each, which leaves little to
// compare. Crowded buckets get a general sort, so no input takes more than n log n.
std::vector<Ranked> sort_with_positions(std::span<const double> values) {
  constexpr std::size_t kCrowded = 24;
  const Buckets buckets(values);
  std::vector<std::uint16_t> bucket_of(values.size());
  std::ranges::transform(values, bucket_of.begin(), [&](double x) { return buckets.of(x); });
  std::vector<std::size_t> next(buckets.count());
  for (const std::uint16_t bucket : bucket_of) ++next[bucket];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});

  std::vector<Ranked> sorted(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) sorted[next[bucket_of[i]]++] = {values[i], i};
  std::size_t start = 0;
  for (const std::size_t end : next) {
    if (end - start > kCrowded) {
      boost::sort::pdqsort_branchless(sorted.data() + start, sorted.data() + end, kByValue);
    }
    start = end;
  }
  insertion_sort(sorted);
  return sorted;
}

std::vector<Ranked> fold(std::span<const Ranked> sorted, double middle) {
  // The farthest draw that is left is always at one end or the other.
  std::vector<Ranked> folded(sorted.size());
  std::size_t low = 0;
  std::size_t high = sorted.size() - 1;
  for (std::size_t i = sorted.size(); i-- > 0;) {
    const bool take_low = middle - sorted[low].value > sorted[high].value - middle;
    const Ranked& farthest = sorted[take_low ? low : high];
    folded[i] = {std::abs(farthest.value - middle), farthest.position};
    low += static_cast<std::size_t>(take_low);
    high -= static_cast<std::size_t>(!take_low);
  }
  return folded;
}

double quantile_of(std::span<const Ranked> sorted, double probability) {
  // Counting from 1 rounds as R does, which decides the side that a draw on the quantile falls.
  const double place = 1 + static_cast<double>(sorted.size() - 1) * probability;
  const double below = sorted[static_cast<std::size_t>(std::floor(place)) - 1].value;
  const double above = sorted[static_cast<std::size_t>(std::ceil(place)) - 1].value;
  const double weight = place - std::floor(place);
  return below == above ? below : (1 - weight) * below + weight * above;
}

std::vector<double> NormalScores::of(std::span<const Ranked> sorted) {
  lower_half_.resize(size_, kUndefined);
  std::vector<double> scores(sorted.size());
  std::size_t rank = 0;
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    std::size_t tied = 0;
    do {
      tied += static_cast<std::size_t>(sorted[end++].position < size_);
    } while (end < sorted.size() && sorted[end].value == sorted[first].value);
    if (tied == 0) continue;
    const double shared = score(2 * rank + tied - 1);
    for (std::size_t i = first; i < end; ++i) scores[sorted[i].position] = shared;
    rank += tied;
  }
  scores.resize(size_);
  return scores;
}

double NormalScores::score(std::size_t twice_rank) {
  const bool upper = twice_rank >= size_;
  const std::size_t mirrored = upper ? 2 * (size_ - 1) - twice_rank : twice_rank;
  double& lower = lower_half_[mirrored];
  if (std::isnan(lower)) {
    // Blom's offsets: (rank - 3/8) / (size + 1/4), for ranks from 1.
    lower = normal_quantile((static_cast<double>(mirrored) / 2 + 0.625) /
                            (static_cast<double>(size_) + 0.25));
  }
  return upper ? -lower : lower;
}

}  // namespace mixwell
