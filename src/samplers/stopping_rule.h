// When a run has drawn enough.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

#include "draws/draws.h"

namespace mixwell {

using Deadline = std::chrono::steady_clock::time_point;

class StoppingRule {
 public:
  // As mw_sampler_pull_until takes them: 0 asks for the default. The time starts now.
  StoppingRule(double ess, double rhat, std::size_t most, double seconds, std::size_t chains,
               std::size_t columns);

  // When this share of the time will have passed.
  Deadline deadline(double share) const;

  // The length of each chain at which to look next. It depends on the draws alone, so that a run
  // can be repeated.
  std::size_t length() const { return length_; }
  std::size_t most() const { return most_; }

  // Given draws of that length: MW_STOP_DONE if they are enough, the limit that was reached, or
  // kGoOn with a new length.
  static constexpr std::int32_t kGoOn = -1;
  std::int32_t look(const Draws& draws);

  // Why the run ended at a limit, to follow "because".
  std::string cause(std::int32_t limit) const;

 private:
  double ess_;
  double rhat_;
  std::size_t most_;
  double seconds_;
  std::size_t length_;
  std::size_t worst_column_ = 0;
  Deadline start_ = std::chrono::steady_clock::now();
};

}  // namespace mixwell
