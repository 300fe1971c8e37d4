#include "cli/interrupt.h"

#include <atomic>
#include <chrono>
#include <csignal>

#include "cli/failure.h"

namespace mixwell::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<mw_sampler*> running;
std::atomic<int> first_signal;
std::atomic<Clock::time_point> first_time;

// One request often arrives twice: sent to the process, and to its group.
void stop(int number) {
  if (first_signal == 0) {
    first_time = Clock::now();
    first_signal = number;
    mw_sampler_cancel(running);
  } else if (Clock::now() - first_time.load() > std::chrono::seconds(1)) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
}

void handle_with(void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
}

}  // namespace

Interrupts::Interrupts(mw_sampler* sampler) {
  running = sampler;
  handle_with(stop);
}

Interrupts::~Interrupts() {
  if (first_signal == 0) handle_with(SIG_DFL);
  running = nullptr;
}

int Interrupts::received() { return first_signal; }

int Interrupts::exit_status() { return first_signal != 0 ? 128 + first_signal : kBadRun; }

}  // namespace mixwell::cli
