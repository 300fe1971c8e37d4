#include "io/stan_csv_writer.h"

#include <algorithm>
#include <cmath>

#include "io/stan_csv_format.h"
#include "samplers/sampler.h"
#include "support/error.h"

namespace mixwell::io {
namespace {

// R and Python both read these spellings. Whole numbers stay whole: 100000, not 1e+05.
void append_value(std::string& text, double value) {
  if (std::isnan(value)) {
    text += "NaN";
  } else if (std::isinf(value)) {
    text += value > 0 ? "Inf" : "-Inf";
  } else if (value != 0 && std::abs(value) < 1e9 && value == static_cast<int>(value)) {
    append(text, static_cast<int>(value));
  } else {
    append(text, value);
  }
}

template <class ValueAt>
void append_row(std::string& text, std::size_t width, ValueAt value_at) {
  for (std::size_t column = 0; column < width; ++column) {
    append_value(text, value_at(column));
    text += column + 1 < width ? ',' : '\n';
  }
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
  return line;
}

template <class Value>
std::string setting(std::string_view key, const Value& value) {
  return concat("# ", key, " = ", value, "\n");
}

// In CmdStan's words, where it has them.
std::string algorithm_settings(const Sampler& sampler) {
  const Settings& settings = sampler.settings();
  std::string text = setting("seed", settings.seed) + setting("init", settings.init_radius);
  if (settings.algorithm == Algorithm::kNoParameters) {
    return text + setting("algorithm", "fixed_param");
  }
  if (is_metropolis(settings.algorithm)) return text + setting("algorithm", "Metropolis");
  if (!needs_gradient(settings.algorithm))
    return text + setting("algorithm", settings.sampler_name());
  return text + setting("algorithm", "hmc") +
         setting("engine", settings.algorithm == Algorithm::kNuts ? "nuts" : "static") +
         setting("delta", settings.target_accept) + setting("metric", "diag_e");
}

std::string draws_settings(const Draws& draws) {
  const Columns& columns = *draws.columns;
  std::string kinds;
  std::string bounds;
  for (const ColumnTraits& traits : columns.traits()) {
    kinds += kColumnKinds[static_cast<std::size_t>(traits.role) + (traits.constant ? kRoles : 0)];
    if (traits.is_bounded())
      bounds += concat(" ", kinds.size(), ":", traits.lower, ":", traits.upper);
  }
  std::string text = setting("expects_rejections", draws.expects_rejections ? 1 : 0);
  if (draws.max_depth != 0) text += setting("max_depth", draws.max_depth);
  if (!bounds.empty()) text += setting("bounds", bounds.substr(1));
  return text + setting("column_kinds", kinds);
}

std::string approximation_settings(const Approximation& approximation) {
  std::string text = setting("approximation", on_one_line(approximation.method));
  for (const auto& [key, figure] : kFigures) {
    std::string value;
    append_value(value, approximation.*figure);
    text += setting(key, value);
  }
  return text;
}

std::string column_names(const Columns& columns) {
  std::string line;
  for (const std::string& name : columns.names()) line += csv_name(name) + ",";
  line.back() = '\n';
  return line;
}

std::size_t longest_warmup(const Draws& draws) {
  std::size_t values = 0;
  for (const std::vector<double>& rows : draws.warmup) values = std::max(values, rows.size());
  return values / draws.columns->size();
}

// Other readers refuse chains whose warm-ups differ in length, so a shorter one first waits at its
// first values, with zeros in the sampler's columns.
std::string warmup_rows(const Draws& draws, std::size_t chain) {
  if (draws.warmup.empty()) return "";
  const std::vector<double>& rows = draws.warmup[chain];
  const std::size_t width = draws.columns->size();
  std::string text;
  for (std::size_t filler = longest_warmup(draws) - rows.size() / width; filler > 0; --filler) {
    append_row(text, width, [&](std::size_t column) {
      return draws.columns->is_internal(column) || rows.empty() ? 0 : rows[column];
    });
  }
  for (std::size_t at = 0; at < rows.size(); at += width) {
    append_row(text, width, [&](std::size_t column) { return rows[at + column]; });
  }
  return text;
}

std::string tuning_lines(const Sampler& sampler, std::size_t index) {
  const Chain& chain = sampler.chain(index);
  if (!needs_gradient(sampler.settings().algorithm) || !chain.warmed_up()) return "";
  const Vector variances = chain.method().tuning().metric.variances();
  std::string text = setting("Step size", chain.method().step_size()) +
                     "# Diagonal elements of inverse mass matrix:\n#";
  for (const double variance : variances) text += concat(" ", variance, ",");
  text.back() = '\n';
  return text;
}

}  // namespace

std::string csv_head(const Draws& draws, std::size_t chain, std::size_t total,
                     const Sampler* sampler, std::string_view model_name) {
  const std::uint64_t number = draws.chain_numbers[chain];
  const std::uint64_t thin = sampler ? sampler->settings().thin : 1;
  const std::size_t warmup = longest_warmup(draws);
  // The version of Stan tells other readers which form of the format this is.
  std::string text = setting("mixwell_version", mw_version()) +
                     setting("first_chain", std::ranges::min(draws.chain_numbers)) +
                     setting("num_chains", draws.chains) + setting("id", number) +
                     setting("stan_version_major", 2) + setting("stan_version_minor", 39) +
                     setting("stan_version_patch", 0) + setting("model", on_one_line(model_name)) +
                     setting("method", "sample") + setting("num_samples", total * thin) +
                     setting("num_warmup", warmup * thin) +
                     setting("save_warmup", warmup > 0 ? 1 : 0) + setting("thin", thin);
  text += sampler ? algorithm_settings(*sampler) : setting("algorithm", "unknown");
  if (!draws.approximations.empty()) text += approximation_settings(draws.approximations[chain]);
  text += draws_settings(draws) + column_names(*draws.columns) + warmup_rows(draws, chain);
  text += concat(kAdaptedLine, "\n");
  if (sampler) text += tuning_lines(*sampler, number - sampler->settings().first_chain);
  return text;
}

std::string csv_rows(const Draws& draws, std::size_t chain) {
  std::string text;
  for (std::size_t row = 0; row < draws.count; ++row) {
    append_row(text, draws.columns->size(),
               [&](std::size_t column) { return draws.series(column, chain)[row]; });
  }
  return text;
}

std::string csv_end(const Draws& draws) {
  std::string text = setting("stop_reason", draws.stop_reason);
  for (const Warning& note : draws.notes) {
    if (note.code == MW_WARNING_STOPPED) continue;  // it counts within one portion
    text += on_one_line(concat(kWarningLine, note.code, " (", note.variable, "): ", note.message));
    text += '\n';
  }
  // Other readers expect times. With none given, the same run always makes the same bytes.
  return text + concat("#  Elapsed Time: NaN seconds (Warm-up)\n",
                       "#                NaN seconds (Sampling)\n", "#                NaN ",
                       kLastWords, "\n");
}

}  // namespace mixwell::io
