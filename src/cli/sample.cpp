#include <filesystem>

#include "cli/chain_files.h"
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/model.h"
#include "cli/report.h"
#include "cli/run.h"
#include "cli/summary.h"
#include "cli/terminal.h"
#include "cli/warm_start.h"

namespace mixwell::cli {
namespace {

namespace fs = std::filesystem;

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
  return prefix_of(request.output, model_name(request)) +
         (first == 1 ? "" : "_" + std::to_string(first)) + ".checkpoint";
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
  run.give_up();
  files.write(run.portions(), run.sampler(), model_name(request), true);
  const std::size_t made = run.portions().draws();
  tell("Stopped at " +
       (run.has_targets() ? counted(made, "draw")
                          : std::to_string(made) + " of " + counted(run.goal(), "draw")) +
       ", and saved " + checkpoint_path(request) + " for --resume.");
  return Interrupts::exit_status();
}

void print_outcome(const Run& run, const mw_draws* draws, const ChainFiles& files, Format format) {
  const std::int32_t stop = mw_draws_stop_reason(draws);
  Outcome outcome{describe_run("Sampled by " + std::string(mw_sampler_name(run.sampler())),
                               mw_sampler_seed(run.sampler()), files.describe()),
                  run.effort(),
                  {{"stop_reason", mw_stop_name(stop)}}};
  if (run.has_targets()) {
    if (stop == MW_STOP_DONE) outcome.heading += "Stopped with every ESS and R-hat on target.\n";
    if (stop == MW_STOP_DRAW_LIMIT) outcome.heading += "Stopped by the limit on draws.\n";
    if (stop == MW_STOP_TIME_LIMIT) outcome.heading += "Stopped by the limit on time.\n";
  }
  print_summary(draws, format, outcome);
}

}  // namespace

int sample(const Request& request) {
  Run run(request, checkpoint_path(request));
  const ChainFiles files(prefix_of(request.output, model_name(request)),
                         {first_chain(request), mw_sampler_chains(run.sampler())});
  if (!request.warm_start_output.empty()) require_warm_start_replaceable(request.warm_start_output);
  std::optional<Page> page;
  if (!request.page.path.empty()) page.emplace(request).check_names(run.no_draws().get());

  const int status = run_and_write(run, files, request);
  if (request.format == Format::kNone && !page) return status;
  const Draws draws = std::move(run.portions()).joined();
  print_outcome(run, draws.get(), files, request.format);
  if (page && status == 0) page->write(draws.get());
  return status;
}

}  // namespace mixwell::cli
