// Which update moves which parameters.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"
#include "samplers/algorithm.h"

namespace mixwell {

struct Block {
  Algorithm algorithm;
  std::string names;  // for messages
  // Those of every value that it may change. The user's blocks do not work in them.
  std::vector<std::size_t> coordinates = {};
  std::vector<Range> ranges = {};  // of the coordinates, for integers
  std::size_t user_block = 0;      // its place among the model's
};

// "nuts", "hmc", "metropolis", "slice" or "discrete". Fails for any other name.
Algorithm update_named(std::string_view name);

class Plan {
 public:
  explicit Plan(const ParameterSpace& space);

  void add_user_blocks(const Model& model);
  // From text such as "z: discrete; mu, sigma: nuts".
  void add_listed(std::string_view text);
  // The integers and the reals that are in no block yet.
  void add_remaining(Algorithm for_reals);

  const std::vector<Block>& blocks() const { return blocks_; }

 private:
  void add(Block block, const std::vector<std::size_t>& elements);
  void require_whole_values(const Block& block, const std::vector<std::size_t>& elements) const;
  void require_right_kind(const Block& block, const std::vector<std::size_t>& elements) const;

  const ParameterSpace& space_;
  std::vector<ParameterSpace::Piece> pieces_;  // by element
  std::vector<bool> covered_;
  std::vector<Block> blocks_;
};

}  // namespace mixwell
