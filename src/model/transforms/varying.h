// Elementwise transforms whose ranges are worked out anew for each point.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "model/transforms/elementwise.h"
#include "model/varying_range.h"

namespace mixwell {

// The range of element i in an array of ranges for `size` elements.
Range range_at(const RangeLayout& layout, const double* ranges, std::size_t size, std::size_t i);

// Covers a whole variable, which must not be empty. The caller puts the array of ranges at the
// start of the scratch, and pull_back leaves their derivatives straight after it. An invalid range
// has nothing inside.
std::unique_ptr<Transform> make_varying(const RangeLayout& layout,
                                        std::span<const std::size_t> array_sizes,
                                        std::size_t item_size);

}  // namespace mixwell
