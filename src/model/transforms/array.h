// A transform applied to each item of an array. Coordinates run item by item, with the last array
// index fastest, while declared values have the first index fastest, so the items interleave.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "model/transforms/transform.h"

namespace mixwell {

// Where the value that is kth in item order stands among the declared values.
std::size_t declared_position(std::span<const std::size_t> array_sizes, std::size_t item_size,
                              std::size_t k);

// The same for every k.
std::vector<std::size_t> declared_positions(std::span<const std::size_t> array_sizes,
                                            std::size_t item_size);
void gather(std::span<const std::size_t> positions, const double* declared, double* by_item);

// Whether the two orders differ.
bool interleaves(std::span<const std::size_t> array_sizes, std::size_t item_size);

// Covers the whole array, in declared order, with as many copies of `part` as that takes: one for
// each item, or a single one that is elementwise. The array must not be empty.
std::unique_ptr<Transform> make_array(std::span<const std::size_t> array_sizes,
                                      std::size_t item_size, std::unique_ptr<Transform> part);

}  // namespace mixwell
