#include "cli/progress_bar.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "cli/terminal.h"
#include "mixwell.h"

namespace mixwell::cli {
namespace {

std::string duration(double seconds) {
  if (seconds < 100) return rounded(std::ceil(seconds), 3) + " s";
  if (seconds < 6000) return rounded(std::ceil(seconds / 60), 3) + " min";
  return rounded(std::ceil(seconds / 3600), 6) + " h";
}

}  // namespace

ProgressBar::~ProgressBar() { show_status(""); }

void ProgressBar::show(std::int32_t phase, double share_done) {
  constexpr std::array kPhases = {"Starting", "Warm-up ", "Sampling"};
  constexpr std::size_t kWidth = 30;
  const double share = std::clamp(share_done, 0.0, 1.0);
  if (phase != phase_) {
    phase_ = phase;
    phase_start_ = Clock::now();
    first_share_ = share;
  }
  const auto filled = static_cast<std::size_t>(share * kWidth);
  std::string line = kPhases[phase] + (" [" + std::string(filled, '#')) +
                     std::string(kWidth - filled, '-') + "] " +
                     rounded(std::floor(100 * share), 3) + "%";
  // Warm-up's length and pace both change as it goes, so only sampling gets a forecast.
  if (phase == MW_PHASE_SAMPLING && share > first_share_) {
    line += "  " + duration(seconds_since(phase_start_) * (1 - share) / (share - first_share_)) +
            " left";
  }
  show_status(line);
}

}  // namespace mixwell::cli
