#include "samplers/chains/scheduler.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "model/parallel.h"

namespace mixwell {
namespace {

using Clock = std::chrono::steady_clock;
using Chains = std::span<const std::unique_ptr<Chain>>;

constexpr auto kTurnTime = std::chrono::microseconds(1000);
// Work that is over sooner is not worth starting threads for.
constexpr auto kTimeAlone = std::chrono::microseconds(100);

struct Turn {
  std::size_t chain;
  std::uint64_t length = 1;  // in evaluations
  std::uint64_t total = 0;

  // Long enough to make the lock's cost vanish, yet a small part of the run so far.
  void adjust(Clock::duration taken) {
    total += length;
    if (taken > 2 * kTurnTime) length = std::max<std::uint64_t>(1, length / 2);
    if (taken < kTurnTime / 2) length = std::min(2 * length, 8 + total / 8);
  }
};

class Scheduler {
 public:
  Scheduler(Chains chains, Deadline deadline, std::atomic<bool>& halt, Progress& progress)
      : chains_(chains),
        deadline_(deadline),
        halt_(halt),
        progress_(progress),
        clear_(chains.size()) {
    for (std::size_t k = 0; k < chains.size(); ++k) queue_.push_back({k});
  }

  void run(std::size_t threads) {
    std::vector<std::thread> helpers;
    helpers.reserve(threads);
    const Clock::time_point start = Clock::now();
    std::unique_lock lock(mutex_);
    while (!over()) {
      guard(lock, [&] {
        if (threads > 1 && Clock::now() - start > kTimeAlone) {
          start_helpers(helpers, std::exchange(threads, 1) - 1);
        }
        if (!progress_.report_if_due(lock)) halt_ = true;
        take_turn(lock);
      });
    }
    changed_.notify_all();
    lock.unlock();
    for (std::thread& helper : helpers) helper.join();
    if (failure_) std::rethrow_exception(failure_);
  }

  // A host's threads may be fewer than the tasks, so none waits: each leaves when it finds nothing
  // to do, and a round ends when progress is due or when pooling has given all of them work again.
  void run_on_host(const Model& model, std::size_t threads) {
    Lock lock(mutex_);
    while (!over()) {
      guard(lock, [&] {
        if (!progress_.report_if_due(lock)) halt_ = true;
        const Clock::time_point start = Clock::now();
        const std::size_t poolings = poolings_;
        const std::size_t tasks = std::min(threads, queue_.size());
        lock.unlock();
        run_in_parallel(model, tasks, [&](std::size_t) {
          Lock own(mutex_);
          while (!queue_.empty() && !halt_ && poolings_ == poolings) {
            guard(own, [&] { take_turn(own); });
            // Threads idle for up to a turn at the end of a round, so it lasts several.
            if (progress_.due() && Clock::now() - start > 8 * last_turn_) break;
          }
        });
        lock.lock();
      });
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  bool over() const { return running_ == 0 && (queue_.empty() || halt_); }

  template <class Work>
  void guard(Lock& lock, Work work) {
    try {
      work();
    } catch (...) {
      if (!lock) lock.lock();
      if (!failure_) failure_ = std::current_exception();
      halt_ = true;
    }
  }

  void start_helpers(std::vector<std::thread>& helpers, std::size_t count) {
    try {
      while (helpers.size() < count) helpers.emplace_back([this] { help(); });
    } catch (const std::system_error&) {
      return;  // fewer threads make the same draws
    }
  }

  void help() {
    Lock lock(mutex_);
    while (!over()) guard(lock, [&] { take_turn(lock); });
    changed_.notify_all();
  }

  void take_turn(Lock& lock) {
    if (queue_.empty() || halt_) {
      // Wakes by itself as well, to report progress.
      if (!over()) changed_.wait_for(lock, 10 * kTurnTime);
      return;
    }
    Turn turn = queue_.front();
    queue_.pop_front();
    Chain& chain = *chains_[turn.chain];
    Pause pause = Pause::kInterrupted;
    ++running_;
    guard(lock, [&] {
      lock.unlock();
      const Clock::time_point start = Clock::now();
      pause = chain.advance(turn.length, halt_);
      const Clock::duration taken = Clock::now() - start;
      turn.adjust(taken);
      if (start + taken >= deadline_) halt_ = true;
      lock.lock();
      last_turn_ = taken;
    });
    --running_;
    progress_.note(turn.chain, chain);
    if (pause == Pause::kInterrupted) queue_.push_back(turn);
    if (pause == Pause::kPooling) pooling_.push_back(turn);
    const bool parked = pause != Pause::kInterrupted && chain.method().waiting_to_pool();
    if (parked) parked_.push_back(turn.chain);
    if (!clear_[turn.chain] && (parked || chain.warmed_up())) {
      clear_[turn.chain] = true;
      if (++clear_count_ == chains_.size()) pool();
    }
  }

  // Chains pool once all that are still warming up have come to the end of a window, and in their
  // own order, so that the result does not depend on timing.
  void pool() {
    if (pooling_.empty()) return;
    std::sort(parked_.begin(), parked_.end());
    std::vector<Method*> waiting;
    waiting.reserve(parked_.size());
    for (const std::size_t k : parked_) waiting.push_back(&chains_[k]->method());
    waiting.front()->pool(waiting);
    queue_.insert(queue_.end(), pooling_.begin(), pooling_.end());
    // A chain that is parked at its goal takes no more turns, and so holds up any further pooling.
    for (const std::size_t k : parked_) clear_[k] = false;
    clear_count_ -= parked_.size();
    parked_.clear();
    pooling_.clear();
    ++poolings_;
    changed_.notify_all();
  }

  Chains chains_;
  Deadline deadline_;
  std::atomic<bool>& halt_;
  Progress& progress_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Turn> queue_;
  std::vector<std::size_t> parked_;  // the chains that wait to pool
  std::vector<Turn> pooling_;        // those of them that have more to do afterwards
  std::vector<bool> clear_;          // parked or warmed up, so holding up no pooling
  std::size_t clear_count_ = 0;
  std::size_t running_ = 0;
  std::size_t poolings_ = 0;
  Clock::duration last_turn_{};
  std::exception_ptr failure_;
};

}  // namespace

void run_chains(Chains chains, const Model& model, std::size_t threads, Deadline deadline,
                std::atomic<bool>& halt, Progress& progress) {
  Scheduler scheduler(chains, deadline, halt, progress);
  threads = std::min(threads, chains.size());
  model.parallel&& threads > 1 ? scheduler.run_on_host(model, threads) : scheduler.run(threads);
}

}  // namespace mixwell
