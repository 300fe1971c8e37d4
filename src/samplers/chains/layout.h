// The columns of a run's draws. A chain first builds a whole row,
//   statistics | declared values | derived values | proposed values
// and stores the part that is kept.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "draws/columns.h"
#include "model/model.h"
#include "samplers/settings.h"
#include "samplers/transition.h"

namespace mixwell {

struct Layout {
  Layout(const Model& model, const Settings& settings);

  void write_statistics(std::span<double> row, double lp, const Transition& transition) const;

  std::vector<double (*)(const Transition&)> statistics;  // those after lp__
  std::size_t values_at;
  std::size_t derived_at;
  std::size_t proposals_at;
  std::size_t row_size;
  std::vector<std::size_t> kept;
  bool keeps_derived = false;
  std::shared_ptr<const Columns> columns;
};

}  // namespace mixwell
