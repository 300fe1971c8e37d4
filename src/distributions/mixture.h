// A finite mixture of likelihoods of the same observations.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "distributions/family_likelihood.h"
#include "distributions/mixing.h"

namespace mixwell::distributions {

// Its arguments are the weights, then each component's free arguments in turn.
class Mixture final : public Likelihood {
 public:
  // Evaluation keeps a few values of each on the stack.
  static constexpr std::size_t kMostComponents = 100;

  explicit Mixture(std::span<const std::shared_ptr<const Likelihood>> components);

  double simulate(Random& random, const Arguments& arguments, std::size_t i) const override;

  // Stores observations x components probabilities, which are NaN where the density is zero.
  void membership(const Arguments& arguments, double* out) const { run(arguments, nullptr, out); }

 private:
  double sum(const Arguments& arguments) const override { return run(arguments, nullptr, nullptr); }
  void store_each(const Arguments& arguments, double* out) const override {
    run(arguments, out, nullptr);
  }
  double run(const Arguments& arguments, double* pointwise, double* membership) const;

  std::vector<std::shared_ptr<const FamilyLikelihood>> components_;
  std::vector<std::size_t> first_arguments_;
  std::size_t block_length_;
  MixingKernel mix_;
};

}  // namespace mixwell::distributions
