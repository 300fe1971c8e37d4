#include "cli/request.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/commands.h"
#include "cli/terminal.h"

namespace mixwell::cli {
namespace {

// Puts each flag's help under it, since some flags and most help are too long to share a line.
struct Help : CLI::Formatter {
  std::string make_option(const CLI::Option* option, bool positional) const override {
    std::string line = "  " + option->get_name(positional);
    for (const std::string& negation : option->get_fnames()) line += ", --" + negation;
    if (!positional && option->get_expected_min() > 0)
      line.append(" ").append(option->get_type_name());
    return line + "\n" + wrapped(option->get_description(), "      ");
  }
};

void add_model(CLI::App& app, Request& request) {
  app.add_option("MODEL", request.model, "A program in the Stan language.")->required();
  app.add_option("--data", request.data,
                 "FILE.json, FILE.csv, or name=FILE:COLUMNS with headers or column numbers, such "
                 "as y=a.csv:4 or X=a.csv:age,dose. May be repeated.")
      ->type_name("FILE")
      ->allow_extra_args(false);
}

// Returns --json, which excludes the other ways to report.
CLI::Option* add_report(CLI::App& app, Request& request) {
  CLI::Option* json = app.add_flag_callback(
      "--json", [&] { request.report = Report::kJson; }, "Print the summary as JSON.");
  app.add_flag_callback(
         "--all", [&] { request.report = Report::kFullTable; },
         "List every element of a large variable in the table.")
      ->excludes(json);
  return json;
}

std::string option_help(const char* key) {
  const auto field = [&](const char* name) {
    return std::string(call(mw_option_describe, key, name));
  };
  std::string help = with_flags(field("help"));
  if (field("type") != "switch" && field("range") != "any")
    help += " Range: " + field("range") + ".";
  if (field("default") != "none") help += " Default: " + field("default") + ".";
  return help;
}

void add_library_option(CLI::App& app, const char* key, OptionTexts& texts) {
  const std::string flag = flag_of(key);
  const std::string type = call(mw_option_describe, key, "type");
  const std::string group = std::string("Options of ") + call(mw_option_describe, key, "samplers");
  if (type == "switch") {
    const auto set = [key, &texts](std::int64_t on) { texts[key] = on > 0 ? "1" : "0"; };
    app.add_flag_function(flag + ",!--no-" + flag.substr(2), set, option_help(key))->group(group);
    return;
  }
  const auto set = [key, &texts](const std::string& text) { texts[key] = text; };
  const std::map<std::string, std::string> names = {
      {"int", "N"}, {"real", "X"}, {"reals", "X,..."}, {"text", "TEXT"}, {"bytes", "FILE"}};
  app.add_option_function<std::string>(flag, set, option_help(key))
      ->type_name(names.at(type))
      ->group(group);
}

std::size_t parse_draws(const std::string& text) {
  const std::int64_t draws = parse_whole(text).value_or(-1);
  if (draws < 0) throw Failure("--draws takes a whole number, not \"" + text + "\".", kBadUsage);
  return draws;
}

void add_sample(CLI::App& app, Request& request) {
  add_model(app, request);
  app.add_option("--init", request.inits,
                 "Starting values of some or all parameters, as JSON. Give it once for all "
                 "chains, or once for each.")
      ->type_name("FILE")
      ->allow_extra_args(false);
  app.add_option_function<std::string>(
         "--draws", [&](const std::string& text) { request.draws = parse_draws(text); },
         "Draws of each chain, after thinning. Default: " + std::to_string(kDefaultDraws) + ".")
      ->type_name("N");
  app.add_option("--output", request.output,
                 "Write PREFIX_1.csv and so on. Default: the model's name.")
      ->type_name("PREFIX");
  CLI::Option* json = add_report(app, request);
  app.add_flag_callback(
         "--no-summary", [&] { request.report = Report::kNone; },
         "Only write the files, in constant memory. Nothing checks that the chains converged.")
      ->excludes(json);
  app.add_flag("--resume", request.resume, "Go on from the checkpoint, if there is one.");
  app.add_option(
         "--checkpoint-interval", request.checkpoint_interval,
         "Time between checkpoints. Default: " + rounded(request.checkpoint_interval, 3) + ".")
      ->type_name("SECONDS")
      ->check(CLI::NonNegativeNumber.description(""));
  app.add_option("--save-warm-start", request.warm_start_output,
                 "Save what warm-up learned, for a later run's --warm-start.")
      ->type_name("FILE");
  for (std::size_t i = 0; const char* key = mw_option_key(i); ++i) {
    add_library_option(app, key, request.options);
  }
}

void add_density(CLI::App& app, Request& request) {
  add_model(app, request);
  app.add_option("--at", request.points, "A JSON list of unconstrained points. Required.")
      ->type_name("FILE")
      ->required();
}

void add_summary(CLI::App& app, Request& request) {
  app.add_option("FILES", request.files, "Stan CSV, one file for each chain.")->required();
  add_report(app, request);
}

}  // namespace

Request parse_arguments(int count, const char* const* arguments) {
  Request request;
  CLI::App app("Bayesian inference by MCMC, for models in the Stan language.", "mixwell");
  app.formatter(std::make_shared<Help>());
  app.set_help_flag("-h,--help", "Print this help.");
  app.set_version_flag("--version", std::string("mixwell ") + mw_version(), "Print the version.");
  app.require_subcommand(0, 1);

  const auto add = [&](const char* name, const char* purpose, auto add_flags, auto command) {
    CLI::App* subcommand = app.add_subcommand(name, purpose);
    // Only the chosen subcommand's flags are built, which keeps start-up short.
    if (count > 1 && arguments[1] == std::string_view(name)) add_flags(*subcommand, request);
    subcommand->callback([&request, command] { request.command = command; });
  };
  add("sample", "Draw from a model's posterior, and summarise the draws.", add_sample, sample);
  add("density", "Print a model's log density and gradient at given points.", add_density, density);
  add("summary", "Summarise and check draws that are in files.", add_summary, summary);

  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return {};
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw Failure(std::string(error.what()) + "\nSee mixwell " +
                      (chosen.empty() ? "" : chosen[0]->get_name() + " ") + "--help.",
                  kBadUsage);
  }
  if (request.command == nullptr) throw Failure("Choose a subcommand.\n" + app.help(), kBadUsage);
  return request;
}

}  // namespace mixwell::cli
