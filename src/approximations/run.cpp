#include "approximations/run.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "samplers/chains/first_point.h"
#include "samplers/gradient/gradient_check.h"
#include "samplers/gradient/metric_fit.h"
#include "support/error.h"

namespace mixwell {
namespace {

// The model without its updates, which only samplers use.
Model density_of(const Model& model, std::string_view method) {
  if (const std::string integer = model.space->first_integer(); !integer.empty()) {
    fail(MW_ERROR_ARGUMENT, "The parameter ", integer, " is an int, and ", method,
         " needs a smooth density. Sum it out of the model, or use a sampler.");
  }
  Model plain = model;
  plain.blocks.clear();
  return plain;
}

// Paths start as a sampler's chains would.
Options as_sampler_options(const Options& options, std::string_view method) {
  if (const OptionSpec* spec = first_foreign_option(options, method)) {
    fail(MW_ERROR_OPTION, "The option \"", spec->key, "\" is for ", spec->samplers, ", not for ",
         method, ". Leave it out.");
  }
  Options shared;
  for (const auto& [key, value] : options.given()) {
    if (find_option(key).applies_to("metropolis")) shared.set(key, value);
  }
  for (const Init& init : options.inits()) shared.add_init(init);
  shared.set("chains", options.value("paths"));
  return with_seed(std::move(shared));
}

Settings settings_for(const Model& model, const Options& shared, const Options& options) {
  // As many as the default chains, so that the same scratch space serves.
  constexpr std::size_t kDefaultThreads = 4;
  Settings settings(model, shared);
  if (!settings.prior_only && !model.log_density) {
    fail(MW_ERROR_ARGUMENT, "The model has no log density callback, and only samplers can ask and ",
         "tell. Make it with mw_model_from_batch to evaluate many points at once.");
  }
  if (!options.find<std::int64_t>("threads")) {
    settings.threads = std::min(settings.threads, kDefaultThreads);
  }
  settings.check_gradient &= *options.find<std::int64_t>("check_gradient") != 0;
  return settings;
}

Layout layout_without_statistics(const Model& model, Settings settings) {
  settings.algorithm = Algorithm::kNoParameters;
  return {model, settings};
}

std::shared_ptr<const Columns> with_lp_approx(const Columns& columns) {
  const auto with_second = [](auto items, auto item) {
    items.insert(items.begin() + 1, item);
    return items;
  };
  return std::make_shared<const Columns>(with_second(columns.names(), "lp_approx__"),
                                         with_second(columns.traits(), ColumnTraits()));
}

}  // namespace

Run::Run(const Model& model, const Options& options, std::string_view method, std::size_t count,
         Callback<mw_progress_fn> progress)
    : method_(method),
      count_(count),
      model_(density_of(model, method)),
      sampler_options_(as_sampler_options(options, method)),
      settings_(settings_for(model_, sampler_options_, options)),
      layout_(layout_without_statistics(model_, settings_)),
      most_steps_(*options.find<std::int64_t>("max_iterations")),
      starts_(starting_values(space(), sampler_options_, settings_)),
      driver_(model_, settings_, approximates_density(), progress) {
  // Paths from one point would be one path. A gap is NaN, which equals nothing.
  const auto same = [](const auto& a, const auto& b) { return a.required == b.required; };
  starts_.erase(std::unique(starts_.begin(), starts_.end(), same), starts_.end());

  draws_.columns = approximates_density() ? with_lp_approx(*layout_.columns) : layout_.columns;
  draws_.chains = 1;
  draws_.chain_numbers = {1};
  draws_.approximations = {{.method = std::string(method)}};
  draws_.values.reserve(value_count(count, 1, draws_.columns->size()));
}

std::unique_ptr<Surface> Run::surface(Lane& lane) const {
  return make_surface(space(), lane, settings_.uses_gradient());
}

Task<Point> Run::start(Lane& lane, std::size_t path) {
  FirstPoint first =
      co_await find_first_point(space(), settings_, starts_[path], lane.port(), lane.random());
  if (path > 0 || !settings_.check_gradient) co_return std::move(first.point);

  const Vector scales = checkable_scales(space(), first.point, guess_scales(first.point));
  Random random({seed(), 0, Purpose::kSampler});  // so that the check changes no result
  const std::optional<GradientMismatch> mismatch =
      co_await check_gradient(first.point, scales, lane.port(), random);
  if (mismatch) {
    draws_.notes.push_back(
        gradient_warning(space(), *mismatch, "the first start", "The result cannot be trusted"));
  }
  co_return std::move(first.point);
}

void Run::record(const std::function<Row(std::size_t)>& row_at) {
  const std::size_t extra = approximates_density() ? 1 : 0;
  const std::size_t at_once = points_at_once(space().dimension());
  draws_.values.resize(count_ * draws_.columns->size());
  for (std::size_t first = 0; first < count_; first += at_once) {
    std::vector<Row> rows(std::min(at_once, count_ - first));
    for (std::size_t k = 0; k < rows.size(); ++k) rows[k] = row_at(first + k);
    driver_.for_each(rows.size(), [&](Density& density, std::size_t k) {
      const std::size_t draw = first + k;
      Vector whole(layout_.row_size);
      const std::span values = std::span(whole).subspan(layout_.values_at, space().size());
      density.constrain(rows[k].position, Coordinates::kUnconstrained, values);
      density.name_stream({seed(), 1, Purpose::kCallback, 0, draw});
      if (layout_.keeps_derived)
        density.derive(values, std::span(whole).subspan(layout_.derived_at));
      draws_.values[draw] = rows[k].lp;
      if (extra > 0) draws_.values[count_ + draw] = rows[k].lp_approx;
      for (std::size_t column = 1; column < layout_.kept.size(); ++column) {
        draws_.values[(column + extra) * count_ + draw] = whole[layout_.kept[column]];
      }
    });
  }
  draws_.count = count_;
}

Draws Run::complete(void (*method)(Run&)) {
  try {
    method(*this);
    driver_.report();
  } catch (const Cancelled&) {
    stop(MW_STOP_CANCELLED, "it was cancelled");
  } catch (const Aborted& aborted) {
    stop(MW_STOP_ABORTED, aborted.message);
  }
  figures().evaluations = static_cast<double>(driver_.evaluations());
  return std::move(draws_);
}

void Run::stop(std::int32_t reason, std::string_view cause) {
  draws_.values.clear();
  draws_.stop_reason = reason;
  figures() = {.method = std::string(method_)};
  std::erase_if(draws_.notes, [](const Warning& note) { return note.code != MW_WARNING_GRADIENT; });
  warn(MW_WARNING_STOPPED, "", "There are no draws: ", method_, " stopped because ", cause, ".");
}

}  // namespace mixwell
