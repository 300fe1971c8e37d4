#include "cli/chain_files.h"

#include <unistd.h>

#include <cinttypes>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "cli/options.h"
#include "cli/terminal.h"

namespace mixwell::cli {
namespace {

namespace fs = std::filesystem;

std::string path_of(const std::string& prefix, std::uint64_t chain) {
  return prefix + "_" + std::to_string(chain) + ".csv";
}

// The chains of the run that wrote this file, if Mixwell did.
std::optional<ChainRange> run_of(const std::string& path) {
  ChainRange run;
  const int found =  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): counted
      std::sscanf(File(path, "rb").read(BUFSIZ).c_str(),
                  "# mixwell_version = %*s # first_chain = %" SCNu64 " # num_chains = %" SCNu64,
                  &run.first, &run.count);
  return found == 2 ? std::optional(run) : std::nullopt;
}

bool overlap(ChainRange a, ChainRange b) {
  return a.first < b.first + b.count && b.first < a.first + a.count;
}

// Every PREFIX_N.csv that exists, by its N.
std::map<std::uint64_t, std::string> numbered_files(const std::string& prefix) {
  const std::string start = fs::path(prefix + "_").filename();
  std::map<std::uint64_t, std::string> files;
  std::error_code unlisted;
  for (const auto& entry :
       fs::directory_iterator(fs::absolute(prefix + "_").parent_path(), unlisted)) {
    const std::string stem = entry.path().stem();
    if (entry.path().extension() != ".csv" || !stem.starts_with(start)) continue;
    const std::string digits = stem.substr(start.size());
    const std::int64_t number = parse_whole(digits).value_or(0);
    if (number > 0 && digits == std::to_string(number) && entry.is_regular_file()) {
      files[number] = path_of(prefix, number);
    }
  }
  return files;
}

std::string first_and_rest(const std::vector<std::string>& paths) {
  return paths[0] + (paths.size() > 1 ? " and " + counted(paths.size() - 1, "other file") : "");
}

}  // namespace

ChainFiles::ChainFiles(std::string prefix, ChainRange chains)
    : prefix_(std::move(prefix)), chains_(chains) {
  require_all_replaceable();
}

std::string ChainFiles::path(std::uint64_t index) const {
  return path_of(prefix_, chains_.first + index);
}

std::string ChainFiles::describe() const {
  return path(0) + (chains_.count > 1 ? " to " + path(chains_.count - 1) : "");
}

void ChainFiles::require_all_replaceable() const {
  const auto is_ours = [](const std::string& file) { return run_of(file).has_value(); };
  for (std::uint64_t i = 0; i < chains_.count; ++i) {
    require_replaceable(path(i), is_ours, "Mixwell's draws");
  }
}

// All of it goes before any new file arrives, so that not even a kill leaves a mixture of runs.
void ChainFiles::remove_earlier_run() const {
  std::vector<std::string> surplus;
  std::vector<std::string> strangers;
  for (const auto& [number, file] : numbered_files(prefix_)) {
    const bool is_replaced = overlap({number, 1}, chains_);
    const bool readable = access(file.c_str(), R_OK) == 0;
    if (is_replaced || (readable && overlap(run_of(file).value_or(ChainRange()), chains_))) {
      fs::remove(file);
      if (!is_replaced) surplus.push_back(file);
    } else {
      strangers.push_back(file);
    }
  }
  if (!surplus.empty()) {
    tell("Removed " + first_and_rest(surplus) + ", the rest of the run that this one replaces.");
  }
  if (!strangers.empty()) {
    tell(prefix_ + "_*.csv also matches " + first_and_rest(strangers) + ", not from this run.");
  }
}

void ChainFiles::write(Portions& portions, const mw_sampler* sampler, const std::string& model_name,
                       bool durable) const {
  std::deque<PendingFile> files;
  for (std::uint64_t i = 0; i < chains_.count; ++i) files.emplace_back(path(i));
  std::size_t written = 0;
  portions.for_each([&](const mw_draws* portion) {
    ++written;
    const std::uint32_t parts = (written == 1 ? MW_CSV_HEAD : 0) | MW_CSV_ROWS |
                                (written == portions.size() ? MW_CSV_END : 0);
    for (std::size_t chain = 0; chain < files.size(); ++chain) {
      files[chain].append(view(Bytes(call(mw_draws_to_csv, portion, chain, parts, portions.draws(),
                                          sampler, model_name.c_str()))));
    }
  });
  if (durable) {
    for (const PendingFile& file : files) file.open().sync();
  }
  require_all_replaceable();  // again, since a run can take hours
  remove_earlier_run();
  for (PendingFile& file : files) file.commit();
}

std::string prefix_of(const std::string& output, const std::string& name) {
  return fs::path(output).has_filename() ? output : output + name;
}

Draws read_chains(const std::vector<std::string>& files) {
  std::vector<const char*> paths;
  paths.reserve(files.size());
  for (const std::string& file : files) paths.push_back(file.c_str());
  return Draws(call(mw_draws_from_csv_files, paths.data(), paths.size()));
}

}  // namespace mixwell::cli
