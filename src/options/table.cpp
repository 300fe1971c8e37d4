#include "options/table.h"

#include <cmath>
#include <limits>
#include <utility>

#include "support/error.h"

namespace mixwell {
namespace {

using enum OptionType;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr const char* kAll = "nuts, hmc, metropolis, slice";
constexpr const char* kGradient = "nuts, hmc";
constexpr const char* kApproximations = "optimize, laplace, pathfinder";
constexpr const char* kEveryMethod = "nuts, hmc, metropolis, slice, optimize, laplace, pathfinder";

struct Range {
  double lowest = -kInfinity;
  double highest = kInfinity;
  const char* choices = "";
  bool takes_lowest = false;
};

std::string as_text(const OptionValue& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return concat(*integer);
  if (const auto* real = std::get_if<double>(&value)) return concat(*real);
  if (const auto* text = std::get_if<std::string>(&value)) return concat("\"", *text, "\"");
  if (const auto* reals = std::get_if<std::vector<double>>(&value)) {
    return counted(reals->size(), "number");
  }
  return std::holds_alternative<Bytes>(value) ? "bytes" : "none";
}

std::string describe_range(OptionType type, const Range& range) {
  const bool capped = range.highest != kInfinity;
  switch (type) {
    case kSwitch: return "0 or 1";
    case kInt:
      return concat(static_cast<std::int64_t>(range.lowest),
                    capped ? concat(" to ", static_cast<std::int64_t>(range.highest)) : " or more");
    case kReal:
    case kReals:
      if (range.lowest == -kInfinity) return "finite";
      return concat(range.takes_lowest ? "at least " : "above ", range.lowest,
                    capped ? concat(" and below ", range.highest) : "");
    case kChoice: return range.choices;
    case kText:
    case kBytes: break;
  }
  return "any";
}

OptionSpec option(const char* key, OptionType type, const OptionValue& fallback, Range range,
                  const char* samplers, const char* help) {
  constexpr const char* kTypeNames[] = {"switch", "int", "real", "reals", "text", "text", "bytes"};
  if (type == kSwitch) range = {0, 1};
  const auto* text = std::get_if<std::string>(&fallback);
  return {key,
          type,
          fallback,
          range.lowest,
          range.highest,
          range.takes_lowest,
          range.choices,
          samplers,
          help,
          kTypeNames[static_cast<int>(type)],
          text ? *text : as_text(fallback),
          describe_range(type, range)};
}

std::vector<OptionSpec> make_table() {
  const OptionValue none;
  const auto integer = [](std::int64_t value) { return OptionValue(value); };
  return {
      option(
          "sampler", kChoice, none, {.choices = kAll}, kAll,
          "For the reals that are in no block. Without it: nuts with a gradient, else metropolis; "
          "an option that only one sampler takes chooses that sampler."),
      option("blocks", kText, none, {}, kAll,
             "Parameters with updates of their own, as in \"z: discrete; mu, sigma: nuts; tau: "
             "slice\". The updates are the samplers and discrete."),
      option("seed", kInt, none, {0}, kEveryMethod,
             "Fixes the run. Without it the system draws one."),
      option("chains", kInt, integer(4), {1, 100000}, kAll, "How many chains to run."),
      option("first_chain", kInt, integer(1), {1, 1e9}, kAll,
             "The first chain's number. Runs with one seed and different numbers are parts of one "
             "larger run."),
      option("threads", kInt, none, {1, 100000}, kEveryMethod,
             "At most this many threads, for a thread-safe model. Without it, one for each core; "
             "approximations take up to 4."),
      option("warmup", kInt, none, {0}, kAll,
             "Warm-up iterations. Without it, warm-up runs until it has settled; Metropolis with "
             "given scales or a proposal runs 1000."),
      option("keep_warmup", kSwitch, integer(0), {}, kAll,
             "Keep warm-up iterations, thinned like the draws and apart from them."),
      option("thin", kInt, integer(1), {1, 1e9}, kAll, "Keep one iteration in this many."),
      option("keep", kText, none, {}, kEveryMethod,
             "The variables or elements to keep, as in \"mu, beta[2]\". Without it, all."),
      option("prior_only", kSwitch, integer(0), {}, kEveryMethod,
             "Sample from the model's prior callback alone."),
      option("init_radius", kReal, 2.0, {0}, kEveryMethod,
             "Random starts lie within this distance of 0 in each unconstrained coordinate. The "
             "search looks nearer and farther if the density is zero there."),
      option("scouts", kInt, integer(4), {0, 1000}, kAll,
             "Short climbs that each chain makes from random starts, unless values are given. It "
             "goes on from the first that "
             "is not far below the best. With 0 it starts at a random point."),
      option("start", kChoice, std::string("scouts"), {.choices = "scouts, laplace, pathfinder"},
             kAll,
             "How scouts climb: by sampling, or by fitting that approximation, which then gives "
             "the chain its first point and metric."),
      option("warm_start", kBytes, none, {}, kAll,
             "Positions, metrics and steps saved from an earlier run, to re-adapt briefly."),
      option("progress_interval", kReal, 0.1, {0}, kEveryMethod,
             "Seconds between progress reports."),
      option("check_gradient", kSwitch, integer(1), {}, "nuts, hmc, optimize, laplace, pathfinder",
             "Compare the gradient with differences of the log density at the start."),
      option("metric", kChoice, std::string("low_rank"), {.choices = "low_rank, diagonal, dense"},
             kGradient,
             "What warm-up learns: scales and as many directions as the draws give evidence for, "
             "scales alone, or a full matrix."),
      option("inverse_metric", kReals, none, {}, kGradient,
             "A fixed inverse metric in unconstrained coordinates: one variance for all, one for "
             "each, or a covariance matrix."),
      option("target_accept", kReal, 0.8, {0, 1}, kGradient,
             "The mean acceptance statistic that the step size is tuned for. Warm-up aims higher "
             "where trajectories diverge."),
      option("step_size", kReal, none, {0}, kGradient,
             "A fixed step size, in the metric's units. Without it, warm-up tunes one."),
      option("max_depth", kInt, integer(10), {1, 30}, "nuts",
             "A trajectory doubles at most this many times."),
      option("adapt_paths", kSwitch, integer(1), {}, "nuts",
             "Fit trajectories to the posterior: short ones where those do as well, several for a "
             "draw where the chain is slow, and finer steps where they are needed. With 0, or a "
             "fixed step size or metric, each draw is one textbook NUTS trajectory."),
      option("leapfrog_steps", kInt, integer(10), {1, 1e9}, "hmc", "Steps in each trajectory."),
      option("step_jitter", kReal, 0.5, {.lowest = 0, .highest = 1, .takes_lowest = true}, "hmc",
             "Each trajectory's step size varies at random by up to this fraction, so that "
             "trajectories of a fixed length cannot keep returning to where they began."),
      option("proposal_scales", kReals, none, {0}, "metropolis",
             "Standard deviations of a fixed Gaussian random walk on the declared values: one for "
             "all, or one for each."),
      option("record_proposals", kSwitch, integer(0), {}, "metropolis",
             "Add a column of proposed values for each kept element."),
      option(
          "pool_warmup", kSwitch, integer(1), {}, kAll,
          "Let the chains of adaptive Metropolis share what they learn of the covariance. Warm-up "
          "is shorter, and a chain's draws then depend on which other chains run."),
      option("paths", kInt, integer(8), {1, 1000}, kApproximations,
             "How many climbs to make from separate starts."),
      option("max_iterations", kInt, integer(5000), {1, 1e9}, kApproximations,
             "Each climb takes at most this many steps of L-BFGS."),
  };
}

bool lists(std::string_view list, std::string_view word) {
  return word.find(',') == std::string_view::npos &&
         concat(", ", list, ",").find(concat(", ", word, ",")) != std::string::npos;
}

// Converts between an int, a real and a list of one real, where nothing is lost.
OptionValue converted(OptionValue value, OptionType type) {
  const bool wants_int = type == kInt || type == kSwitch;
  if (const auto* reals = std::get_if<std::vector<double>>(&value); reals && reals->size() == 1) {
    value = double{reals->front()};
  }
  if (const auto* integer = std::get_if<std::int64_t>(&value); integer && !wants_int) {
    value = static_cast<double>(*integer);
  }
  if (const auto* real = std::get_if<double>(&value)) {
    if (type == kReals) return std::vector{*real};
    if (wants_int && std::abs(*real) <= 0x1p53 && *real == std::trunc(*real)) {
      return static_cast<std::int64_t>(*real);
    }
  }
  return value;
}

}  // namespace

const char* OptionSpec::describe(std::string_view field) const {
  if (field == "type") return type_text.c_str();
  if (field == "default") return default_text.c_str();
  if (field == "range") return range_text.c_str();
  if (field == "samplers") return samplers;
  if (field == "help") return help;
  fail(MW_ERROR_ARGUMENT, "An option has no field \"", field,
       "\". Its fields are type, default, range, samplers and help.");
}

bool OptionSpec::applies_to(std::string_view sampler) const { return lists(samplers, sampler); }

OptionValue OptionSpec::checked(OptionValue value) const {
  value = converted(std::move(value), type);
  const auto refuse = [&](const OptionValue& given) {
    fail(MW_ERROR_OPTION, "The option \"", key, "\" takes ", type_text,
         range_text == "any" ? "" : concat(" (", range_text, ")"), ", not ", as_text(given), ".");
  };
  const auto inside = [&](double real) {
    return (real > lowest || (takes_lowest && real == lowest)) && real < highest;
  };
  const auto* integer = std::get_if<std::int64_t>(&value);
  const auto* real = std::get_if<double>(&value);
  const auto* reals = std::get_if<std::vector<double>>(&value);
  const auto* text = std::get_if<std::string>(&value);
  bool valid = false;
  switch (type) {
    case kSwitch:
    case kInt:
      valid = integer && static_cast<double>(*integer) >= lowest &&
              static_cast<double>(*integer) <= highest;
      break;
    case kReal: valid = real && inside(*real); break;
    case kReals:
      valid = reals && !reals->empty();
      for (std::size_t i = 0; valid && i < reals->size(); ++i) {
        if (!inside((*reals)[i])) refuse((*reals)[i]);
      }
      break;
    case kChoice: valid = text && lists(choices, *text); break;
    case kText: valid = text != nullptr; break;
    case kBytes: valid = std::holds_alternative<Bytes>(value); break;
  }
  if (!valid) refuse(value);
  return value;
}

std::span<const OptionSpec> option_table() {
  static const std::vector<OptionSpec> table = make_table();
  return table;
}

const OptionSpec& find_option(std::string_view key) {
  std::vector<std::string_view> keys;
  for (const OptionSpec& spec : option_table()) {
    if (key == spec.key) return spec;
  }
  for (const OptionSpec& spec : option_table()) keys.emplace_back(spec.key);
  fail(MW_ERROR_OPTION, "There is no option \"", key, "\".", suggestion(key, keys));
}

}  // namespace mixwell
