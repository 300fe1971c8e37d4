#include "samplers/blocks/move_watch.h"

#include <algorithm>
#include <cmath>

#include "draws/checks.h"

namespace mixwell {
namespace {

constexpr std::uint64_t kWatchedSweeps = 100;

bool is_measured(const MoveWatch::Series& odds) { return odds.count >= 10; }

// Even odds are within two standard deviations.
bool swings(const MoveWatch::Series& odds) {
  return is_measured(odds) && !(odds.mean + 2 * std::sqrt(odds.squares / odds.count) < 0);
}

}  // namespace

void MoveWatch::Series::add(double value) {
  const double deviation = value - mean;
  mean += deviation / ++count;
  squares += deviation * (value - mean);
}

MoveWatch::MoveWatch(const Settings& settings)
    : settings_(settings), acceptance_(settings.blocks->size()) {
  using enum Algorithm;
  for (const Block& block : *settings.blocks) {
    const Algorithm update = block.algorithm;
    if (update != kDiscrete && update != kGibbs && update != kUserProposal) continue;
    integers_.resize(settings.dimension);
    for (const std::size_t i : block.coordinates) integers_[i].whole = true;
  }
}

void MoveWatch::after_turn(std::size_t block, const Method& method, const Transition& turn) {
  const Block& planned = (*settings_.blocks)[block];
  if (is_metropolis(planned.algorithm)) acceptance_[block].add(turn.accept_stat);
  if (planned.algorithm != Algorithm::kDiscrete || integers_.empty()) return;
  const std::span<const Rivals> rivals = last_rivals(method);
  for (std::size_t i = 0; i < rivals.size(); ++i) {
    for (const std::size_t side : {0, 1}) {
      if (!std::isfinite(rivals[i][side])) continue;
      integers_[planned.coordinates[i]].rivals[side].add(rivals[i][side]);
    }
  }
}

void MoveWatch::after_sweep(std::span<const double> position) {
  if (integers_.empty()) return;
  for (std::size_t i = 0; i < integers_.size(); ++i) {
    Integer& integer = integers_[i];
    if (sweeps_ == 0) integer.first = position[i];
    integer.whole = integer.whole && position[i] == std::floor(position[i]);
    integer.moved = integer.whole && (integer.moved || position[i] != integer.first);
  }
  if (++sweeps_ >= kWatchedSweeps) judge();
}

// Where the odds are unknown, it goes by whether other integers move and proposals succeed.
void MoveWatch::judge() {
  std::vector<bool> refused(integers_.size());
  for (std::size_t block = 0; block < acceptance_.size(); ++block) {
    if (acceptance_[block].count == 0 || acceptance_[block].mean >= kLowestAcceptance) continue;
    for (const std::size_t i : (*settings_.blocks)[block].coordinates) refused[i] = true;
  }
  const bool all_rest = std::ranges::none_of(integers_, &Integer::moved);
  for (std::size_t i = 0; i < integers_.size(); ++i) {
    const Integer& integer = integers_[i];
    const bool doubted = std::ranges::any_of(integer.rivals, is_measured)
                             ? std::ranges::any_of(integer.rivals, swings)
                             : all_rest || refused[i];
    if (doubted && integer.whole && !integer.moved) doubtful_.push_back(i);
  }
  integers_ = std::vector<Integer>();
}

void MoveWatch::save(Writer& writer) const { writer(acceptance_, sweeps_, integers_, doubtful_); }

void MoveWatch::load(Reader& reader) {
  reader(acceptance_, sweeps_, integers_, doubtful_);
  require_consistent(
      acceptance_.size() == settings_.blocks->size() &&
      (integers_.empty() || integers_.size() == settings_.dimension) &&
      std::ranges::all_of(doubtful_, [&](std::uint64_t i) { return i < settings_.dimension; }));
}

}  // namespace mixwell
