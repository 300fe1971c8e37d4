#include "approximations/driver.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "model/parallel.h"
#include "samplers/chains/batch.h"
#include "samplers/fitting/surface.h"

namespace mixwell {
namespace {

// Returns whether the point was inside the constraints, and so counts as an evaluation.
bool answer(Density& density, Point& point, const StreamName& stream) {
  density.name_stream(stream);
  if (density.open(point, Coordinates::kUnconstrained)) density.call();
  return density.outcome() != Outcome::kOutside;
}

struct Wait : std::suspend_always {
  std::coroutine_handle<>* waiter;
  void await_suspend(std::coroutine_handle<> handle) const noexcept { *waiter = handle; }
};

}  // namespace

Lane::Lane(Density density, const StreamName& stream)
    : density_(std::move(density)), port_(density_), random_(stream), stream_(stream) {
  stream_.purpose = Purpose::kCallback;
}

Task<> Lane::evaluate(std::span<Point> points) {
  waiting_ = points;
  if (!points.empty()) co_await Wait{{}, &waiter_};
}

StreamName Lane::next_stream() {
  ++stream_.call;
  return stream_;
}

bool Lane::advance() {
  if (waiting_.empty()) {
    density_.name_stream(next_stream());
    if (port_.open()) density_.call();
    const bool counts = density_.outcome() != Outcome::kOutside;
    port_.resume();
    return counts;
  }
  const bool counts = answer(density_, waiting_.front(), next_stream());
  waiting_ = waiting_.subspan(1);
  if (waiting_.empty()) resume();
  return counts;
}

void Lane::resume() {
  waiting_ = {};
  waiter_.resume();
}

Driver::Driver(const Model& model, const Settings& settings, bool with_jacobian,
               Callback<mw_progress_fn> progress)
    : model_(model), settings_(settings), with_jacobian_(with_jacobian), progress_(progress) {}

Density Driver::make_density(std::size_t worker) const {
  Density made(model_, settings_.prior_only, model_.batch ? 0 : worker);
  if (!with_jacobian_) made.leave_out_jacobian();
  return made;
}

Density& Driver::density(std::size_t index) {
  while (densities_.size() <= index) densities_.push_back(make_density(densities_.size()));
  return densities_[index];
}

void Driver::run(std::size_t count, const Job& job) {
  // A lane stays with one worker, whose index its callbacks see.
  const std::size_t workers = model_.batch ? 1 : std::min(count, settings_.threads);
  ++runs_;
  std::deque<Lane> lanes;
  for (std::size_t k = 0; k < count; ++k) {
    Lane& lane = lanes.emplace_back(make_density(k % workers),
                                    StreamName{settings_.seed, k + 1, Purpose::kSampler, runs_});
    lane.task_ = job(lane, k);
    lane.task_.start();
  }
  const bool counts_jobs = runs_ == 1;
  for (std::size_t running = count; running > 0;) {
    if (counts_jobs) set_progress(MW_PHASE_START, count - running, count);
    report_if_due();
    if (workers > 1 && running > 1) {
      advance_in_parallel(lanes, workers);
    } else {
      answer_together(lanes);
    }
    running = std::ranges::count_if(lanes, [](const Lane& lane) { return !lane.task_.done(); });
  }
  if (counts_jobs) set_progress(MW_PHASE_START, count, count);
  for (Lane& lane : lanes) lane.task_.result();
}

// Until the next report is due.
void Driver::advance_in_parallel(std::deque<Lane>& lanes, std::size_t workers) {
  std::atomic<bool> halt = false;
  std::vector<std::uint64_t> counts(workers);
  run_in_parallel(model_, workers, [&](std::size_t worker) {
    std::uint64_t count = 0;
    bool stop = false;
    try {
      for (std::size_t k = worker; k < lanes.size(); k += workers) {
        while (!stop && !lanes[k].task_.done()) {
          count += lanes[k].advance() ? 1 : 0;
          stop = halt.load(std::memory_order_relaxed) || due();
        }
      }
    } catch (...) {
      halt = true;
      throw;
    }
    counts[worker] = count;
  });
  for (const std::uint64_t count : counts) evaluations_ += count;
}

void Driver::answer_together(std::deque<Lane>& lanes) {
  std::vector<Request> requests;
  std::vector<Lane*> answered;
  for (Lane& lane : lanes) {
    if (lane.task_.done()) continue;
    if (lane.waiting_.empty()) {
      evaluations_ += lane.advance() ? 1 : 0;
      report_if_due();
      continue;
    }
    for (Point& point : lane.waiting_) requests.push_back({&point, lane.next_stream()});
    answered.push_back(&lane);
  }
  if (model_.batch) {
    const std::size_t most = points_at_once(8 * model_.space->size());
    for (std::size_t first = 0; first < requests.size(); first += most) {
      answer_batch(std::span(requests).subspan(first, std::min(most, requests.size() - first)));
      report_if_due();
    }
  } else {
    std::vector<std::uint8_t> counts(requests.size());
    for_each(requests.size(), [&](Density& density, std::size_t k) {
      counts[k] = answer(density, *requests[k].point, requests[k].stream) ? 1 : 0;
    });
    evaluations_ += std::ranges::count(counts, 1);
  }
  for (Lane* lane : answered) lane->resume();
}

void Driver::answer_batch(std::span<const Request> requests) {
  std::vector<Density*> opened;
  Batch batch(model_, settings_);
  for (const Request& request : requests) {
    Density& next = density(opened.size());
    next.name_stream(request.stream);
    const bool needed = next.open(*request.point, Coordinates::kUnconstrained);
    if (needed || next.outcome() != Outcome::kOutside) ++evaluations_;
    if (!needed) continue;
    opened.push_back(&next);
    batch.add(next);
  }
  batch.evaluate(evaluations_, [&](std::size_t k, double lp, const double* gradient) {
    opened[k]->tell(lp, gradient);
  });
}

void Driver::for_each(std::size_t count, const Work& work) {
  constexpr double kWorthAThread = 2e-4;  // seconds
  for (std::size_t first = 0; first < count;) {
    const auto left = static_cast<double>(count - first);
    const double worth = std::clamp(left * seconds_each_ / kWorthAThread, 1.0, left);
    const std::size_t workers =
        model_.batch ? 1 : std::min(static_cast<std::size_t>(worth), settings_.threads);
    // Alone, it takes a few and then thinks again.
    const std::size_t end = workers > 1 ? count : std::min(count, 2 * first + 2);
    density(workers - 1);
    std::atomic<std::size_t> next = first;
    const auto take_turns = [&](std::size_t worker) {
      try {
        for (std::size_t k = next++; k < end; k = next++) {
          work(densities_[worker], k);
          if (due()) break;
        }
      } catch (...) {
        next = end;
        throw;
      }
    };
    const Clock::time_point start = Clock::now();
    if (workers > 1) {
      run_in_parallel(model_, workers, take_turns);
    } else {
      take_turns(0);
    }
    const std::size_t done = std::min<std::size_t>(next, end) - first;
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    // Not multiplied by the workers, or the time to start them would justify itself.
    seconds_each_ = seconds / static_cast<double>(std::max<std::size_t>(done, 1));
    first += done;
    report_if_due();
  }
}

void Driver::set_progress(std::int32_t phase, std::uint64_t done, std::uint64_t total) {
  phase_ = phase;
  done_ = done;
  total_ = total;
}

bool Driver::due() const {
  if (!progress_ && !model_.parallel) return false;
  const std::chrono::duration<double> waited = Clock::now() - last_report_;
  return !reported_ || waited.count() >= settings_.progress_interval;
}

void Driver::report_if_due() {
  if (!due()) return;
  if (!report()) throw Cancelled();
  reported_ = true;
  last_report_ = Clock::now();
}

bool Driver::report() const {
  return !progress_ || progress_.function(progress_.user, phase_, done_, total_) != MW_ABORT;
}

}  // namespace mixwell
