#include "cli/report.h"

#include "cli/chain_files.h"
#include "cli/commands.h"
#include "cli/file.h"
#include "cli/interrupt.h"
#include "cli/model.h"

namespace mixwell::cli {
namespace {

bool is_report(const std::string& path) {
  constexpr std::size_t kHead = 256;
  return File(path, "rb").read(kHead).find("<meta name='generator' content='Mixwell'/>") !=
         std::string::npos;
}

void require_page_replaceable(const std::string& path) {
  require_replaceable(path, is_report, "a report of Mixwell's");
}

std::vector<double> read_observed(const Request& request) {
  const Data data = read_data(request.data);
  const char* name = request.page.observed.c_str();
  if (request.page.observed.empty()) {
    name = mw_data_name(data.get(), 0);
    if (name == nullptr || mw_data_name(data.get(), 1) != nullptr) {
      throw Failure(
          "--predictive needs the observed values. Give --data, and if that has several "
          "names, choose one with --observed.",
          kBadUsage);
    }
  }
  std::size_t count = 0;
  const double* values = call(mw_data_values, data.get(), name, &count);
  return {values, values + count};
}

const char* or_null(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

}  // namespace

Page::Page(const Request& request) : request_(request.page) {
  require_page_replaceable(request_.path);
  if (!request_.predictive.empty()) observed_ = read_observed(request);
}

Bytes Page::make(const mw_draws* draws) const {
  return Bytes(call(mw_draws_report, draws, or_null(request_.title), or_null(request_.variables),
                    or_null(request_.predictive), observed_.data(), observed_.size()));
}

void Page::write(const mw_draws* draws) const {
  const Bytes page = make(draws);
  const Interrupts deferred;
  require_page_replaceable(request_.path);
  replace_file(request_.path, view(page));
}

int report(const Request& request) {
  if (!request.data.empty() && request.page.predictive.empty()) {
    throw Failure("--data is for --predictive, which is not given.", kBadUsage);
  }
  const Page page(request);
  page.write(read_chains(request.files).get());
  return 0;
}

}  // namespace mixwell::cli
