#include "samplers/settings.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "support/error.h"

namespace mixwell {
namespace {

using Reals = std::vector<double>;

constexpr std::size_t kLargestDenseMetric = 2000;

// A switch that is set to its default asks for nothing.
bool asks_for_something(const OptionSpec& spec, const OptionValue& value) {
  return spec.type != OptionType::kSwitch || value != spec.fallback;
}

using Blocks = std::vector<Block>;

// Updates that are no sampler take only the options that all samplers do, as slice does.
bool takes(const Block& block, const OptionSpec& spec) {
  const bool is_sampler =
      block.algorithm != Algorithm::kDiscrete && block.algorithm != Algorithm::kGibbs;
  return spec.applies_to(name_of(is_sampler ? block.algorithm : Algorithm::kSlice));
}

bool any_takes(const Blocks& blocks, const OptionSpec& spec) {
  return std::ranges::any_of(blocks, [&](const Block& block) { return takes(block, spec); });
}

// For the reals that are in none of the named blocks.
Algorithm choose_update(const Options& options, bool has_gradient, const Blocks& named) {
  if (const auto* name = options.find<std::string>("sampler")) return update_named(*name);
  for (const auto& [key, value] : options.given()) {
    const OptionSpec& spec = find_option(key);
    if (!asks_for_something(spec, value) || any_takes(named, spec)) continue;
    for (const Algorithm only :
         {Algorithm::kNuts, Algorithm::kHmc, Algorithm::kAdaptiveMetropolis}) {
      if (std::string_view(spec.samplers) == name_of(only)) return only;
    }
  }
  return has_gradient ? Algorithm::kNuts : Algorithm::kAdaptiveMetropolis;
}

Blocks choose_blocks(const Model& model, const Options& options, bool has_gradient) {
  const auto* listed = options.find<std::string>("blocks");
  if (!listed && model.blocks.empty() && model.space->first_integer().empty()) {
    return {{choose_update(options, has_gradient, {}), ""}};
  }
  Plan plan(*model.space);
  plan.add_user_blocks(model);
  if (listed) plan.add_listed(*listed);
  plan.add_remaining(choose_update(options, has_gradient, plan.blocks()));
  return plan.blocks();
}

void check_against_options(const Blocks& blocks, Algorithm algorithm, const Options& options,
                           bool has_gradient) {
  const auto* sampler = options.find<std::string>("sampler");
  bool sampler_used = sampler == nullptr;
  for (const Block& block : blocks) {
    sampler_used = sampler_used || *sampler == name_of(block.algorithm);
    if (!needs_gradient(block.algorithm) || has_gradient) continue;
    fail(
        MW_ERROR_OPTION, "The options ask for ", name_of(block.algorithm),
        ", which needs a gradient. Supply one and pass MW_HAS_GRADIENT (for the prior too), or use "
        "metropolis or slice.");
  }
  if (!sampler_used) {
    fail(MW_ERROR_OPTION, "\"sampler\" is ", *sampler, ", but every parameter is an int or has ",
         "another update. Leave it out, or give ", *sampler, " some parameters with \"blocks\".");
  }
  for (const auto& [key, value] : options.given()) {
    const OptionSpec& spec = find_option(key);
    if (!asks_for_something(spec, value)) continue;
    if (algorithm == Algorithm::kSweep && (key == "proposal_scales" || key == "record_proposals")) {
      fail(MW_ERROR_OPTION, "The option \"", key, "\" is for Metropolis on all the parameters at ",
           "once, not for a sweep over blocks or integers. Leave it out.");
    }
    if (any_takes(blocks, spec)) continue;
    fail(MW_ERROR_OPTION, "The option \"", key, "\" is for ", spec.samplers,
         algorithm == Algorithm::kSweep
             ? ", but no block has such an update. Leave it out, or set \"blocks\"."
             : concat(", but the sampler is ", name_of(algorithm),
                      ". Leave it out, or set \"sampler\"."));
  }
}

void choose_algorithm(const Model& model, const Options& options, Settings& settings) {
  if (settings.prior_only && !model.prior) {
    fail(MW_ERROR_OPTION, "The option \"prior_only\" needs a model with a separate prior.");
  }
  settings.algorithm = Algorithm::kNoParameters;
  if (model.space->dimension() == 0) return;
  const bool has_gradient = model.has_gradient(settings.prior_only);
  Blocks blocks = choose_blocks(model, options, has_gradient);
  const Algorithm first = blocks[0].algorithm;
  const bool alone =
      blocks.size() == 1 && first != Algorithm::kDiscrete && first != Algorithm::kGibbs;
  settings.algorithm = alone ? first : Algorithm::kSweep;
  settings.user_block = blocks[0].user_block;
  check_against_options(blocks, settings.algorithm, options, has_gradient);
  if (settings.prior_only && std::ranges::count(blocks, Algorithm::kGibbs, &Block::algorithm) > 0) {
    fail(MW_ERROR_OPTION,
         "The model's Gibbs draws are from the posterior, so \"prior_only\" cannot ",
         "use them. Make a model without them.");
  }

  if (options.find<Reals>("proposal_scales")) {
    if (first == Algorithm::kUserProposal) {
      fail(MW_ERROR_OPTION,
           "The model has its own proposal, which \"proposal_scales\" would replace. Leave one "
           "out.");
    }
    settings.algorithm = Algorithm::kRandomWalk;
  }
  if (alone && model.space->first_integer().empty()) return;
  if (alone) {
    Plan scouting(*model.space);
    scouting.add_remaining(Algorithm::kAdaptiveMetropolis);
    blocks = scouting.blocks();
  }
  settings.blocks = std::make_shared<const Blocks>(std::move(blocks));
}

MetricKind choose_metric(const Options& options, std::size_t dimension) {
  if (options.find<Reals>("inverse_metric")) {
    if (options.given().contains("metric")) {
      fail(MW_ERROR_OPTION, "\"inverse_metric\" fixes the metric that \"metric\" asks to learn. ",
           "Give only one of them.");
    }
    return MetricKind::kGiven;
  }
  const std::string& name = *options.find<std::string>("metric");
  if (name != "dense") return name == "diagonal" ? MetricKind::kDiagonal : MetricKind::kLowRank;
  if (dimension > kLargestDenseMetric) {
    fail(MW_ERROR_OPTION, "A dense metric is limited to ", kLargestDenseMetric,
         " dimensions, and the model has ", dimension, ". Use \"low_rank\".");
  }
  return MetricKind::kDense;
}

Vector one_for_each(const Reals& values, std::size_t count) {
  return values.size() == 1 ? Vector(count, values[0]) : Vector(values.begin(), values.end());
}

Metric read_inverse_metric(const Reals& given, std::size_t dimension) {
  const Vector values = one_for_each(given, dimension);
  const bool diagonal = values.size() == dimension;
  if (!diagonal && values.size() != dimension * dimension) {
    fail(MW_ERROR_OPTION, "\"inverse_metric\" has ", values.size(), " values. The model has ",
         counted(dimension, "unconstrained coordinate"), ", so give 1, ", dimension, " or ",
         dimension * dimension, ".");
  }
  for (std::size_t j = 0; !diagonal && j < dimension; ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      const double size = std::sqrt(values[i * dimension + i] * values[j * dimension + j]);
      if (std::abs(values[j * dimension + i] - values[i * dimension + j]) > 1e-8 * size) {
        fail(MW_ERROR_OPTION, "\"inverse_metric\" is not symmetric at [", i + 1, ",", j + 1, "].");
      }
    }
  }
  std::optional<Metric> metric = Metric::from_covariance(values, dimension);
  if (!metric) fail(MW_ERROR_OPTION, "\"inverse_metric\" is not positive definite.");
  return std::move(*metric);
}

Vector read_proposal_scales(const Reals& values, const ParameterSpace& space) {
  if (const std::string tied = space.first_tied_variable(); !tied.empty()) {
    fail(MW_ERROR_OPTION, "A random walk on the values of ", tied,
         " would never satisfy its constraint. Leave out \"proposal_scales\", or supply a "
         "proposal.");
  }
  if (values.size() != 1 && values.size() != space.size()) {
    fail(MW_ERROR_OPTION, "\"proposal_scales\" has ", values.size(), " values and the model has ",
         space.size(), ". Give one for all, or one for each.");
  }
  return one_for_each(values, space.size());
}

StartKind choose_start(const Options& options, const ParameterSpace& space) {
  const std::string& name = *options.find<std::string>("start");
  if (name == "scouts") return StartKind::kScouts;
  if (const std::string integer = space.first_integer(); !integer.empty()) {
    fail(MW_ERROR_OPTION, "A start by ", name, " needs a smooth density, but ", integer,
         " is an int. Leave out \"start\".");
  }
  return name == "laplace" ? StartKind::kLaplace : StartKind::kPathfinder;
}

}  // namespace

