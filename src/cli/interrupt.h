// Ctrl-C and requests to terminate, turned into a clean stop.
#pragma once

#include "mixwell.h"

namespace mixwell::cli {

// While it exists, SIGINT and SIGTERM cancel the sampler, if any. One that comes over a second
// after the first ends the process at once.
class Interrupts {
 public:
  explicit Interrupts(mw_sampler* sampler = nullptr);
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;
  ~Interrupts();

  // The first signal's number, or 0.
  static int received();
  // For a run that stopped early: as shells report that signal, or else that of a bad run.
  static int exit_status();
};

}  // namespace mixwell::cli
