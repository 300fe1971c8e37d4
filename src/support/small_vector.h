// A vector that keeps its first few elements inside itself.
#pragma once

// GCC cannot see that a small vector's copy stays within its buffer.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif
#include <boost/container/small_vector.hpp>
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

namespace mixwell {

template <class T, std::size_t kInside>
using SmallVector = boost::container::small_vector<T, kInside>;

}  // namespace mixwell
