// Runs chains in turns, on one thread or several. Turns keep the chains level, so that stopping at
// any moment leaves about as many draws in each.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <span>

#include "samplers/chains/chain.h"
#include "samplers/chains/progress.h"
#include "samplers/stopping_rule.h"

namespace mixwell {

// Advances every chain until it reaches its goal, waits for the host, or `halt` is set, as it is at
// the deadline. If one throws, the others halt and the exception is passed on. All threads have
// ended when it returns.
void run_chains(std::span<const std::unique_ptr<Chain>> chains, const Model& model,
                std::size_t threads, Deadline deadline, std::atomic<bool>& halt,
                Progress& progress);

}  // namespace mixwell
