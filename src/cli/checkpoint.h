// One file with all that it takes to go on with a run: its state, its sampler and its draws.
#pragma once

#include <cstdint>
#include <string>

#include "cli/file.h"
#include "cli/library.h"
#include "cli/portions.h"
#include "cli/request.h"

namespace mixwell::cli {

struct RunState {
  std::int64_t seed = 0;
  std::uint64_t goal = 0;  // draws of each chain; with targets their limit, or 0 for the default
  double seconds = 0;
  std::uint64_t has_targets = 0;  // as wide as the rest, since padding would spoil the checksum
  Until until = {};
};

bool is_checkpoint(const std::string& path);

// Replaces the file at `path` only once the new one is safe on disk.
void save_checkpoint(const std::string& path, const RunState& state, const mw_sampler* sampler,
                     Portions& portions);

// Read in two steps, since the model depends on the seed and the sampler on the model.
class Checkpoint {
 public:
  explicit Checkpoint(const std::string& path);

  const RunState& state() const { return state_; }
  Sampler restore(const mw_model* model, const mw_options* options, Portions& portions);

 private:
  std::string path_;
  File file_;
  RunState state_;
  std::uint64_t portions_ = 0;
};

}  // namespace mixwell::cli
