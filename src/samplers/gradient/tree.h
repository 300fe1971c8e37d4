// The doubling tree of NUTS, with multinomial sampling that favours the newer half. It knows no
// physics, so a test can enumerate every tree. The caller supplies each leaf:
//
//   tree.start(origin, max_depth, coin);
//   while (tree.growing()) tree.add(the state one step from tree.tip() in tree.direction(), ...);
//
// It may stop at any leaf, as after a divergence: the unfinished half is never chosen.
//
// Rule gives the types State and Sum, and
//   std::optional<Sum> join(const Span& first, const Span& second)
// for spans whose ends first.far and second.near are neighbours: nothing if together they turn
// back.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace mixwell {

// 2^depth neighbouring states.
template <class State, class Sum>
struct Span {
  State near;
  State far;
  State chosen;
  Sum sum;  // unused at depth 0
  double weight = 0;
  std::uint32_t depth = 0;
};

template <class Rule>
class Tree {
 public:
  using State = typename Rule::State;
  using Part = Span<State, typename Rule::Sum>;

  explicit Tree(Rule& rule) : rule_(rule) {}

  // Weights are relative to the origin's.
  template <class Coin>
  void start(const State& origin, std::uint32_t max_depth, Coin& coin) {
    whole_ = {origin, origin, origin, {}, 1, 0};
    parts_.clear();
    max_depth_ = max_depth;
    direction_ = 1;
    growing_ = true;
    choose_direction(coin);
  }

  bool growing() const { return growing_; }
  const State& tip() const { return parts_.empty() ? whole_.far : parts_.back().far; }
  int direction() const { return direction_; }

  template <class Coin>
  void add(const State& leaf, double weight, Coin& coin) {
    Part part = {leaf, leaf, leaf, {}, weight, 0};
    while (!parts_.empty() && parts_.back().depth == part.depth) {
      Part& earlier = parts_.back();
      const bool take_later = coin.chance(part.weight / (earlier.weight + part.weight));
      if (!extend(earlier, part, take_later)) return stop();  // without the unfinished half
      part = std::move(earlier);
      parts_.pop_back();
    }
    if (part.depth < whole_.depth) {
      parts_.push_back(std::move(part));
      return;
    }
    const bool take_later =
        part.weight >= whole_.weight || coin.chance(part.weight / whole_.weight);
    if (!extend(whole_, part, take_later) || whole_.depth == max_depth_) return stop();
    choose_direction(coin);
  }

  const State& chosen() const { return whole_.chosen; }
  std::uint32_t depth() const { return whole_.depth; }

 private:
  void stop() { growing_ = false; }

  template <class Coin>
  void choose_direction(Coin& coin) {
    if (!coin.chance(0.5)) return;
    direction_ = -direction_;
    std::swap(whole_.near, whole_.far);
  }

  // Returns whether the longer span still runs straight.
  bool extend(Part& span, Part& later, bool take_later) {
    auto sum = rule_.join(span, later);
    if (take_later) span.chosen = std::move(later.chosen);
    span.far = std::move(later.far);
    span.weight += later.weight;
    ++span.depth;
    if (sum) span.sum = std::move(*sum);
    return sum.has_value();
  }

  Rule& rule_;
  Part whole_;
  std::vector<Part> parts_;  // the unfinished half, in ever smaller pieces
  std::uint32_t max_depth_ = 0;
  int direction_ = 1;
  bool growing_ = false;
};

}  // namespace mixwell