// A drawn seed stays below 2^53, so that languages with only doubles can repeat the run.
Options with_seed(Options options) {
  if (options.find<std::int64_t>("seed")) return options;
  std::random_device device;
  options.set("seed", std::uniform_int_distribution<std::int64_t>(0, (1LL << 53) - 1)(device));
  return options;
}

const OptionSpec* first_foreign_option(const Options& options, std::string_view method) {
  for (const auto& [key, value] : options.given()) {
    const OptionSpec& spec = find_option(key);
    if (!spec.applies_to(method) && asks_for_something(spec, value)) return &spec;
  }
  return nullptr;
}

Settings::Settings(const Model& model, const Options& options) {
  const auto integer = [&](std::string_view key) { return *options.find<std::int64_t>(key); };
  const auto real = [&](std::string_view key) { return *options.find<double>(key); };

  prior_only = integer("prior_only") != 0;
  choose_algorithm(model, options, *this);
  dimension = model.space->dimension();
  seed = integer("seed");
  chains = integer("chains");
  first_chain = integer("first_chain");
  const auto* given_threads = options.find<std::int64_t>("threads");
  threads = !model.thread_safe() ? 1
            : given_threads      ? *given_threads
                                 : std::max(1U, std::thread::hardware_concurrency());
  if (const auto* given = options.find<std::int64_t>("warmup")) warmup = *given;
  keep_warmup = integer("keep_warmup") != 0;
  thin = integer("thin");
  if (const auto* given = options.find<std::string>("keep")) keep = *given;
  init_radius = real("init_radius");
  scouts = integer("scouts");
  start = choose_start(options, *model.space);
  progress_interval = real("progress_interval");

  check_gradient = uses_gradient() && integer("check_gradient") != 0;
  metric_kind = choose_metric(options, dimension);
  if (const auto* given = options.find<Reals>("inverse_metric")) {
    given_metric = read_inverse_metric(*given, dimension);
  }
  target_accept = real("target_accept");
  if (const auto* given = options.find<double>("step_size")) step_size = *given;
  max_depth = integer("max_depth");
  leapfrog_steps = integer("leapfrog_steps");
  step_jitter = real("step_jitter");
  adapt_paths = integer("adapt_paths") != 0 && algorithm == Algorithm::kNuts && !step_size &&
                metric_kind != MetricKind::kGiven;

  if (const auto* given = options.find<Reals>("proposal_scales")) {
    proposal_scales = read_proposal_scales(*given, *model.space);
  }
  record_proposals = algorithm != Algorithm::kNoParameters && integer("record_proposals") != 0;
  pool_warmup = integer("pool_warmup") != 0;
}

