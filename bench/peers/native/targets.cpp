// Log densities as C callbacks, so that every sampler calls the same code. `user` holds doubles.
#include "mixwell.h"

// Independent normals with the n precisions at `user`: about the cheapest gradient that there is.
extern "C" mw_status independent_normal(void* user, const double* x, size_t n, double* lp,
                                        double* grad, mw_call* /*call*/) {
  const auto* precisions = static_cast<const double*>(user);
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (size_t i = 0; i < n; ++i) {
    const double slope = -precisions[i] * x[i];
    sum += slope * x[i];
    if (grad != nullptr) grad[i] = slope;
  }
  *lp = 0.5 * sum;
  return MW_OK;
}

// Each coordinate is normal given the one before it, v, with mean slope * v + bend * (v^2 - 1).
// `user` holds the slope, the bend and the standard deviation of each in turn. It has no gradient.
extern "C" mw_status normal_chain(void* user, const double* x, size_t n, double* lp,
                                  double* /*grad*/, mw_call* /*call*/) {
  const auto* link = static_cast<const double*>(user);
  *lp = 0;
  for (size_t i = 0; i < n; ++i, link += 3) {
    const double v = i == 0 ? 0 : x[i - 1];
    const double z = (x[i] - link[0] * v - link[1] * (v * v - 1)) / link[2];
    *lp -= 0.5 * z * z;
  }
  return MW_OK;
}

// The same at `count` points, with only pointers for arguments, as R's .C wants.
extern "C" void normal_chain_batch(double* links, const double* points, const int* n,
                                   const int* count, double* lps) {
  for (ptrdiff_t i = 0; i < *count; ++i)
    normal_chain(links, points + i * *n, *n, lps + i, nullptr, nullptr);
}
