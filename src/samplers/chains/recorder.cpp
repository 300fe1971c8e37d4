#include "samplers/chains/recorder.h"

#include <utility>

#include "support/error.h"

namespace mixwell {

Recorder::Recorder(const Layout& layout, const Settings& settings)
    : layout_(layout), settings_(settings), row_(layout.row_size) {}

void Recorder::observe(const Point& point, Transition transition, std::span<const double> proposal,
                       bool warmup, Density& density) {
  if (std::exchange(in_warmup_, warmup) != warmup) {
    skipped_ = 0;
    skipped_divergence_ = false;
  }
  if (warmup && !settings_.keep_warmup) return;
  skipped_divergence_ = skipped_divergence_ || transition.divergent;
  if (++skipped_ < settings_.thin) return;
  skipped_ = 0;
  transition.divergent = std::exchange(skipped_divergence_, false);

  const std::span<double> row = row_;
  layout_.write_statistics(row, point.lp, transition);
  const std::span<double> values = row.first(layout_.derived_at).subspan(layout_.values_at);
  if (point.exact.empty()) {
    density.constrain(point.position, settings_.coordinates(), values);
  } else {
    density.values_at(point, values);
  }
  if (settings_.record_proposals) {
    density.constrain(proposal, settings_.coordinates(), row.subspan(layout_.proposals_at));
  }
  row_open_ = true;
}

void Recorder::complete(Density& density) {
  if (!row_open_) return;
  const std::span<double> row = row_;
  if (layout_.keeps_derived) {
    density.derive(row.first(layout_.derived_at).subspan(layout_.values_at),
                   row.first(layout_.proposals_at).subspan(layout_.derived_at));
  }
  std::vector<double>& rows = in_warmup_ ? warmup_ : draws_;
  std::size_t at = rows.size();
  rows.resize(at + layout_.kept.size());
  for (const std::size_t place : layout_.kept) rows[at++] = row[place];
  row_open_ = false;
}

void Recorder::reserve(std::size_t count) {
  if (count > draws_.max_size() / 2 / layout_.kept.size()) {
    fail(MW_ERROR_MEMORY, "No memory can hold ", count,
         " draws of each chain. Pull them in portions.");
  }
  draws_.reserve(pulled_ + count * layout_.kept.size());
}

void Recorder::release(std::size_t count) noexcept {
  warmup_ = std::vector<double>();
  pulled_ += count * layout_.kept.size();
  // Shifting only when half has gone keeps many small pulls from a long buffer linear.
  if (pulled_ < draws_.size() - pulled_) return;
  draws_.erase(draws_.begin(), draws_.begin() + std::exchange(pulled_, 0));
  if (draws_.empty()) draws_ = std::vector<double>();
}

void Recorder::save(Writer& writer) const {
  writer(row_, row_open_, in_warmup_, skipped_, skipped_divergence_, warmup_,
         std::vector<double>(draws().begin(), draws().end()));
}

void Recorder::load(Reader& reader) {
  reader(row_, row_open_, in_warmup_, skipped_, skipped_divergence_, warmup_, draws_);
  require_consistent(row_.size() == layout_.row_size && warmup_.size() % layout_.kept.size() == 0 &&
                     draws_.size() % layout_.kept.size() == 0);
}

}  // namespace mixwell