Settings Settings::for_scouts() const {
  Settings scouting = *this;
  scouting.algorithm = uses_gradient() ? Algorithm::kNuts : Algorithm::kAdaptiveMetropolis;
  if (algorithm == Algorithm::kSlice) scouting.algorithm = algorithm;
  if (blocks) scouting.algorithm = Algorithm::kSweep;
  scouting.pool_warmup = false;
  scouting.warmup.reset();
  scouting.step_size.reset();
  scouting.metric_kind = MetricKind::kDiagonal;
  scouting.given_metric = Metric();
  return scouting;
}

bool Settings::fits(const Point& point) const {
  return point.position.size() == dimension &&
         point.gradient.size() == (uses_gradient() ? dimension : 0);
}

bool Settings::uses(Algorithm update) const {
  return algorithm == update ||
         (sweeps() && std::ranges::find(*blocks, update, &Block::algorithm) != blocks->end());
}

Vector Settings::where_gradient_is_used(const Vector& numbers) const {
  if (!sweeps()) return numbers;
  Vector kept(numbers.size());
  for (const Block& block : *blocks) {
    if (!needs_gradient(block.algorithm)) continue;
    for (const std::size_t i : block.coordinates) kept[i] = numbers[i];
  }
  return kept;
}

}  // namespace mixwell
