// Draws alone cannot tell a bound of 0 or 1 that cuts the likelihood off from one where the model
// ends by nature. The density of a model from text can, because it may be evaluated beyond the
// bound. That is done once, at mirror images of the run's first draws.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "draws/draws.h"
#include "samplers/chains/layout.h"

namespace mixwell {

class BoundProbe {
 public:
  // The model must outlive it.
  BoundProbe(const Model& model, const Settings& settings, const Layout& layout);

  // Takes the draws that follow those released. It may be shown the same ones again.
  void observe(const Draws& draws);
  void release(std::size_t count) noexcept { released_ += count; }
  const std::optional<Warning>& note() const { return note_; }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(done_, released_, points_, note_);
  }

 private:
  std::optional<Warning> look(const Columns& columns) const;

  const Model& model_;
  std::size_t first_column_;  // of the parameters
  std::size_t values_per_draw_;
  bool applies_;
  bool done_ = false;
  std::uint64_t released_ = 0;
  std::vector<double> points_;  // one after another
  std::optional<Warning> note_;
};

}  // namespace mixwell
