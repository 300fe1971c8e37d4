#include "draws/scarce_memory.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t limit = SIZE_MAX;

}  // namespace

mixwell::test::ScarceMemory::ScarceMemory(std::size_t largest_block) { limit = largest_block; }

mixwell::test::ScarceMemory::~ScarceMemory() { limit = SIZE_MAX; }

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return size > limit ? nullptr : std::malloc(std::max<std::size_t>(size, 1));
}

void* operator new(std::size_t size) {
  if (void* block = operator new(size, std::nothrow)) return block;
  throw std::bad_alloc();
}

void operator delete(void* block) noexcept { std::free(block); }

void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
