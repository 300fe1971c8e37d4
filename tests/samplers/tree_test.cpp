// Detailed balance of the NUTS tree, by enumerating every sequence of coin tosses.
#include "samplers/gradient/tree.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <vector>

#include "support/random.h"

namespace mixwell {
namespace {

// Replays a sequence of tosses, and then moves on to the next sequence.
class EveryCoin {
 public:
  bool chance(double probability) {
    if (next_ == tosses_.size()) tosses_.push_back(true);
    const bool heads = tosses_[next_++];
    probability_ *= heads ? probability : 1 - probability;
    return heads;
  }
  double probability() const { return probability_; }
  bool advance() {
    while (!tosses_.empty() && !tosses_.back()) tosses_.pop_back();
    if (tosses_.empty()) return false;
    tosses_.back() = false;
    next_ = 0;
    probability_ = 1;
    return true;
  }

 private:
  std::vector<bool> tosses_;
  std::size_t next_ = 0;
  double probability_ = 1;
};

// States are integers. Whether a span turns back is an arbitrary function of its two ends.
struct Orbit {
  using State = int;
  using Sum = int;

  static double noise(std::uint64_t seed, int a, int b) {
    return Random(
               {seed, static_cast<std::uint64_t>(a), Purpose::kUser, static_cast<std::uint64_t>(b)})
        .uniform();
  }
  double weight(int state) const { return 0.1 + noise(seed, state, state); }
  std::optional<Sum> join(const Span<int, int>& first, const Span<int, int>& second) const {
    const double chance =
        symmetric ? noise(seed, std::min(first.near, second.far), std::max(first.near, second.far))
                  : noise(seed, first.near, second.far);
    return chance < 0.2 ? std::nullopt : std::optional(0);
  }

  std::uint64_t seed;
  bool symmetric;
};

std::map<int, double> transitions(Orbit orbit, int origin) {
  std::map<int, double> probabilities;
  EveryCoin coin;
  do {
    Tree<Orbit> tree(orbit);
    tree.start(origin, 3, coin);
    while (tree.growing()) {
      const int leaf = tree.tip() + tree.direction();
      if (leaf == 6) break;  // a divergence
      tree.add(leaf, orbit.weight(leaf) / orbit.weight(origin), coin);
    }
    probabilities[tree.chosen()] += coin.probability();
  } while (coin.advance());
  return probabilities;
}

double worst_imbalance(const Orbit& orbit) {
  double worst = 0;
  for (const auto& [to, forwards] : transitions(orbit, 0)) {
    const double backwards = transitions(orbit, to)[0];
    worst = std::max(worst, std::abs(orbit.weight(0) * forwards - orbit.weight(to) * backwards));
  }
  return worst;
}

TEST(Tree, IsInDetailedBalance) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) EXPECT_LT(worst_imbalance({seed, true}), 1e-13);
}

TEST(Tree, WouldNotBeWithALopsidedRule) {
  double worst = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed)
    worst = std::max(worst, worst_imbalance({seed, false}));
  EXPECT_GT(worst, 0.01);
}

}  // namespace
}  // namespace mixwell
