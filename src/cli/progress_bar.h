#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace mixwell::cli {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

// "Sampling  [#######-------------]  35%  12 s left", erased when it is destroyed.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // `phase` is one of MW_PHASE_*.
  void show(std::int32_t phase, double share_done);

 private:
  std::int32_t phase_ = -1;
  Clock::time_point phase_start_;
  double first_share_ = 0;
};

}  // namespace mixwell::cli
