// One chain, as a state machine that can stop before any evaluation.
//
// Its life is a series of steps: pieces of the search for a start, the gradient check, iterations.
// A step draws its random numbers from a stream named by its place in that series, and changes the
// saved state only after its last evaluation. So a checkpoint need not hold a half-built
// trajectory: the restored chain takes the unfinished step again, to the same bits.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "samplers/chains/layout.h"
#include "samplers/chains/recorder.h"
#include "samplers/chains/runaway.h"
#include "samplers/chains/start_search.h"
#include "samplers/chains/warm_start.h"
#include "samplers/gradient/gradient_check.h"

namespace mixwell {

struct Goal {
  std::size_t draws = 0;                // ready to be pulled
  std::optional<std::uint64_t> warmup;  // instead: this many more iterations of warm-up, at most
  bool by_asking = false;               // leave the log density to the host
};

// Why a chain stopped advancing.
enum class Pause : std::uint8_t { kInterrupted, kGoal, kPooling, kAsking };

struct Tally {
  std::uint64_t evaluations = 0;
  std::uint64_t warmup_evaluations = 0;
  std::uint64_t nan_draws = 0;  // evaluations after warm-up that gave NaN

  template <class Archive>
  void serialize(Archive& archive) {
    archive(evaluations, warmup_evaluations, nan_draws);
  }
};

class alignas(kCacheLine) Chain {
 public:
  Chain(const Model& model, const Settings& settings, const Layout& layout, StartingValues known,
        std::size_t index);

  void aim(const Goal& goal);
  bool reached_goal() const;
  // Works for about `evaluations`, or until `halt` is set.
  Pause advance(std::uint64_t evaluations, const std::atomic<bool>& halt);

  // Cuts the start and warm-up short, if any of them is left.
  void hurry(Haste haste);
  bool was_hurried() const { return haste_ != Haste::kNone; }

  bool asking() const { return wait_ == Wait::kLogDensity; }
  const Density& density() const { return density_; }
  void tell(double lp, const double* gradient);

  std::uint64_t number() const { return settings_.first_chain + index_; }
  bool started() const { return stage_ == Stage::kIterate; }
  bool warmed_up() const { return started() && !method_->warming_up(); }
  std::uint64_t warmup_iterations() const { return warmup_iterations_; }
  Method& method() { return *method_; }
  const Method& method() const { return *method_; }
  Recorder& recorder() { return recorder_; }
  const Recorder& recorder() const { return recorder_; }
  const Tally& tally() const { return tally_; }
  const std::string& first_nan() const { return first_nan_; }
  const std::optional<GradientMismatch>& gradient_mismatch() const { return gradient_mismatch_; }
  const RunawayWatch& runaway() const { return runaway_; }
  WarmChain warm_start() const;

  void save(Writer& writer) const;
  void load(Reader& reader);

 private:
  enum class Stage : std::uint8_t { kSearch, kPrepare, kIterate };
  enum class Wait : std::uint8_t { kNothing, kPoint, kLogDensity };

  StreamName stream(Purpose purpose) const;
  void begin_step();
  void deliver();
  void follow_step();
  Task<> search();
  Task<> prepare();
  Task<> iterate();

  const ParameterSpace& space_;
  const Settings& settings_;
  std::size_t index_;
  StartingValues known_;

  // What a checkpoint holds.
  Stage stage_ = Stage::kSearch;
  Haste haste_ = Haste::kNone;
  std::uint64_t steps_ = 0;
  std::uint64_t warmup_iterations_ = 0;
  std::unique_ptr<StartSearch> search_;
  Start start_;
  Point current_;
  std::unique_ptr<Method> method_;
  Recorder recorder_;
  RunawayWatch runaway_;
  std::optional<GradientMismatch> gradient_mismatch_;
  Tally finished_tally_;
  std::string first_nan_;

  // The step in progress. Its task comes last, to be destroyed before all that it refers to.
  Goal goal_;
  Density density_;
  Port port_;
  Random random_;
  Tally tally_;
  std::uint64_t points_in_step_ = 0;
  Wait wait_ = Wait::kNothing;
  Task<> step_;
};

}  // namespace mixwell
