#include "graph/column.h"

namespace mixwell::graph {

Column Column::repeat(Real value, std::size_t size) {
  Column column;
  column.first_ = value.bits();
  column.size_ = size;
  return column;
}

bool Column::is_constant() const {
  bool constant = true;
  for_each_source([&](std::size_t /*instruction*/) { constant = false; });
  return constant;
}

void Column::list() {
  std::vector<double> values(size_);
  for (std::size_t i = 0; i < size_; ++i) values[i] = (*this)[i].stored();
  listed_ = std::move(values);
}

}  // namespace mixwell::graph
