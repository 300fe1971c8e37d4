// The files PREFIX_1.csv, PREFIX_2.csv, ... of one run, named by their chains' numbers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/portions.h"

namespace mixwell::cli {

struct ChainRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

class ChainFiles {
 public:
  // Fails unless all can be written without harm to a file of another kind.
  ChainFiles(std::string prefix, ChainRange chains);

  // Replaces any earlier run that had one of these chains, once all the new files are whole. If
  // `durable`, they would by then outlast a power cut.
  void write(Portions& portions, const mw_sampler* sampler, const std::string& model_name,
             bool durable) const;

  // "out_1.csv to out_4.csv"
  std::string describe() const;

 private:
  std::string path(std::uint64_t index) const;
  void require_all_replaceable() const;
  void remove_earlier_run() const;

  std::string prefix_;
  ChainRange chains_;
};

// The prefix that --output gives. If that is empty or a folder, `name` follows it.
std::string prefix_of(const std::string& output, const std::string& name);

// The chains in these files, one in each.
Draws read_chains(const std::vector<std::string>& files);

}  // namespace mixwell::cli
