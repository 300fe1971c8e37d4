// Answers waiting chains with one call to a vectorised log density.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "samplers/chains/chain.h"

namespace mixwell {

class Batch {
 public:
  Batch(const Model& model, const Settings& settings) : model_(model), settings_(settings) {}

  // Returns whether any chain was waiting.
  bool answer(std::span<const std::unique_ptr<Chain>> chains);

 private:
  const Model& model_;
  const Settings& settings_;
  std::vector<Chain*> waiting_;
  Vector points_;
  Vector lps_;
  Vector gradients_;
};

}  // namespace mixwell
