// Turns one chain's iterations into rows, and holds them until they are pulled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/density.h"
#include "samplers/chains/layout.h"
#include "support/archive.h"

namespace mixwell {

class Recorder {
 public:
  Recorder(const Layout& layout, const Settings& settings);

  // Begins a row, unless thinning skips this iteration. Then `complete` adds the derived values.
  // They are separate because the derived callback may abort, and is then called again.
  void observe(const Point& point, Transition transition, std::span<const double> proposal,
               bool warmup, Density& density);
  void complete(Density& density);
  bool row_open() const { return row_open_; }

  std::size_t ready() const { return (draws_.size() - pulled_) / layout_.kept.size(); }
  void reserve(std::size_t count);
  // Row after row.
  std::span<const double> draws() const { return std::span(draws_).subspan(pulled_); }
  const std::vector<double>& warmup() const { return warmup_; }
  // Lets go of the first `count` draws, and of the warm-up.
  void release(std::size_t count) noexcept;

  void save(Writer& writer) const;
  void load(Reader& reader);

 private:
  const Layout& layout_;
  const Settings& settings_;
  Vector row_;
  bool row_open_ = false;
  bool in_warmup_ = true;
  std::uint64_t skipped_ = 0;
  bool skipped_divergence_ = false;
  std::vector<double> warmup_;
  std::vector<double> draws_;
  std::size_t pulled_ = 0;
};

}  // namespace mixwell
