#include <algorithm>
#include <cmath>

#include "direct/direct.h"
#include "support/error.h"

namespace mixwell::direct {
namespace {

// After this many proposals, a run whose rate is below the lowest ends.
constexpr double kPatience = 4e6;
constexpr double kLowestRate = 1e-4;

struct Tally {
  double proposed = 0;
  double accepted = 0;
  double at_poles = 0;  // where the density and the envelope are both infinite
  double highest_log_ratio = -kInfinity;

  // Enough for the draws that are missing, and never so few that the envelope goes unchecked.
  std::size_t next_batch(std::size_t missing) const {
    const double expected = static_cast<double>(missing) * (proposed + 1) / (accepted + 1);
    return static_cast<std::size_t>(
        std::clamp(1.1 * expected, 256.0, static_cast<double>(Curve::kLargestBatch)));
  }

  void require_progress() const {
    if (proposed < kPatience || accepted >= kLowestRate * proposed) return;
    fail(MW_ERROR_DENSITY, "Only ", static_cast<std::size_t>(accepted), " of ",
         static_cast<std::size_t>(proposed), " proposals were accepted. ",
         highest_log_ratio == -kInfinity
             ? "The density was zero at them all. Propose where it has its mass."
             : concat("The log envelope was always at least ", Rounded{-highest_log_ratio},
                      " above the log density. Lower it, or bring its shape closer."));
  }
};

std::vector<double> proposals(Random& random, const Curve& propose, std::size_t count) {
  std::vector<double> u(count);
  for (double& value : u) value = random.uniform();
  std::vector<double> x = propose(u, random());
  for (std::size_t i = 0; i < count; ++i) {
    if (!std::isfinite(x[i])) {
      fail(MW_ERROR_DENSITY, "The proposal from ", u[i], " is ",
           std::isnan(x[i]) ? "NaN" : "infinite", ". It must be a draw from the envelope.");
    }
  }
  return x;
}

std::vector<double> logs_at(std::span<const double> x, const Curve& curve) {
  std::vector<double> values = curve(x);
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (std::isnan(values[i])) {
      fail(MW_ERROR_DENSITY, "The ", curve.name, " is NaN at ", x[i],
           ". Return -inf where there is no mass.");
    }
  }
  return values;
}

// log(density / envelope) at each proposal, none of them above 0 by more than rounding.
std::vector<double> log_ratios(std::span<const double> x, const Curve& log_density,
                               const Curve& log_envelope, Tally& tally) {
  const std::vector<double> density = logs_at(x, log_density);
  const std::vector<double> envelope = logs_at(x, log_envelope);
  std::vector<double> ratios(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    ratios[i] =
        density[i] == envelope[i] && std::isinf(density[i]) ? -kInfinity : density[i] - envelope[i];
    // Rounding puts a rare proposal on a pole. To reject many would leave a hole.
    if (density[i] == kInfinity && envelope[i] == kInfinity &&
        ++tally.at_poles > 2 + 1e-6 * tally.accepted) {
      fail(MW_ERROR_DENSITY, "Proposals keep landing on ", x[i],
           ", where the density and the envelope are both infinite. Sample by inversion instead.");
    }
  }
  const auto top = static_cast<std::size_t>(std::ranges::max_element(ratios) - ratios.begin());
  if (ratios[top] == kInfinity || ratios[top] > 1e-9 + 16 * kEpsilon * std::abs(density[top])) {
    fail(MW_ERROR_DENSITY, "The envelope is below the density at ", x[top],
         ", where their logs are ", envelope[top], " and ", density[top],
         ". Raise its log by at least ", Rounded{ratios[top]}, ", or give it heavier tails.");
  }
  tally.highest_log_ratio = std::max(tally.highest_log_ratio, ratios[top]);
  return ratios;
}

}  // namespace

double draw_by_rejection(Random& random, const Curve& log_density, const Curve& log_envelope,
                         const Curve& propose, std::span<double> out) {
  Tally tally;
  std::size_t filled = 0;
  do {
    tally.require_progress();
    const std::vector<double> x = proposals(random, propose, tally.next_batch(out.size() - filled));
    const std::vector<double> ratios = log_ratios(x, log_density, log_envelope, tally);
    tally.proposed += static_cast<double>(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (!random.chance(std::exp(ratios[i]))) continue;
      ++tally.accepted;
      if (filled < out.size()) out[filled++] = x[i];
    }
  } while (filled < out.size());
  return tally.accepted / tally.proposed;
}

}  // namespace mixwell::direct
