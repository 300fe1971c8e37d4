// The calls that all the hand-fused gradients share. Each has its own fused_NAME to make it, from
// n responses y and an n by k matrix x that is stored row by row.
#include "lanes.h"

extern "C" void fused_gradients(Fused* fused, const double* points, size_t dimension, size_t count,
                                double* lps, double* gradients) {
  for (size_t i = 0; i < count; ++i)
    lps[i] = fused->gradient(points + i * dimension, gradients + i * dimension);
}

extern "C" void fused_free(Fused* fused) { delete fused; }
