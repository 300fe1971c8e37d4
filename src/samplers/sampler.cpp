#include "samplers/sampler.h"

#include <algorithm>
#include <utility>

#include "samplers/chains/batch.h"
#include "samplers/chains/notes.h"
#include "samplers/chains/scheduler.h"
#include "support/error.h"

namespace mixwell {

Sampler::Sampler(Model model, const Options& options)
    : model_(std::move(model)),
      options_(with_seed(options)),
      settings_(model_, options_),
      layout_(model_, settings_),
      probe_(model_, settings_, layout_) {
  for (StartingValues& known : starting_values(*model_.space, options_, settings_)) {
    chains_.push_back(
        std::make_unique<Chain>(model_, settings_, layout_, std::move(known), chains_.size()));
  }
}

Draws Sampler::pull(Goal goal) {
  goal.by_asking = !model_.log_density;
  const std::optional<Stop> earlier = std::exchange(stopped_asking_, std::nullopt);
  const Stop stop = earlier && !goal.warmup && ready() < goal.draws ? *earlier : run(goal);
  Draws draws = collect(goal);
  if (stop.reason == MW_STOP_DONE) return draws;
  const std::string where = goal.warmup ? "Warm-up stopped"
                                        : concat("Sampling stopped at ", draws.count, " of ",
                                                 counted(goal.draws, "draw"));
  return with_stop(std::move(draws), stop, where);
}

Draws Sampler::pull_until(double ess, double rhat, std::size_t most, double seconds) {
  struct Milestone {
    double share;  // of the time
    Haste haste;
  };
  static constexpr Milestone kMilestones[] = {{0.25, Haste::kNoMoreScouts},
                                              {0.4, Haste::kNoMoreLearning},
                                              {0.5, Haste::kNoMoreWarmup},
                                              {1, Haste::kNone}};
  StoppingRule rule(ess, rhat, most, seconds, chains_.size(), layout_.kept.size());
  if (!model_.log_density) {
    fail(MW_ERROR_ARGUMENT,
         "A stopping rule needs a log density to call, and the model was made for ask and tell. ",
         "Make it with mw_model_from_batch to evaluate many points at once.");
  }
  const auto stopped_at = [](std::size_t count) {
    return concat("Sampling stopped at ", counted(count, "draw"));
  };
  stopped_asking_.reset();
  for (const Milestone* next = kMilestones;;) {
    const Goal goal{rule.length(), std::nullopt};
    Stop stop = run(goal, rule.deadline(next->share));
    if (stop.reason == MW_STOP_TIME_LIMIT && next->haste != Haste::kNone) {
      for (const auto& chain : chains_) chain->hurry(next->haste);
      ++next;
      continue;
    }
    if (interrupts(stop.reason)) {
      Draws none = collect({});
      for (std::vector<double>& warmup : none.warmup) warmup = std::vector<double>();
      return with_stop(std::move(none), stop, stopped_at(ready()));
    }
    if (stop.reason == MW_STOP_DONE) {
      Draws draws = collect(goal);
      stop.reason = rule.look(draws);
      if (stop.reason == MW_STOP_DONE) return draws;
      if (stop.reason == StoppingRule::kGoOn) continue;
    }
    // An interrupted call may have left more draws than the rule has yet looked at.
    Draws draws = collect({rule.most(), std::nullopt});
    const std::string where = stopped_at(draws.count);
    return with_stop(std::move(draws), {stop.reason, rule.cause(stop.reason)}, where);
  }
}

Draws Sampler::with_stop(Draws draws, const Stop& stop, const std::string& where) {
  draws.stop_reason = stop.reason;
  draws.notes.insert(draws.notes.begin(), {MW_WARNING_STOPPED, "",
                                           concat(where, " because ", stop.cause,
                                                  ". The sampler can go on from there.")});
  return draws;
}

Sampler::Stop Sampler::run(const Goal& goal, Deadline deadline) {
  const bool batched = model_.batch && !goal.by_asking;
  Goal aim = goal;
  aim.by_asking = goal.by_asking || batched;
  for (const auto& chain : chains_) chain->aim(aim);
  halt_ = false;
  if (cancelled_) halt_ = true;
  Progress progress(goal.by_asking ? Callback<mw_progress_fn>() : progress_,
                    settings_.progress_interval, chains_, goal.draws);
  try {
    Batch batch(model_, settings_);
    do {
      run_chains(chains_, model_, aim.by_asking ? 1 : settings_.threads, deadline, halt_, progress);
    } while (batched && !halt_ && batch.answer(chains_));
  } catch (const Aborted& aborted) {
    return {MW_STOP_ABORTED, aborted.message};
  }
  const auto any = [&](auto condition) {
    return std::any_of(chains_.begin(), chains_.end(), condition);
  };
  if (halt_ && any([](const auto& chain) { return !chain->reached_goal(); })) {
    const bool asked = cancelled_.exchange(false) || progress.cancelled();
    if (!asked) return {MW_STOP_TIME_LIMIT, ""};
    return {MW_STOP_CANCELLED, "it was cancelled"};
  }
  if (any([](const auto& chain) { return chain->asking() && !chain->reached_goal(); })) {
    return {MW_STOP_WAITING, "the model has no callback, and chains wait for mw_sampler_tell"};
  }
  progress.report();
  return {};
}

Draws Sampler::collect(const Goal& goal) {
  Draws draws;
  draws.columns = layout_.columns;
  draws.count = std::min(goal.draws, ready());
  draws.chains = chains_.size();
  const std::size_t width = layout_.kept.size();
  draws.values.resize(width * draws.chains * draws.count);
  for (std::size_t k = 0; k < draws.chains; ++k) {
    const Recorder& recorder = chains_[k]->recorder();
    const std::span<const double> rows = recorder.draws();
    for (std::size_t column = 0; column < width; ++column) {
      double* series = draws.values.data() + (column * draws.chains + k) * draws.count;
      for (std::size_t i = 0; i < draws.count; ++i) series[i] = rows[i * width + column];
    }
    draws.chain_numbers.push_back(chains_[k]->number());
    if (settings_.keep_warmup) draws.warmup.push_back(recorder.warmup());
  }

  draws.notes = sampler_notes(*model_.space, settings_, chains_, draws);
  probe_.observe(draws);
  if (const std::optional<Warning>& note = probe_.note()) draws.notes.push_back(*note);
  draws.max_depth = settings_.uses(Algorithm::kNuts) ? settings_.max_depth : 0;
  draws.expects_rejections = settings_.algorithm == Algorithm::kRandomWalk;
  draws.warmup_report = goal.warmup.has_value();
  return draws;
}

void Sampler::release(std::size_t count) noexcept {
  for (const auto& chain : chains_) chain->recorder().release(count);
  probe_.release(count);
}

std::size_t Sampler::ready() const {
  std::size_t fewest = chains_[0]->recorder().ready();
  for (const auto& chain : chains_) fewest = std::min(fewest, chain->recorder().ready());
  return fewest;
}

std::size_t Sampler::ask(std::size_t draws, std::size_t* chains, double* points) {
  stopped_asking_.reset();
  if (Stop stop = run({draws, std::nullopt, true}); stop.reason != MW_STOP_WAITING) {
    if (stop.reason != MW_STOP_DONE) stopped_asking_ = std::move(stop);
    return 0;
  }
  std::size_t waiting = 0;
  for (std::size_t k = 0; k < chains_.size(); ++k) {
    if (!chains_[k]->asking() || chains_[k]->reached_goal()) continue;
    const std::span<const double> values = chains_[k]->density().values();
    points = std::copy(values.begin(), values.end(), points);
    chains[waiting++] = k;
  }
  return waiting;
}

void Sampler::tell(std::span<const std::size_t> chains, const double* lps,
                   const double* gradients) {
  // Everything is checked first, so that a refused call can simply be made again.
  if (settings_.uses_gradient() && gradients == nullptr && !chains.empty()) {
    fail(MW_ERROR_ARGUMENT, "The argument \"gradients\" is NULL, but ", settings_.sampler_name(),
         " needs them.");
  }
  std::vector<std::size_t> sorted(chains.begin(), chains.end());
  std::sort(sorted.begin(), sorted.end());
  if (const auto twice = std::adjacent_find(sorted.begin(), sorted.end()); twice != sorted.end()) {
    fail(MW_ERROR_ARGUMENT, "The chain with index ", *twice, " is told twice.");
  }
  for (std::size_t i = 0; i < chains.size(); ++i) {
    if (!chain(chains[i]).asking()) {
      fail(MW_ERROR_STATE, "The chain with index ", chains[i],
           " is not waiting on a point. Call mw_sampler_ask first.");
    }
    chain(chains[i]).density().check_not_infinite(lps[i]);
  }
  for (std::size_t i = 0; i < chains.size(); ++i) {
    chains_[chains[i]]->tell(lps[i], gradients ? gradients + i * model_.space->size() : nullptr);
  }
}

const Chain& Sampler::chain(std::size_t index) const {
  if (index >= chains_.size()) {
    fail(MW_ERROR_ARGUMENT, "There is no chain with index ", index, ": the sampler has ",
         chains_.size(), ", and indices count from 0.");
  }
  return *chains_[index];
}

Bytes Sampler::warm_start() const {
  std::vector<WarmChain> warm;
  for (const auto& chain : chains_) {
    if (!chain->warmed_up()) {
      fail(MW_ERROR_STATE, "Chain ", chain->number(),
           " has not finished warm-up, so there is no warm start yet. Pull a draw first.");
    }
    warm.push_back(chain->warm_start());
  }
  return save_warm_start(*model_.space, warm);
}

void Sampler::save_chains(Writer& writer) const {
  for (const auto& chain : chains_) writer(*chain);
  writer(probe_);
}

void Sampler::load_chains(Reader& reader) {
  for (const auto& chain : chains_) reader(*chain);
  reader(probe_);
}

}  // namespace mixwell
