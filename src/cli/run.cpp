#include "cli/run.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/inits.h"
#include "cli/interrupt.h"
#include "cli/model.h"
#include "cli/terminal.h"

namespace mixwell::cli {

Run::Run(const Request& request, std::string checkpoint_path)
    : request_(request), checkpoint_path_(std::move(checkpoint_path)), portions_(checkpoint_path_) {
  const Options options = make_options(request.options);
  require_replaceable(checkpoint_path_, is_checkpoint, "a checkpoint");
  std::optional<Checkpoint> checkpoint = open_checkpoint();
  state_ = checkpoint ? checkpoint->state() : RunState{.seed = fresh_seed()};
  settle_seed(options.get(), request.options, state_.seed);
  settle_goal(checkpoint.has_value());

  model_ = load_model(request, options.get());
  const auto fresh = [&] { return Sampler(call(mw_sampler_new, model_.get(), options.get())); };
  if (!request.inits.empty()) {
    set_inits(options.get(), model_.get(), request.inits, mw_sampler_chains(fresh().get()));
  }
  sampler_ = checkpoint ? checkpoint->restore(model_.get(), options.get(), portions_) : fresh();
  state_.seed = mw_sampler_seed(sampler());
  if (!has_targets() && portions_.draws() > state_.goal) {
    throw Failure(checkpoint_path_ + " already has " + counted(portions_.draws(), "draw") +
                      ". Raise --draws, or leave it out.",
                  kBadUsage);
  }
}

void Run::settle_goal(bool resumed) {
  if (const std::optional<Until>& given = request_.until) {
    if (resumed && !has_targets()) {
      throw Failure(checkpoint_path_ +
                        " is of a run of fixed length, which cannot take targets or "
                        "a time limit. Change --draws instead.",
                    kBadUsage);
    }
    state_.has_targets = 1;
    for (double Until::*field : {&Until::ess, &Until::rhat, &Until::seconds}) {
      if (*given.*field != 0) state_.until.*field = *given.*field;
    }
  }
  if (has_targets() && request_.draws == 0) {
    throw Failure("With targets or a time limit, --draws must be above 0.", kBadUsage);
  }
  state_.goal = request_.draws.value_or(resumed || has_targets() ? state_.goal : MW_DEFAULT_DRAWS);
}

std::optional<Checkpoint> Run::open_checkpoint() {
  if (!request_.resume) return std::nullopt;
  if (!std::filesystem::exists(checkpoint_path_)) {
    tell("There is no " + checkpoint_path_ + ", so the run starts from the beginning.");
    return std::nullopt;
  }
  has_checkpoint_ = true;
  return Checkpoint(checkpoint_path_);
}

// From a copy, since even a pull of nothing takes any kept warm-up out of a sampler.
Draws Run::no_draws() const {
  const Bytes saved(call(mw_sampler_save, sampler()));
  const Sampler copy(call(mw_sampler_load, model_.get(), nullptr, mw_bytes_data(saved.get()),
                          mw_bytes_size(saved.get())));
  mw_sampler_cancel(copy.get());
  return Draws(call(mw_sampler_pull, copy.get(), 0));
}

bool Run::advance() {
  bar_.emplace();
  const mw_progress_fn report = [](void* run, std::int32_t phase, std::uint64_t done,
                                   std::uint64_t total) {
    return static_cast<Run*>(run)->on_progress(phase, done, total);
  };
  call(mw_sampler_set_progress, sampler(), report, this);
  const bool ended = has_targets() ? pull_to_targets() : pull_to_goal();
  bar_.reset();
  add_time();
  return ended;
}

bool Run::pull_to_goal() {
  // No draws yet, but their columns, which decide how many fit in a portion.
  if (portions_.size() == 0) portions_.add(Draws(call(mw_sampler_warm_up, sampler(), 0)));

  std::int32_t stop = MW_STOP_DONE;
  while (true) {
    if (Interrupts::received() != 0) mw_sampler_cancel(sampler());
    const std::size_t count = std::min<std::size_t>(portions_.room(), goal() - portions_.draws());
    portions_.add(Draws(call(mw_sampler_pull, sampler(), count)));
    stop = mw_draws_stop_reason(portions_.last());
    const bool pausing = stop == MW_STOP_CANCELLED && Interrupts::received() == 0;
    if (stop == MW_STOP_DONE ? portions_.draws() == goal() : !pausing) break;
    if (checkpoint_is_due()) save();
  }
  return stop == MW_STOP_DONE;
}

// The library judges only the draws of one pull, so they stay in the sampler, and in its
// checkpoints, until the end.
bool Run::pull_to_targets() {
  const auto [ess, rhat, seconds] = state_.until;
  while (portions_.size() == 0) {
    if (Interrupts::received() != 0) return false;
    const double left = seconds == 0 ? 0 : std::max(seconds - seconds_since(start_), 1e-9);
    was_busy_ = false;
    Draws draws(call(mw_sampler_pull_until, sampler(), ess, rhat, goal(), left));
    const std::int32_t stop = mw_draws_stop_reason(draws.get());
    if (stop == MW_STOP_ABORTED) return false;
    if (stop != MW_STOP_CANCELLED) {
      portions_.add(std::move(draws));
    } else if (Interrupts::received() == 0) {
      save();
    }
  }
  return true;
}

bool Run::should_pause(std::int32_t phase, bool is_busy) {
  if (!is_busy) return false;
  if (!std::exchange(was_busy_, true)) {  // getting back here is a cost of the checkpoint too
    if (has_checkpoint_) seconds_to_save_ = seconds_since(timed_until_);
    saved_at_ = Clock::now();
  }
  // A new pull would give warm-up half of the remaining time again.
  return (state_.until.seconds == 0 || phase == MW_PHASE_SAMPLING) && checkpoint_is_due();
}

void Run::give_up() {
  if (!has_targets() || portions_.size() > 0) return;
  call(mw_sampler_set_progress, sampler(), nullptr, nullptr);
  mw_sampler_cancel(sampler());  // so that the draws say that they stop early
  portions_.add(Draws(call(mw_sampler_pull, sampler(), mw_sampler_ready(sampler()) + 1)));
}

mw_status Run::on_progress(std::int32_t phase, std::uint64_t done, std::uint64_t total) {
  auto share = static_cast<double>(done);
  auto whole = static_cast<double>(total);
  if (phase == MW_PHASE_SAMPLING && !has_targets()) {  // of the run, not of this portion
    share = static_cast<double>(portions_.draws()) +
            share / static_cast<double>(mw_sampler_chains(sampler()));
    whole = static_cast<double>(goal());
  }
  if (bar_) bar_->show(phase, whole > 0 ? share / whole : 0);
  const bool pauses = has_targets() ? should_pause(phase, done < total) : checkpoint_is_due();
  return pauses ? MW_ABORT : MW_OK;
}

// However short the interval and however large the checkpoint, most of the time goes to sampling.
bool Run::checkpoint_is_due() const {
  constexpr double kShortestInterval = 0.05;
  return seconds_since(saved_at_) >
         std::max({request_.checkpoint_interval, 10 * seconds_to_save_, kShortestInterval});
}

void Run::save() {
  add_time();
  save_checkpoint(checkpoint_path_, state_, sampler(), portions_);
  has_checkpoint_ = true;
  seconds_to_save_ = seconds_since(timed_until_);
  saved_at_ = Clock::now();
}

void Run::add_time() {
  state_.seconds += seconds_since(timed_until_);
  timed_until_ = Clock::now();
}

Effort Run::effort() const {
  Effort effort{.seconds = state_.seconds};
  for (std::size_t chain = 0; chain < mw_sampler_chains(sampler()); ++chain) {
    effort.gradients +=
        static_cast<std::uint64_t>(call(mw_sampler_statistic, sampler(), chain, "evaluations"));
  }
  return effort;
}

}  // namespace mixwell::cli
