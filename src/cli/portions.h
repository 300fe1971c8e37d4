// A run's draws so far. Beyond a fixed amount of memory they wait on disk.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/file.h"
#include "cli/library.h"

namespace mixwell::cli {

class Portions {
 public:
  // The scratch file goes beside this path.
  explicit Portions(std::string path) : path_(std::move(path)) {}

  void add(Draws portion);

  std::size_t size() const { return spilled_ + held_.size(); }
  std::size_t draws() const { return draws_; }  // of each chain
  const mw_draws* last() const { return held_.back().get(); }
  // How many draws the next portion may have, once there is one.
  std::size_t room() const;

  // In order. The first has all kept warm-up.
  void for_each(const std::function<void(const mw_draws*)>& visit);
  void write_records(File& file);
  Draws joined() &&;

 private:
  void spill();
  void for_each_spilled(const std::function<void(const std::string&)>& visit);

  std::string path_;
  std::optional<File> scratch_;
  std::size_t spilled_ = 0;
  std::vector<Draws> held_;
  std::size_t held_values_ = 0;
  std::size_t draws_ = 0;
};

Draws load_portion(const std::string& record);

}  // namespace mixwell::cli
