// Gives nutpie the gradients of stanli, in the form that nutpie takes from PyMC.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>

namespace {

// A model in fast mode serves one thread at a time, so there is one for each of nutpie's threads.
struct FastModels {
  int (*gradient)(void* model, const double* x, double* lp, double* grad);
  void** handles;
  size_t count;
  size_t taken;
};

struct BridgeStanModel {
  int (*gradient)(void* model, bool propto, bool jacobian, const double* x, double* lp,
                  double* grad, char** error);
  void* handle;
};

// nutpie takes a positive status for a rejection.
long nutpie_status(int status, double lp, const double* grad, size_t n) {
  const auto finite = [](double value) { return std::isfinite(value); };
  return status == 0 && finite(lp) && std::all_of(grad, grad + n, finite) ? 0 : 1;
}

}  // namespace

extern "C" long stanli_fast(size_t n, const double* x, double* grad, double* lp, void* user) {
  auto& models = *static_cast<FastModels*>(user);
  // nutpie's threads end with its run.
  thread_local const size_t mine = std::atomic_ref(models.taken)++;
  if (mine >= models.count) return -1;
  const int status = models.gradient(models.handles[mine], x, lp, grad);
  return nutpie_status(status, *lp, grad, n);
}

extern "C" long stanli_bridged(size_t n, const double* x, double* grad, double* lp, void* user) {
  const auto& model = *static_cast<BridgeStanModel*>(user);
  const int status = model.gradient(model.handle, true, true, x, lp, grad, nullptr);
  return nutpie_status(status, *lp, grad, n);
}

extern "C" long keep_point(size_t n, size_t /*kept*/, const double* x, double* out,
                           void* /*user*/) {
  std::copy_n(x, n, out);
  return 0;
}
