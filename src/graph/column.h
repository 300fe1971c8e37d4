// One operand of an instruction: a Real for each lane. Regular columns take no memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "graph/real.h"

namespace mixwell::graph {

class Column {
 public:
  Column() = default;
  static Column repeat(Real value, std::size_t size);

  // `address` is where a lasting constant stands, if known.
  void append(Real value, const double* address = nullptr) {
    if (size_ == 0) {
      first_ = value.bits();
      view_ = address;
    } else if (listed_.empty()) {
      if (size_ == 1) step_ = value.bits() - first_;
      const bool even = even_ && value.bits() == first_ + step_ * size_;
      const bool in_view = view_ != nullptr && address == view_ + size_;
      if (!even && !in_view) list();
      even_ = even;
      if (!in_view) view_ = nullptr;
    }
    if (!listed_.empty()) listed_.push_back(value.stored());
    ++size_;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Real operator[](std::size_t i) const {
    if (even_) return Real::from_bits(first_ + step_ * i);
    return view_ != nullptr ? view_[i] : listed_[i];
  }
  const double* address(std::size_t i) const { return view_ != nullptr ? view_ + i : nullptr; }

  bool is_uniform() const { return even_ && (size_ <= 1 || step_ == 0); }
  // Consecutive lanes of one instruction.
  bool is_run() const {
    return size_ > 0 && even_ && !(*this)[0].is_constant() && (size_ == 1 || step_ == 1);
  }
  // Nodes, no two of them the same.
  bool is_strided() const { return size_ > 1 && even_ && !(*this)[0].is_constant() && step_ != 0; }
  bool is_constant() const;

  // Calls visit(instruction) for each that the column reads, perhaps more than once.
  template <class Visit>
  void for_each_source(Visit visit) const {
    if (view_ != nullptr) return;
    std::size_t last = Real::kMostInstructions;
    for (std::size_t i = 0; i < size_; ++i) {
      const Real value = (*this)[i];
      if (!value.is_constant() && value.instruction() != last) visit(last = value.instruction());
      if (is_uniform() || is_run()) return;
    }
  }

 private:
  void list();

  std::size_t size_ = 0;
  // While even_, element i has the bits first_ + i * step_.
  bool even_ = true;
  std::uint64_t first_ = 0;
  std::uint64_t step_ = 0;
  const double* view_ = nullptr;
  std::vector<double> listed_;
};

}  // namespace mixwell::graph
