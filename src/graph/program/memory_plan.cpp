#include "graph/program/memory_plan.h"

#include <algorithm>

namespace mixwell::graph {

bool MemoryPlan::is_active(const Column& column) const {
  bool active = false;
  column.for_each_source([&](std::size_t source) { active = active || active_[source]; });
  return active;
}

std::size_t MemoryPlan::slot(Real value) {
  if (!value.is_constant()) return outputs_[value.instruction()].first + value.lane();
  const auto [place, is_new] = constant_slots_.try_emplace(value.bits());
  if (is_new) {
    place->second = new_slot();
    memory_.constants.back() = value.stored();
  }
  return place->second;
}

std::size_t MemoryPlan::new_slot() {
  memory_.constants.push_back(0);
  return memory_.whole + memory_.local + memory_.constants.size() - 1;
}

std::size_t MemoryPlan::spare(std::size_t count) { return place_array(memory_.spare, count); }

Slots MemoryPlan::spare(std::size_t lanes, bool local) {
  return {spare(local ? std::min(lanes, kChunkLanes) : lanes), local};
}

const double* MemoryPlan::constant_array(const Column& column) {
  if (const double* lasting = column.address(0)) return lasting;
  std::vector<double>& array = memory_.arrays.emplace_back(column.size());
  for (std::size_t i = 0; i < array.size(); ++i) array[i] = column[i].stored();
  return array.data();
}

}  // namespace mixwell::graph
