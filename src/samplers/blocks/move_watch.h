// Whether one chain's blocks get anywhere after warm-up.
//
// An integer that rests may be certain, or merely held in place by the other parameters. The odds
// against its other values tell these apart: those of a clear assignment stay about the same, while
// odds that swing by as much as their size come near to even somewhere that the chain seldom goes.
// The verdict is reached once, from the first sweeps, so that it does not depend on the pulls.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "samplers/blocks/discrete_method.h"

namespace mixwell {

class MoveWatch {
 public:
  // The mean and spread of a series.
  struct Series {
    void add(double value);
    template <class Archive>
    void serialize(Archive& archive) {
      archive(count, mean, squares);
    }

    double count = 0;
    double mean = 0;
    double squares = 0;  // of the deviations
  };

  // The settings must outlive it.
  explicit MoveWatch(const Settings& settings);

  void after_turn(std::size_t block, const Method& method, const Transition& turn);
  void after_sweep(std::span<const double> position);

  // The coordinates of the integers that rested, and that nothing shows to be certain.
  const std::vector<std::uint64_t>& doubtful() const { return doubtful_; }
  // Empty unless the block is one of Metropolis.
  const Series& acceptance(std::size_t block) const { return acceptance_[block]; }

  void save(Writer& writer) const;
  void load(Reader& reader);

 private:
  struct Integer {
    template <class Archive>
    void serialize(Archive& archive) {
      archive(whole, first, moved, rivals[0], rivals[1]);
    }

    bool whole = false;  // so far; the user's blocks may have reals too
    double first = 0;
    bool moved = false;
    std::array<Series, 2> rivals;
  };

  void judge();

  const Settings& settings_;
  std::vector<Series> acceptance_;
  std::uint64_t sweeps_ = 0;
  std::vector<Integer> integers_;  // by coordinate, until the verdict
  std::vector<std::uint64_t> doubtful_;
};

}  // namespace mixwell
