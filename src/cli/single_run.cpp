#include "cli/single_run.h"

#include <utility>

#include "cli/inits.h"
#include "cli/model.h"

namespace mixwell::cli {

SingleRun::SingleRun(const Request& request, const std::string& method, bool writes_file)
    : request_(request),
      options_(make_options(request.options)),
      seed_(settle_seed(options_.get(), request.options, fresh_seed())),
      model_(load_model(request, options_.get())) {
  set_inits(options_.get(), model(), request.inits, 1);
  // The model's name alone would replace the files of `sample`.
  const std::string prefix = prefix_of(request.output, model_name(request) + "-" + method);
  if (writes_file) file_.emplace(prefix, ChainRange{1, 1});
  interrupts_.emplace();
}

void SingleRun::end_if_interrupted() {
  if (Interrupts::received() == 0) return;
  throw Failure("Stopped. Nothing was written.", Interrupts::exit_status());
}

Draws SingleRun::write(Draws draws) const {
  end_if_interrupted();
  Portions portions(request_.output);
  portions.add(std::move(draws));
  if (file_) file_->write(portions, nullptr, model_name(request_), false);
  return std::move(portions).joined();
}

Outcome SingleRun::outcome(const std::string& action, double evaluations) const {
  return {describe_run(action, seed_, file_ ? file_->describe() : ""),
          Effort{static_cast<std::uint64_t>(evaluations), seconds_since(start_)},
          {}};
}

}  // namespace mixwell::cli
