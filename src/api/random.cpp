#include "api/arguments.h"
#include "api/barrier.h"
#include "distributions/unprepared.h"

using namespace mixwell;

mw_random* mw_random_new(int64_t seed, uint64_t stream, mw_error** err) {
  return api::guarded(err, [&] {
    return new mw_random(StreamName{static_cast<uint64_t>(seed), stream, Purpose::kUser});
  });
}

void mw_random_free(mw_random* random) { delete random; }

double mw_random_uniform(mw_random* random) { return random ? random->uniform() : simd::kNaN; }

double mw_random_normal(mw_random* random) { return random ? random->normal() : simd::kNaN; }

void mw_random_draw(mw_random* random, const char* family, const double* const* args,
                    const size_t* sizes, double* out, size_t n, mw_error** err) {
  api::guarded(err, [&] {
    const distributions::Family& found = api::required_family(family);
    const distributions::Arguments arguments = {args, sizes, nullptr};
    api::check(arguments, found, 1, n);
    distributions::draw(found, api::required(random, "random"), arguments,
                        api::required_array(out, n, "out").data(), n);
  });
}
