#include <filesystem>

#include "cli/chain_files.h"
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/run.h"
#include "cli/summary.h"
#include "cli/terminal.h"
#include "cli/warm_start.h"

namespace mixwell::cli {
namespace {

namespace fs = std::filesystem;

// As shells report a command that a signal ended.
constexpr int kSignalled = 128;

std::string model_name(const Request& request) { return fs::path(request.model).stem(); }

std::string prefix_of(const Request& request) {
  return fs::path(request.output).has_filename() ? request.output
                                                 : request.output + model_name(request);
}

// A bad value is the library's to refuse.
std::uint64_t first_chain(const Request& request) {
  const auto given = request.options.find("first_chain");
  return parse_whole(given == request.options.end()
                         ? call(mw_option_describe, "first_chain", "default")
                         : given->second.c_str())
      .value_or(0);
}

// Jobs that share a prefix and differ in their chains each have their own.
std::string checkpoint_path(const Request& request) {
  const std::uint64_t first = first_chain(request);
  return prefix_of(request) + (first == 1 ? "" : "_" + std::to_string(first)) + ".checkpoint";
}

// A run that ended and then cannot be written is kept, if there is room for that.
void write_finished(Run& run, const ChainFiles& files, const Request& request) {
  try {
    files.write(run.portions(), run.sampler(), model_name(request), run.has_checkpoint());
    if (!request.warm_start_output.empty())
      save_warm_start(request.warm_start_output, run.sampler());
  } catch (const Failure& failure) {
    tell(failure.what());
    run.save();
    throw Failure("The draws are in " + checkpoint_path(request) +
                  ". Mend that, then repeat the command with --resume.");
  }
  fs::remove(checkpoint_path(request));
}

// Returns the exit status.
int run_and_write(Run& run, const ChainFiles& files, const Request& request) {
  const Interrupts interrupts(run.sampler());
  if (run.advance()) {
    write_finished(run, files, request);
    return 0;
  }
  run.save();
  files.write(run.portions(), run.sampler(), model_name(request), true);
  tell("Stopped at " + std::to_string(run.portions().draws()) + " of " +
       counted(run.goal(), "draw") + ", and saved " + checkpoint_path(request) + " for --resume.");
  return Interrupts::received() != 0 ? kSignalled + Interrupts::received() : kBadRun;
}

}  // namespace

int sample(const Request& request) {
  Run run(request, checkpoint_path(request));
  const ChainFiles files(prefix_of(request),
                         {first_chain(request), mw_sampler_chains(run.sampler())});
  if (!request.warm_start_output.empty()) require_warm_start_replaceable(request.warm_start_output);

  const int status = run_and_write(run, files, request);
  if (request.report == Report::kNone) return status;
  if (request.report != Report::kJson) {
    print("Sampled by " + std::string(mw_sampler_name(run.sampler())) + " with seed " +
          std::to_string(mw_sampler_seed(run.sampler())) + " into " + files.describe() + ".\n");
  }
  print_summary(std::move(run.portions()).joined().get(), request.report, run.effort());
  return status;
}

}  // namespace mixwell::cli
