#include "model/parallel.h"

#include <exception>
#include <thread>
#include <vector>

namespace mixwell {
namespace {

struct Tasks {
  const std::function<void(std::size_t)>& work;
  std::vector<std::exception_ptr> failures;
};

// No exception may pass through the host's frames.
void run_task(void* context, std::size_t index) noexcept {
  Tasks& tasks = *static_cast<Tasks*>(context);
  if (index >= tasks.failures.size()) return;
  try {
    tasks.work(index);
  } catch (...) {
    tasks.failures[index] = std::current_exception();
  }
}

void run_on_new_threads(Tasks& tasks, std::size_t count) {
  std::vector<std::thread> threads;
  try {
    for (; count > 1; --count) threads.emplace_back(run_task, &tasks, count - 1);
  } catch (const std::exception&) {
    for (; count > 1; --count) run_task(&tasks, count - 1);  // no more threads are to be had
  }
  run_task(&tasks, 0);
  for (std::thread& thread : threads) thread.join();
}

}  // namespace

void run_in_parallel(const Model& model, std::size_t count,
                     const std::function<void(std::size_t)>& work) {
  Tasks tasks{work, std::vector<std::exception_ptr>(count)};
  if (model.parallel && count > 1) {
    model.parallel.function(model.parallel.user, run_task, &tasks, count);
  } else {
    run_on_new_threads(tasks, count);
  }
  for (const std::exception_ptr& failure : tasks.failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace mixwell
