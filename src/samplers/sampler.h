// A run: its chains, and the ways to drive them.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draws/draws.h"
#include "model/model.h"
#include "options/options.h"
#include "samplers/chains/bound_probe.h"
#include "samplers/chains/chain.h"
#include "samplers/chains/layout.h"
#include "samplers/settings.h"
#include "samplers/stopping_rule.h"

namespace mixwell {

class Sampler {
 public:
  Sampler(Model model, const Options& options);

  // Both return the draws without letting go of them: call `release` once they are safe, so that
  // running out of memory loses nothing.
  Draws pull(Goal goal);
  Draws pull_until(double ess, double rhat, std::size_t most, double seconds);
  // After such a stop pull_until returns nothing, not even warm-up, so release nothing.
  static bool interrupts(std::int32_t stop) {
    return stop == MW_STOP_CANCELLED || stop == MW_STOP_ABORTED;
  }
  void release(std::size_t count) noexcept;
  std::size_t ready() const;

  // Safe from any thread and from a signal handler.
  void cancel() noexcept {
    cancelled_ = true;
    halt_ = true;
  }
  void set_progress(Callback<mw_progress_fn> progress) { progress_ = progress; }

  // Returns how many chains wait on a point.
  std::size_t ask(std::size_t draws, std::size_t* chains, double* points);
  void tell(std::span<const std::size_t> chains, const double* lps, const double* gradients);

  const Model& model() const { return model_; }
  const Options& options() const { return options_; }
  const Settings& settings() const { return settings_; }
  const Chain& chain(std::size_t index) const;
  Bytes warm_start() const;

  void save_chains(Writer& writer) const;
  void load_chains(Reader& reader);

 private:
  struct Stop {
    std::int32_t reason = MW_STOP_DONE;
    std::string cause;
  };

  Stop run(const Goal& goal, Deadline deadline = Deadline::max());
  Draws collect(const Goal& goal);
  static Draws with_stop(Draws draws, const Stop& stop, const std::string& where);

  Model model_;
  Options options_;
  Settings settings_;
  Layout layout_;
  BoundProbe probe_;
  std::vector<std::unique_ptr<Chain>> chains_;
  Callback<mw_progress_fn> progress_;
  std::optional<Stop> stopped_asking_;   // for the pull that follows to report
  std::atomic<bool> cancelled_ = false;  // until a run reports it
  std::atomic<bool> halt_ = false;
};

}  // namespace mixwell
