// Reading and writing the part of a value that a list of indices picks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "language/value.h"

namespace mixwell::language {

[[noreturn]] void fault_index(std::int64_t index, std::size_t size, std::string_view name);

// From 0, given an index from 1. `name` is the variable's, if it has one.
inline std::size_t checked_index(Real index, std::size_t size, std::string_view name) {
  // A node's NaN fails both comparisons.
  if (index.stored() >= 1 && index.stored() <= static_cast<double>(size))
    return static_cast<std::size_t>(index.stored()) - 1;
  fault_index(known(index, "an index"), size, name);
}

class Selection {
 public:
  Selection(const Sizes& sizes, std::string_view name) : sizes_(sizes), name_(name) {}

  // Each takes the next index. Those that are left over take everything.
  std::size_t next_size() const { return sizes_[picks_.size()]; }
  void pick_one(Real index);
  void pick_range(Real first, Real last);
  void pick_list(const Value& indices);

  Value read(const Value& from);
  // Elements change only where `guard` holds.
  void write(Value& to, Value elements, Real guard);

 private:
  struct Pick {
    std::size_t first = 0;
    std::size_t count = 1;
    bool single = false;
    std::vector<std::size_t> list = {};

    std::size_t operator[](std::size_t i) const { return list.empty() ? first + i : list[i]; }
  };

  Sizes complete();
  template <class Visit>
  void for_each_position(std::size_t count, Visit visit) const;

  const Sizes& sizes_;
  std::string_view name_;
  SmallVector<Pick, 3> picks_;
};

}  // namespace mixwell::language
