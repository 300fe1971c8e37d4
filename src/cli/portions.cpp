#include "cli/portions.h"

#include <algorithm>
#include <span>
#include <utility>

namespace mixwell::cli {
namespace {

constexpr std::size_t kValuesInPortion = 1 << 20;
constexpr std::size_t kValuesInMemory = 1 << 23;

std::size_t values_in_draw(const mw_draws* draws) {
  return mw_draws_chains(draws) * mw_draws_columns(draws);
}

Draws join(std::span<const Draws> portions) {
  std::vector<const mw_draws*> parts;
  for (const Draws& portion : portions) parts.push_back(portion.get());
  return Draws(call(mw_draws_join, parts.data(), parts.size()));
}

void write_portion(File& file, const Draws& portion) {
  file.write_record(view(Bytes(call(mw_draws_save, portion.get()))));
}

}  // namespace

Draws load_portion(const std::string& record) {
  return Draws(call(mw_draws_load, as_bytes(record), record.size()));
}

void Portions::add(Draws portion) {
  if (held_values_ >= kValuesInMemory) spill();
  const std::size_t count = mw_draws_count(portion.get());
  held_values_ += count * values_in_draw(portion.get());
  held_.push_back(std::move(portion));
  if (draws_ == 0 && held_.size() == 2) {
    held_.front() = join(held_);
    held_.pop_back();
  }
  draws_ += count;
}

std::size_t Portions::room() const {
  return std::max<std::size_t>(1, kValuesInPortion / values_in_draw(last()));
}

void Portions::spill() {
  // The file loses its name at once, so that not even a kill leaves it behind.
  if (!scratch_) scratch_ = PendingFile(path_).open();
  scratch_->rewind();  // as C asks between reading and writing; writes still append
  for (const Draws& portion : held_) write_portion(*scratch_, portion);
  spilled_ += held_.size();
  held_.clear();
  held_values_ = 0;
}

void Portions::for_each_spilled(const std::function<void(const std::string&)>& visit) {
  if (!scratch_) return;
  scratch_->rewind();
  for (std::size_t i = 0; i < spilled_; ++i) visit(scratch_->read_record());
}

void Portions::for_each(const std::function<void(const mw_draws*)>& visit) {
  for_each_spilled([&](const std::string& record) { visit(load_portion(record).get()); });
  for (const Draws& portion : held_) visit(portion.get());
}

void Portions::write_records(File& file) {
  for_each_spilled([&](const std::string& record) { file.write_record(record); });
  for (const Draws& portion : held_) write_portion(file, portion);
}

Draws Portions::joined() && {
  if (size() == 1) return std::move(held_.front());
  std::vector<Draws> all;
  for_each_spilled([&](const std::string& record) { all.push_back(load_portion(record)); });
  for (Draws& portion : held_) all.push_back(std::move(portion));
  return join(all);
}

}  // namespace mixwell::cli
