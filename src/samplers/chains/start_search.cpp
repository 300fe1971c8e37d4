#include "samplers/chains/start_search.h"

#include <algorithm>
#include <utility>

#include "samplers/chains/fitted_start.h"
#include "samplers/climb.h"

namespace mixwell {

StartSearch::StartSearch(const ParameterSpace& space, const Settings& settings,
                         const StartingValues& known)
    : space_(space),
      settings_(settings),
      known_(known),
      scouting_(settings.for_scouts()),
      fitting_(settings.start != StartKind::kScouts && settings.dimension > 0 &&
               !known.tuning.complete) {
  check_fitted_start(settings);
}

Task<std::optional<Start>> StartSearch::step(Port& port, Random& random) {
  if (fitting_) co_return co_await step_by_fit(port, random);
  if (!scout_) {
    FirstPoint first = co_await first_point(port, random);
    // Scouts would wander off from the user's values.
    if (!first.random || known_.any_given() || scouting_.scouts == 0) {
      co_return Start{std::move(first.point), known_.tuning};
    }
    current_ = std::move(first.point);
    scout_ = make_method(scouting_);
    scout_->begin(current_, {known_.tuning.metric});
    co_return std::nullopt;
  }
  co_await scout_->iterate(current_, port, random);
  if (scout_->climbing()) co_return std::nullopt;
  found_.push_back({current_, scout_->tuning()});
  scout_.reset();
  if (const std::optional<std::size_t> chosen = choose()) co_return found_[*chosen];
  co_return std::nullopt;
}

// Every other scout starts from the best of several points. That avoids hopeless regions, but
// favours whichever mode is highest from afar.
Task<FirstPoint> StartSearch::first_point(Port& port, Random& random) const {
  constexpr int kMorePoints = 8;
  FirstPoint first = co_await find_first_point(space_, settings_, known_, port, random);
  for (int k = 0; found_.size() % 2 == 1 && k < kMorePoints; ++k) {
    FirstPoint other = co_await find_first_point(space_, settings_, known_, port, random);
    if (other.point.lp > first.point.lp) first = std::move(other);
  }
  co_return first;
}

// One step sends out a scout, or else fits the one that is chosen.
Task<std::optional<Start>> StartSearch::step_by_fit(Port& port, Random& random) {
  constexpr std::uint64_t kSpareFailures = 2;
  const bool one_will_do = known_.any_given() || scouting_.scouts == 0;
  std::optional<std::size_t> chosen;
  if (!found_.empty()) chosen = one_will_do ? 0 : choose();
  if (chosen) {
    std::optional<Start> start =
        co_await start_from_fit(space_, settings_, found_[*chosen], port, random);
    if (start) co_return start;
  } else {
    FirstPoint first = co_await first_point(port, random);
    std::optional<Start> scout =
        co_await scout_by_fit(space_, settings_, std::move(first.point.position), port, random);
    if (scout) {
      found_.push_back(std::move(*scout));
    } else {
      ++failed_fits_;
    }
  }
  fitting_ = !chosen && failed_fits_ < kSpareFailures + found_.size();
  if (!fitting_) found_.clear();
  co_return std::nullopt;
}

std::optional<std::size_t> StartSearch::choose() const {
  if (found_.size() < scouting_.scouts) return std::nullopt;
  // A level that only one scout has reached may not be the top yet.
  const std::vector<std::size_t> best = unbeaten();
  const bool confirmed = best.size() > 1 || found_.size() == 1;
  if (!confirmed && found_.size() < 3 * scouting_.scouts) return std::nullopt;
  return best.front();
}

// One start beats another only by both height and mass, since a tall mode may be a narrow one.
std::vector<std::size_t> StartSearch::unbeaten() const {
  const double margin = 8 + 3 * lp_spread(space_.dimension());
  std::vector<double> log_masses;
  log_masses.reserve(found_.size());
  for (const Start& start : found_)
    log_masses.push_back(start.point.lp + start.tuning.metric.log_volume());
  std::vector<std::size_t> result;
  for (std::size_t i = 0; i < found_.size(); ++i) {
    bool beaten = false;
    for (std::size_t j = 0; j < found_.size(); ++j) {
      beaten = beaten || std::min(found_[j].point.lp - found_[i].point.lp,
                                  log_masses[j] - log_masses[i]) > margin;
    }
    if (!beaten) result.push_back(i);
  }
  return result;
}

std::optional<Start> StartSearch::settle() {
  fitting_ = false;
  if (!found_.empty()) return found_[unbeaten().front()];
  if (scout_) return Start{current_, scout_->tuning()};
  return std::nullopt;
}

void StartSearch::save(Writer& writer) const {
  writer(fitting_, failed_fits_, found_, scout_ != nullptr);
  if (!scout_) return;
  writer(current_);
  scout_->save(writer);
}

void StartSearch::load(Reader& reader) {
  bool scouting = false;
  reader(fitting_, failed_fits_, found_, scouting);
  for (const Start& start : found_) require_consistent(start.fits(scouting_));
  if (!scouting) return;
  reader(current_);
  require_consistent(scouting_.fits(current_));
  scout_ = make_method(scouting_);
  scout_->load(reader);
}

}  // namespace mixwell
