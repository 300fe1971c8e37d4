// Sorts lanes into groups of equals.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace mixwell::graph {

struct Groups {
  std::vector<std::uint32_t> of_lane;
  std::vector<std::uint32_t> first_lanes;  // of each group, ascending
};

// key(lane, words) appends the words that identify a lane. Gives up on passing `most` groups.
template <class Key>
std::optional<Groups> group_lanes(std::size_t lanes, std::size_t most, Key key) {
  Groups groups;
  struct Slot {
    std::uint32_t group_plus_one = 0;
    std::uint32_t check = 0;
  };
  std::vector<Slot> table(std::bit_ceil(2 * most + 2));
  std::vector<std::uint64_t> words;
  std::vector<std::uint64_t> others;
  for (std::uint32_t lane = 0; lane < lanes; ++lane) {
    words.clear();
    key(lane, words);
    std::uint64_t hash = 0;
    for (const std::uint64_t word : words) {
      hash = (hash ^ word ^ word >> 32) * 0x9E3779B97F4A7C15;
      hash ^= hash >> 29;
    }
    const auto check = static_cast<std::uint32_t>(hash >> 32);
    const auto matches = [&](const Slot& slot) {
      if (slot.check != check) return false;
      others.clear();
      key(groups.first_lanes[slot.group_plus_one - 1], others);
      return others == words;
    };
    std::size_t at = hash & (table.size() - 1);
    while (table[at].group_plus_one != 0 && !matches(table[at])) at = (at + 1) & (table.size() - 1);
    if (table[at].group_plus_one == 0) {
      if (groups.first_lanes.size() == most) return std::nullopt;
      groups.first_lanes.push_back(lane);
      table[at] = {static_cast<std::uint32_t>(groups.first_lanes.size()), check};
    }
    groups.of_lane.push_back(table[at].group_plus_one - 1);
  }
  return groups;
}

}  // namespace mixwell::graph
