#include "direct/direct.h"

#include "api/barrier.h"

using namespace mixwell;
using namespace mixwell::api;

void mw_random_inverse(mw_random* random, const char* kind, mw_curve_fn curve, void* user,
                       double lower, double upper, double* out, size_t n, mw_error** err) {
  guarded(err, [&] {
    direct::draw_by_inversion(required(random, "random"), required_text(kind, "kind"),
                              required(curve, "curve"), user, {lower, upper},
                              required_array(out, n, "out"));
  });
}

double mw_random_rejection(mw_random* random, mw_curve_fn log_density, mw_curve_fn log_envelope,
                           mw_curve_fn propose, void* user, double* out, size_t n, mw_error** err) {
  return guarded(err, [&] {
    return direct::draw_by_rejection(
        required(random, "random"), {required(log_density, "log_density"), user, "log density"},
        {required(log_envelope, "log_envelope"), user, "log envelope"},
        {required(propose, "propose"), user, "proposal"}, required_array(out, n, "out"));
  });
}
