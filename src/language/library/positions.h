// Loops over a container's elements that trace to regular operands.
#pragma once

#include <cstddef>
#include <vector>

#include "language/value.h"

namespace mixwell::language {

// The site of element i of `count`. A short container is most often met inside a long loop, where
// an instruction for each position reads whole runs, and one for all positions has to gather.
inline graph::Subsite position(std::size_t i, std::size_t count) {
  constexpr std::size_t kShort = 16;
  return graph::Subsite(count <= kShort ? i : 0);
}

// As generate, with each element made at its position.
template <class Element>
Value generate_by_position(std::size_t count, Element element) {
  return generate({count}, [&](std::size_t i) {
    const graph::Subsite subsite = position(i, count);
    return element(i);
  });
}

// Combines the elements, of which there is at least one, by halves: a chain would be a recurrence.
template <class Combine>
Real folded(const Value& x, Combine combine) {
  std::vector<Real> rest = x.elements();
  for (std::size_t level = 0, count = x.size(); count > 1; ++level) {
    const graph::Subsite at_level(level);
    const std::size_t kept = (count + 1) / 2;
    for (std::size_t i = 0; i + kept < count; ++i) {
      const graph::Subsite subsite = position(i, x.size());
      rest[i] = combine(rest[i], rest[i + kept]);
    }
    count = kept;
  }
  return rest[0];
}

}  // namespace mixwell::language
