#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <cstddef>
#include <vector>

namespace mixwell {

constexpr std::size_t kCacheLine = 64;

// Starts on a cache line: SIMD loads do not straddle two, and chains on other threads share none.
using Vector = std::vector<double, boost::alignment::aligned_allocator<double, kCacheLine>>;

}  // namespace mixwell
