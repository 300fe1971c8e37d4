#include "cli/request.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cmath>
#include <functional>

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

void add_data(CLI::App& app, Request& request) {
  app.add_option("--data", request.data,
                 "FILE.json, FILE.csv, or name=FILE:COLUMNS with headers or column numbers, such "
                 "as y=a.csv:4 or X=a.csv:age,dose. May be repeated.")
      ->type_name("FILE")
      ->allow_extra_args(false);
}

void add_model(CLI::App& app, Request& request) {
  app.add_option("MODEL", request.model, "A program in the Stan language.")->required();
  add_data(app, request);
}

void add_files(CLI::App& app, Request& request) {
  app.add_option("FILES", request.files, "Stan CSV, one file for each chain.")->required();
}

CLI::Option* add_json(CLI::App& app, Request& request) {
  return app.add_flag_callback(
      "--json", [&] { request.format = Format::kJson; }, "Print the result as JSON.");
}

// Returns --json, which excludes the other formats.
CLI::Option* add_format(CLI::App& app, Request& request) {
  CLI::Option* json = add_json(app, request);
  app.add_flag_callback(
         "--all", [&] { request.format = Format::kFullTable; },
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

void add_library_option(CLI::App& app, const char* key, const std::string& group,
                        OptionTexts& texts) {
  const std::string flag = flag_of(key);
  const std::string type = call(mw_option_describe, key, "type");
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

// The options that any of these methods take. They are grouped by which do, if that differs.
void add_library_options(CLI::App& app, Request& request, const std::vector<std::string>& methods) {
  for (std::size_t i = 0; const char* key = mw_option_key(i); ++i) {
    std::vector<std::string> takers = split_list(call(mw_option_describe, key, "samplers"));
    std::erase_if(takers, [&](const auto& name) { return std::ranges::count(methods, name) == 0; });
    if (takers.empty()) continue;
    const std::string group =
        methods.size() > 1 ? "Options of " + CLI::detail::join(takers, ", ") : "Options";
    add_library_option(app, key, group, request.options);
  }
}

// A flag with a finite number above `floor`.
CLI::Option* add_number(CLI::App& app, const std::string& flag, double floor,
                        const std::function<void(double)>& set, const std::string& help) {
  const auto check_and_set = [=](const std::string& text) {
    const double number = parse_real(text).value_or(NAN);
    if (!(std::isfinite(number) && number > floor)) {
      throw Failure(flag + " takes a number" +
                        (std::isinf(floor) ? "" : " above " + rounded(floor, 3)) + ", not \"" +
                        text + "\".",
                    kBadUsage);
    }
    set(number);
  };
  return app.add_option_function<std::string>(flag, check_and_set, help)->type_name("X");
}

void add_draws(CLI::App& app, Request& request, const std::string& help) {
  const auto set = [&](const std::string& text) {
    const std::int64_t draws = parse_whole(text).value_or(-1);
    if (draws < 0) throw Failure("--draws takes a whole number, not \"" + text + "\".", kBadUsage);
    request.draws = draws;
  };
  app.add_option_function<std::string>("--draws", set,
                                       help + " Default: " + std::to_string(MW_DEFAULT_DRAWS) + ".")
      ->type_name("N");
}

CLI::Option* add_inits(CLI::App& app, Request& request, const std::string& help = "") {
  return app
      .add_option("--init", request.inits,
                  "Starting values of some or all parameters, as JSON." + help)
      ->type_name("FILE")
      ->allow_extra_args(false);
}

void add_output(CLI::App& app, Request& request, const std::string& help) {
  app.add_option("--output", request.output, help)->type_name("PREFIX");
}

// `path` is the flag that asks for the page.
void add_page(CLI::App& app, PageRequest& page, CLI::Option* path) {
  path->type_name("FILE.html");
  const auto add = [&](const char* flag, std::string& text, const char* type, const char* help) {
    return app.add_option(flag, text, help)->type_name(type)->needs(path);
  };
  add("--title", page.title, "TEXT", "The page's heading.");
  add("--variables", page.variables, "NAMES",
      "Variables or elements to picture besides the worst, as in \"mu, beta[2]\".");
  CLI::Option* predictive = add("--predictive", page.predictive, "NAME",
                                "A variable whose draws are shown over the observed data.");
  add("--observed", page.observed, "NAME",
      "The name of those data in --data. Default: the only name there.")
      ->needs(predictive);
}

void add_until(CLI::App& app, Request& request) {
  const auto until = [&request]() -> Until& {
    return request.until ? *request.until : request.until.emplace();
  };
  app.add_flag_callback("--until-converged", until,
                        "Sample until every ESS and R-hat is past the level that gives a warning. "
                        "--draws is then the limit, which is otherwise 100000 or a gigabyte.");
  add_number(
      app, "--until-ess", 0, [=](double ess) { until().ess = ess; },
      "The same, with this bulk and tail ESS.");
  add_number(
      app, "--until-rhat", 1, [=](double rhat) { until().rhat = rhat; },
      "The same, with this R-hat.");
  add_number(
      app, "--max-seconds", 0, [=](double seconds) { until().seconds = seconds; },
      "The same, within this time, of which warm-up takes at most half.");
}

void add_sample(CLI::App& app, Request& request) {
  add_model(app, request);
  add_inits(app, request, " Give it once for all chains, or once for each.");
  add_draws(app, request, "Draws of each chain, after thinning.");
  add_until(app, request);
  add_output(app, request, "Write PREFIX_1.csv and so on. Default: the model's name.");
  CLI::Option* json = add_format(app, request);
  app.add_flag_callback(
         "--no-summary", [&] { request.format = Format::kNone; },
         "Only write the files, in constant memory. Nothing checks that the chains converged.")
      ->excludes(json);
  add_page(app, request.page,
           app.add_option("--report", request.page.path, "Also write a page of pictures."));
  app.add_flag("--resume", request.resume, "Go on from the checkpoint, if there is one.");
  app.add_option(
         "--checkpoint-interval", request.checkpoint_interval,
         "Time between checkpoints. Default: " + rounded(request.checkpoint_interval, 3) + ".")
      ->type_name("SECONDS")
      ->check(CLI::NonNegativeNumber.description(""));
  app.add_option("--save-warm-start", request.warm_start_output,
                 "Save what warm-up learned, for a later run's --warm-start.")
      ->type_name("FILE");
  add_library_options(app, request, split_list(call(mw_option_describe, "sampler", "range")));
}

void add_optimize(CLI::App& app, Request& request) {
  add_model(app, request);
  add_inits(app, request)->expected(1);
  add_output(app, request, "Also write the mode to PREFIX_1.csv.");
  add_json(app, request);
  add_library_options(app, request, {app.get_name()});
}

void add_one_chain(CLI::App& app, Request& request) {
  add_model(app, request);
  add_draws(app, request, "How many draws to make.");
  add_output(app, request,
             "Write PREFIX_1.csv. Default: the model's name and \"-" + app.get_name() + "\".");
  add_format(app, request);
}

void add_approximation(CLI::App& app, Request& request) {
  add_one_chain(app, request);
  add_inits(app, request)->expected(1);
  add_library_options(app, request, {app.get_name()});
}

void add_direct(CLI::App& app, Request& request) {
  add_one_chain(app, request);
  add_library_option(app, "seed", "Options", request.options);
  CLI::Option* envelope =
      app.add_option("--envelope", request.envelope,
                     "Sample by rejection under this density, such as \"cauchy(0, 2)\". Without "
                     "it, sampling is by inverse transform.")
          ->type_name("FAMILY(X,...)");
  CLI::Option* scale = add_number(
      app, "--scale", 0, [&](double factor) { request.log_scale = std::log(factor); },
      "The factor that lifts the envelope over the model's density, with all its constants. "
      "Default: 1.");
  add_number(
      app, "--log-scale", -HUGE_VAL, [&](double log) { request.log_scale = log; },
      "The logarithm of that factor.")
      ->needs(envelope)
      ->excludes(scale->needs(envelope));
}

void add_density(CLI::App& app, Request& request) {
  add_model(app, request);
  app.add_option("--at", request.points, "A JSON list of unconstrained points. Required.")
      ->type_name("FILE")
      ->required();
}

void add_summary(CLI::App& app, Request& request) {
  add_files(app, request);
  add_format(app, request);
}

void add_report(CLI::App& app, Request& request) {
  add_files(app, request);
  add_page(
      app, request.page,
      app.add_option("--output", request.page.path, "The page to write. Required.")->required());
  add_data(app, request);
}

void add_loo(CLI::App& app, Request& request) {
  add_files(app, request);
  app.add_option("--against", request.rivals,
                 "The files of another model of the same observations. May be repeated.")
      ->type_name("FILES");
  app.add_option("--variable", request.log_likelihood,
                 "Each observation's log-likelihood. Default: " + request.log_likelihood + ".")
      ->type_name("NAME");
  add_json(app, request);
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
  add("optimize", "Find the mode of a model's posterior.", add_optimize, optimize);
  add("laplace", "Draw from the normal approximation at the mode.", add_approximation, laplace);
  add("pathfinder", "Draw from a variational approximation.", add_approximation, pathfinder);
  add("direct", "Make independent draws from a model with one parameter.", add_direct, direct);
  add("density", "Print a model's log density and gradient at given points.", add_density, density);
  add("summary", "Summarise and check draws that are in files.", add_summary, summary);
  add("report", "Picture draws that are in files, on one HTML page.", add_report, report);
  add("loo", "Judge or compare models by leave-one-out cross-validation.", add_loo, loo);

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
