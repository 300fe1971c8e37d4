// The options, checked against a model and put in the form that samplers read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/density.h"
#include "model/model.h"
#include "options/options.h"
#include "samplers/algorithm.h"
#include "samplers/blocks/plan.h"
#include "samplers/metric.h"

namespace mixwell {

enum class MetricKind : std::uint8_t { kLowRank, kDiagonal, kDense, kGiven };

enum class StartKind : std::uint8_t { kScouts, kLaplace, kPathfinder };

// Draws a seed if none is given.
Options with_seed(Options options);

// The first given option that asks for something that a sampler or an approximation does not take.
const OptionSpec* first_foreign_option(const Options& options, std::string_view method);

struct Settings {
  Settings(const Model& model, const Options& options);

  bool sweeps() const { return algorithm == Algorithm::kSweep; }
  // For the whole model, or for some block.
  bool uses(Algorithm update) const;
  bool uses_gradient() const { return uses(Algorithm::kNuts) || uses(Algorithm::kHmc); }
  // Makes the other coordinates' numbers 0.
  Vector where_gradient_is_used(const Vector& numbers) const;
  Coordinates coordinates() const {
    const bool declared = algorithm == Algorithm::kRandomWalk ||
                          algorithm == Algorithm::kUserProposal || algorithm == Algorithm::kGibbs;
    return declared ? Coordinates::kDeclared : Coordinates::kUnconstrained;
  }
  const char* sampler_name() const { return name_of(algorithm); }
  // The same model under the default sampler, with nothing fixed.
  Settings for_scouts() const;
  // Whether an unconstrained point has the sizes that this run's have.
  bool fits(const Point& point) const;

  Algorithm algorithm;
  // Those of a sweep. Scouts sweep too where the user's proposal is for a model with integers.
  std::shared_ptr<const std::vector<Block>> blocks;
  std::size_t user_block = 0;  // the model's block whose callback this algorithm uses
  std::size_t dimension;
  std::uint64_t seed;
  std::size_t chains;
  std::uint64_t first_chain;
  std::size_t threads;
  std::optional<std::uint64_t> warmup;  // none: until it has settled
  bool keep_warmup;
  std::uint64_t thin;
  std::optional<std::string> keep;
  bool prior_only;
  double init_radius;
  std::size_t scouts;
  StartKind start;
  double progress_interval;

  bool check_gradient;
  MetricKind metric_kind;
  Metric given_metric;
  double target_accept;
  std::optional<double> step_size;
  std::uint32_t max_depth;
  std::uint32_t leapfrog_steps;
  double step_jitter;
  bool adapt_paths;

  Vector proposal_scales;
  bool record_proposals;
  bool pool_warmup;
};

}  // namespace mixwell
