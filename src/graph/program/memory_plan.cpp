#include "graph/program/memory_plan.h"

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

const double* MemoryPlan::constant_array(const Column& column) {
  if (const double* lasting = column.address(0)) return lasting;
  Vector& array = memory_.arrays.emplace_back(column.size());
  for (std::size_t i = 0; i < array.size(); ++i) array[i] = column[i].stored();
  return array.data();
}

const double* MemoryPlan::constant_tiles(std::span<const Column* const> columns) {
  const std::size_t rows = columns[0]->size();
  const std::size_t tile = kTileRows * columns.size();
  Vector& array = memory_.arrays.emplace_back((rows + kTileRows - 1) / kTileRows * tile);
  for (std::size_t k = 0; k < columns.size(); ++k) {
    for (std::size_t i = 0; i < rows; ++i)
      array[i / kTileRows * tile + k * kTileRows + i % kTileRows] = (*columns[k])[i].stored();
  }
  return array.data();
}

}  // namespace mixwell::graph
