// What the three approximations share: their options, their starts and their result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "approximations/driver.h"
#include "draws/draws.h"
#include "samplers/chains/layout.h"
#include "samplers/chains/starting_values.h"
#include "samplers/fitting/surface.h"
#include "support/text.h"

namespace mixwell {

struct Row {
  Vector position;
  double lp = 0;
  double lp_approx = 0;
};

class Run {
 public:
  // `method` is "optimize", "laplace" or "pathfinder". Evaluates nothing.
  Run(const Model& model, const Options& options, std::string_view method, std::size_t count,
      Callback<mw_progress_fn> progress);

  const ParameterSpace& space() const { return *model_.space; }
  std::uint64_t seed() const { return settings_.seed; }
  std::uint64_t most_steps() const { return most_steps_; }
  std::size_t count() const { return count_; }
  std::size_t paths() const { return starts_.size(); }
  Driver& driver() { return driver_; }
  std::unique_ptr<Surface> surface(Lane& lane) const;

  // A path's first point. That of the first path is where the gradient is checked.
  Task<Point> start(Lane& lane, std::size_t path);
  bool start_is_given(std::size_t path) const { return starts_[path].any_given(); }

  Approximation& figures() { return draws_.approximations.front(); }
  template <class... Parts>
  void warn(std::int32_t code, const std::string& variable, const Parts&... message) {
    draws_.notes.push_back({code, variable, concat(message...)});
  }
  // Makes the draws, with their derived quantities, from the row at each index.
  void record(const std::function<Row(std::size_t)>& row_at);

  // What `method` has recorded, or no draws if it is cancelled or a callback aborts.
  Draws complete(void (*method)(Run&));

 private:
  bool approximates_density() const { return method_ != "optimize"; }
  void stop(std::int32_t reason, std::string_view cause);

  std::string_view method_;
  std::size_t count_;
  Model model_;
  Options sampler_options_;
  Settings settings_;
  Layout layout_;
  std::uint64_t most_steps_;
  std::vector<StartingValues> starts_;
  Driver driver_;
  Draws draws_;
};

}  // namespace mixwell
