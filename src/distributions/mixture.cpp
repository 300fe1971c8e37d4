#include "distributions/mixture.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "simd/isa.h"
#include "support/error.h"

namespace mixwell::distributions {
namespace {

// The scratch space fits the first-level cache, and its rows are whole cache lines.
constexpr std::size_t kScratchSize = 3584;
constexpr std::size_t kLine = 8;
static_assert((Mixture::kMostComponents * kMostOperands + 1) * kLine <= kScratchSize);

std::size_t common_size(std::span<const std::shared_ptr<const Likelihood>> components) {
  if (components.empty() || components.size() > Mixture::kMostComponents) {
    fail(MW_ERROR_ARGUMENT, "A mixture takes from 1 to ", Mixture::kMostComponents,
         " components, not ", components.size(), ".");
  }
  return components[0]->size();
}

}  // namespace

Mixture::Mixture(std::span<const std::shared_ptr<const Likelihood>> components)
    : Likelihood(common_size(components)),
      mix_(simd::dispatch([](auto isa) { return mixing_kernel_for(isa); })) {
  for (std::size_t k = 1; k <= components.size(); ++k) add_argument(concat("weight ", k));
  for (const auto& given : components) {
    const auto& component =
        components_.emplace_back(std::dynamic_pointer_cast<const FamilyLikelihood>(given));
    const std::size_t number = components_.size();
    if (component == nullptr) {
      fail(MW_ERROR_ARGUMENT, "Component ", number,
           " is itself a mixture. List its components instead.");
    }
    if (!std::ranges::equal(component->observations(), components_[0]->observations())) {
      fail(MW_ERROR_ARGUMENT, "Component ", number,
           " has other observations than component 1. Make every component from the same ones.");
    }
    first_arguments_.push_back(argument_names().size());
    for (const std::string& name : component->argument_names()) {
      add_argument(concat(name, " of component ", number));
    }
  }
  first_arguments_.push_back(argument_names().size());
  block_length_ = kScratchSize / (argument_names().size() + 1) / kLine * kLine;
}

double Mixture::run(const Arguments& arguments, double* pointwise, double* membership) const {
  alignas(kLine * sizeof(double)) std::array<double, kScratchSize> scratch;
  std::array<ScalarTerms, kMostComponents> scalar_terms;
  MixtureBlock block = {0,
                        0,
                        size(),
                        components_.size(),
                        first_arguments_.data(),
                        arguments,
                        scratch.data(),
                        block_length_,
                        pointwise,
                        membership};
  double sum = 0;
  for (; block.start < size(); block.start += block_length_) {
    block.n = std::min(block_length_, size() - block.start);
    for (std::size_t k = 0; k < components_.size(); ++k) {
      const FamilyLikelihood& component = *components_[k];
      Call call = component.call_with(arguments.from(first_arguments_[k]));
      call.narrow(block.start, block.n);
      if (block.start == 0) scalar_terms[k].known = false;
      call.scalar_terms = &scalar_terms[k];
      call.pointwise = block.row(k);
      std::size_t argument = first_arguments_[k];
      for (const std::size_t operand : component.free_operands()) {
        if (call.partials[operand] != nullptr) call.partials[operand] = block.row(argument);
        ++argument;
      }
      component.evaluator()(call);
    }
    sum += mix_(block);
  }
  return sum;
}

double Mixture::simulate(Random& random, const Arguments& arguments, std::size_t i) const {
  double total = 0;
  for (std::size_t k = 0; k < components_.size(); ++k) {
    const double weight = arguments.value(k, i);
    total += weight >= 0 ? weight : kNaN;
  }
  if (!(std::abs(total - 1) <= kWeightTolerance)) {
    fail(MW_ERROR_ARGUMENT, "The weights for observation ", i + 1,
         " must sum to 1, with none negative.");
  }

  // Rounding can leave a little over at the end, which goes to the last component with any weight.
  double left = total * random.uniform();
  std::size_t chosen = 0;
  for (std::size_t k = 0; k < components_.size() && left >= 0; ++k) {
    if (arguments.value(k, i) > 0) chosen = k;
    left -= arguments.value(k, i);
  }
  return components_[chosen]->simulate(random, arguments.from(first_arguments_[chosen]), i);
}

}  // namespace mixwell::distributions
