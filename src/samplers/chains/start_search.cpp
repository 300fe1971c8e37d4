#include "samplers/chains/start_search.h"

#include <algorithm>
#include <utility>

#include "samplers/chains/first_point.h"
#include "samplers/climb.h"

namespace mixwell {

StartSearch::StartSearch(const ParameterSpace& space, const Settings& settings,
                         const StartingValues& known)
    : space_(space), known_(known), scouting_(settings.for_scouts()) {}

Task<std::optional<Start>> StartSearch::step(Port& port, Random& random) {
  if (!scout_) {
    FirstPoint first = co_await find_first_point(space_, scouting_, known_, port, random);
    if (!first.random || scouting_.scouts == 0) {
      const bool as_given = !first.random && first.point.position == known_.required;
      co_return Start{std::move(first.point), known_.tuning, as_given};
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
  if (found_.size() < scouting_.scouts) co_return std::nullopt;
  co_return choose();
}

// One start beats another only by both height and mass, since a tall mode may be a narrow one.
const Start& StartSearch::choose() const {
  const double margin = 8 + 3 * lp_spread(space_.dimension());
  std::vector<double> log_masses;
  for (const Start& start : found_) {
    log_masses.push_back(start.point.lp + start.tuning.metric.log_volume());
  }
  const auto beaten = [&](std::size_t i) {
    for (std::size_t j = 0; j < found_.size(); ++j) {
      if (std::min(found_[j].point.lp - found_[i].point.lp, log_masses[j] - log_masses[i]) >
          margin) {
        return true;
      }
    }
    return false;
  };
  std::size_t first = 0;
  while (beaten(first)) ++first;  // the highest is never beaten
  return found_[first];
}

void StartSearch::save(Writer& writer) const {
  writer(found_, scout_ != nullptr);
  if (!scout_) return;
  writer(current_);
  scout_->save(writer);
}

void StartSearch::load(Reader& reader) {
  bool scouting = false;
  reader(found_, scouting);
  for (const Start& start : found_) require_consistent(start.fits(scouting_));
  if (!scouting) return;
  reader(current_);
  require_consistent(scouting_.fits(current_));
  scout_ = make_method(scouting_);
  scout_->load(reader);
}

}  // namespace mixwell
