#pragma once

#include <cstddef>

namespace mixwell::test {

// While it lives, `new` on this thread refuses any block above the limit.
class ScarceMemory {
 public:
  explicit ScarceMemory(std::size_t largest_block);
  ~ScarceMemory();
};

}  // namespace mixwell::test
