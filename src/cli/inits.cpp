#include "cli/inits.h"

#include <algorithm>
#include <optional>
#include <span>

#include "cli/model.h"
#include "cli/terminal.h"

namespace mixwell::cli {
namespace {

using Sizes = std::span<const std::size_t>;

std::optional<std::size_t> find_variable(const mw_model* model, std::string_view name) {
  for (std::size_t i = 0; const char* variable = mw_model_variable(model, i); ++i) {
    if (variable == name) return i;
  }
  return std::nullopt;
}

std::string describe(Sizes sizes) {
  std::string text;
  for (const std::size_t size : sizes) text += (text.empty() ? "" : " x ") + std::to_string(size);
  return text;
}

void set_from(mw_options* options, const mw_model* model, const Data& data, const std::string& file,
              std::size_t chain) {
  for (std::size_t i = 0; const char* name = mw_data_name(data.get(), i); ++i) {
    const std::optional<std::size_t> variable = find_variable(model, name);
    // A file that was made from a draw has its derived quantities too.
    if (variable && is_derived(model, *variable)) continue;
    if (std::string_view(name).ends_with("__")) continue;
    std::size_t count = 0;
    std::size_t rank = 0;
    const double* values = call(mw_data_values, data.get(), name, &count);
    const std::size_t* sizes = call(mw_data_sizes, data.get(), name, &rank);
    // The library checks the name and the count, but cannot see that a matrix is transposed.
    if (variable && count > 1 && mw_model_variable_rank(model, *variable) > 1) {
      const Sizes declared(mw_model_variable_sizes(model, *variable),
                           mw_model_variable_rank(model, *variable));
      if (!std::ranges::equal(Sizes(sizes, rank), declared)) {
        throw Failure("The model declares " + std::string(name) + " as " + describe(declared) +
                      " values, but " + file + " gives " + describe({sizes, rank}) + ".");
      }
    }
    call(mw_options_set_init, options, chain, name, values, count);
  }
}

}  // namespace

void set_inits(mw_options* options, const mw_model* model, const std::vector<std::string>& files,
               std::size_t chains) {
  if (files.size() > 1 && files.size() != chains) {
    throw Failure("--init is given " + counted(files.size(), "time") + " for " +
                      counted(chains, "chain") + ". Give it once, or once for each chain.",
                  kBadUsage);
  }
  if (files.empty()) return;
  const Options alone = make_options({{"chains", std::to_string(chains)}});
  try {
    for (std::size_t i = 0; i < files.size(); ++i) {
      const Data data = read_data({files[i]});
      for (mw_options* each : {options, alone.get()}) {
        set_from(each, model, data, files[i], files.size() == 1 ? MW_ALL_CHAINS : i);
      }
    }
    const Sampler trial(call(mw_sampler_new, model, alone.get()));
  } catch (Failure& failure) {
    failure.status = kBadRun;  // to the library starting values are options, but here they are data
    throw;
  }
}

}  // namespace mixwell::cli
