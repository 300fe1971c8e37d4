// Answers many points with one call to a vectorised log density.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "samplers/chains/chain.h"

namespace mixwell {

class Batch {
 public:
  Batch(const Model& model, const Settings& settings) : model_(model), settings_(settings) {}

  // Takes the values of a density that is open.
  void add(const Density& density);
  // Calls the model for all that were added, and empties the batch. `tell` gets each one's index,
  // log density and gradient. The count of evaluations so far names the callback's random numbers.
  using Tell = std::function<void(std::size_t index, double lp, const double* gradient)>;
  void evaluate(std::uint64_t evaluations, const Tell& tell);

  // Does both for the chains that are waiting, and returns whether there were any.
  bool answer(std::span<const std::unique_ptr<Chain>> chains);

 private:
  const Model& model_;
  const Settings& settings_;
  std::vector<Chain*> waiting_;
  std::size_t count_ = 0;
  bool wants_gradient_ = false;
  Vector points_;
  Vector lps_;
  Vector gradients_;
};

}  // namespace mixwell
