// A coroutine that starts when awaited. It lets a sampler be written as a plain loop that pauses
// wherever it needs a log density.
#pragma once

#include <coroutine>
#include <exception>
#include <utility>

namespace mixwell {

template <class T>
struct TaskResult {
  T value{};
  void return_value(T result) { value = std::move(result); }
  T take() { return std::move(value); }
};

template <>
struct TaskResult<void> {
  void return_void() {}
  void take() {}
};

template <class T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct ResumeCaller : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle finished) const noexcept {
      return finished.promise().caller;
    }
  };

  struct promise_type : TaskResult<T> {
    std::coroutine_handle<> caller = std::noop_coroutine();
    std::exception_ptr exception;

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void unhandled_exception() { exception = std::current_exception(); }
  };

  Task() = default;
  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task& operator=(Task other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

  // For the outermost task, which no coroutine awaits.
  explicit operator bool() const { return static_cast<bool>(handle_); }
  void start() { handle_.resume(); }
  bool done() const { return handle_.done(); }
  T result() {
    if (handle_.promise().exception) std::rethrow_exception(handle_.promise().exception);
    return handle_.promise().take();
  }

  bool await_ready() const noexcept { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) noexcept {
    handle_.promise().caller = caller;
    return handle_;
  }
  T await_resume() { return result(); }

 private:
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace mixwell
