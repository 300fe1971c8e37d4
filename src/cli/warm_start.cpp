#include "cli/warm_start.h"

#include "cli/file.h"
#include "cli/options.h"

namespace mixwell::cli {
namespace {

// Any warm start fits a model with no parameters.
bool is_warm_start(const std::string& path) {
  const Model model(call(mw_model_from_callback, "", nullptr, nullptr, MW_HAS_GRADIENT));
  const Options options = make_options({{"warm_start", path}});
  return Sampler(mw_sampler_new(model.get(), options.get(), nullptr)) != nullptr;
}

}  // namespace

void require_warm_start_replaceable(const std::string& path) {
  require_replaceable(path, is_warm_start, "a warm start");
}

void save_warm_start(const std::string& path, const mw_sampler* sampler) {
  require_warm_start_replaceable(path);
  replace_file(path, view(Bytes(call(mw_sampler_warm_start, sampler))));
}

}  // namespace mixwell::cli
