// Runs coroutines side by side and answers their points: in batches for a vectorised model, and
// else on as many threads as pay. Which way is taken changes no result.
#pragma once

#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "samplers/fitting/evaluator.h"
#include "samplers/settings.h"

namespace mixwell {

// Thrown when the progress callback cancels.
struct Cancelled {};

// One coroutine's place in a run.
class alignas(kCacheLine) Lane final : public Evaluator {
 public:
  Lane(Density density, const StreamName& stream);

  Task<> evaluate(std::span<Point> points) override;
  // For single points whose outcome matters.
  Port& port() { return port_; }
  Random& random() { return random_; }

 private:
  friend class Driver;

  StreamName next_stream();
  // Evaluates one point, and goes on if that was the last that it waited for.
  bool advance();
  void resume();

  Density density_;
  Port port_;
  Random random_;
  StreamName stream_;
  std::span<Point> waiting_;  // empty while it waits at the port
  std::coroutine_handle<> waiter_;
  Task<> task_;
};

class Driver {
 public:
  using Job = std::function<Task<>(Lane& lane, std::size_t index)>;
  using Work = std::function<void(Density& density, std::size_t index)>;

  Driver(const Model& model, const Settings& settings, bool with_jacobian,
         Callback<mw_progress_fn> progress);

  // Runs `count` jobs to their ends. In the start phase, progress counts them.
  void run(std::size_t count, const Job& job);
  // For work that calls the model's callbacks, in any order.
  void for_each(std::size_t count, const Work& work);

  void set_progress(std::int32_t phase, std::uint64_t done, std::uint64_t total);
  // Returns false if the callback cancels.
  bool report() const;
  std::uint64_t evaluations() const { return evaluations_; }

 private:
  using Clock = std::chrono::steady_clock;
  struct Request {
    Point* point;
    StreamName stream;
  };

  Density make_density(std::size_t worker) const;
  Density& density(std::size_t index);
  void report_if_due();
  bool due() const;
  void advance_in_parallel(std::deque<Lane>& lanes, std::size_t workers);
  void answer_together(std::deque<Lane>& lanes);
  void answer_batch(std::span<const Request> requests);

  const Model& model_;
  const Settings& settings_;
  bool with_jacobian_;
  std::deque<Density> densities_;  // one for each thread, or for each point of a batch
  std::uint64_t runs_ = 0;
  std::uint64_t evaluations_ = 0;
  double seconds_each_ = 0;  // of the last work

  Callback<mw_progress_fn> progress_;
  Clock::time_point last_report_;
  bool reported_ = false;
  std::int32_t phase_ = MW_PHASE_START;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace mixwell
