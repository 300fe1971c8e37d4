#include "report/report.h"

#include "api/barrier.h"
#include "api/draws.h"

using namespace mixwell;
using namespace mixwell::api;

mw_bytes* mw_draws_report(const mw_draws* draws, const char* title, const char* names,
                          const char* predictive, const double* observed, size_t n,
                          mw_error** err) {
  return guarded(err, [&] {
    const Draws& contents = required_draws(draws);
    const auto or_empty = [](const char* text) { return text == nullptr ? "" : text; };
    const report::Request request{or_empty(title), or_empty(names), or_empty(predictive),
                                  required_array(observed, n, "observed")};
    // A page without its warnings would pass for a clean one.
    if (!draws->warnings()) throw std::bad_alloc();
    const std::string html = report::page_of(contents, *draws->warnings(), request);
    return new mw_bytes{{html.begin(), html.end()}};
  });
}
