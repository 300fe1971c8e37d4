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

std::string_view choose_sampler(const Model& model, const Options& options, bool has_gradient) {
  if (const auto* named = options.find<std::string>("sampler")) return *named;
  if (model.propose) return "metropolis";
  for (const auto& [key, value] : options.given()) {
    const OptionSpec& spec = find_option(key);
    const bool for_one = std::string_view(spec.samplers).find(',') == std::string_view::npos;
    if (for_one && asks_for_something(spec, value)) return spec.samplers;
  }
  return has_gradient ? "nuts" : "metropolis";
}

Algorithm choose_algorithm(const Model& model, const Options& options, bool prior_only) {
  if (prior_only && !model.prior) {
    fail(MW_ERROR_OPTION, "The option \"prior_only\" needs a model with a separate prior.");
  }
  if (model.space->dimension() == 0) return Algorithm::kNoParameters;
  const bool has_gradient = model.has_gradient(prior_only);
  const std::string_view sampler = choose_sampler(model, options, has_gradient);
  if (sampler != "metropolis" && !has_gradient) {
    fail(
        MW_ERROR_OPTION, "The options ask for ", sampler,
        ", which needs a gradient. Supply one and pass MW_HAS_GRADIENT (for the prior too), or use "
        "metropolis.");
  }
  if (const OptionSpec* spec = first_foreign_option(options, sampler)) {
    fail(MW_ERROR_OPTION, "The option \"", spec->key, "\" is for ", spec->samplers,
         ", but the sampler is ", sampler, ". Leave it out, or set \"sampler\".");
  }
  if (sampler != "metropolis") return sampler == "nuts" ? Algorithm::kNuts : Algorithm::kHmc;
  if (!options.find<Reals>("proposal_scales")) {
    return model.propose ? Algorithm::kUserProposal : Algorithm::kAdaptiveMetropolis;
  }
  if (model.propose) {
    fail(MW_ERROR_OPTION,
         "The model has its own proposal, which \"proposal_scales\" would replace. Leave one out.");
  }
  return Algorithm::kRandomWalk;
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

StartKind choose_start(const Options& options) {
  const std::string& name = *options.find<std::string>("start");
  if (name == "scouts") return StartKind::kScouts;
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
  algorithm = choose_algorithm(model, options, prior_only);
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
  start = choose_start(options);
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

  if (const auto* given = options.find<Reals>("proposal_scales")) {
    proposal_scales = read_proposal_scales(*given, *model.space);
  }
  record_proposals = algorithm != Algorithm::kNoParameters && integer("record_proposals") != 0;
  pool_warmup = integer("pool_warmup") != 0;
}

Settings Settings::for_scouts() const {
  Settings scouting = *this;
  scouting.algorithm = uses_gradient() ? Algorithm::kNuts : Algorithm::kAdaptiveMetropolis;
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

const char* Settings::sampler_name() const {
  if (algorithm == Algorithm::kNoParameters) return "none";
  if (!uses_gradient()) return "metropolis";
  return algorithm == Algorithm::kNuts ? "nuts" : "hmc";
}

}  // namespace mixwell
