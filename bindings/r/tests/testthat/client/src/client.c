#include <mixwell_r.h>

static mixwell_api mw;

void R_init_client(DllInfo *dll) {
  (void)dll;
  mixwell_import(&mw);
}

mw_status log_density(void *likelihood, const double *x, size_t n, double *lp, double *grad,
                      mw_call *call) {
  const double *args[] = {&x[0], &x[1]};
  double *partials[] = {grad, grad ? grad + 1 : NULL};
  (void)n, (void)call;
  *lp = mw.likelihood_evaluate(likelihood, args, NULL, partials, NULL);
  return MW_OK;
}

mw_status predict(void *shift, const double *x, size_t n, double *out, size_t m, mw_call *call) {
  (void)n, (void)m;
  out[0] = *(const double *)shift + x[0] + x[1] * mw.random_normal(mw.call_random(call));
  out[1] = (double)mw.call_chain(call);
  return MW_OK;
}

mw_status twice(void *user, const double *const *args, const size_t *sizes, size_t count,
                double *out, size_t m, double *const *partials, mw_call *call) {
  (void)user, (void)sizes, (void)count, (void)m, (void)call;
  *out = 2 * *args[0];
  if (partials && partials[0]) *partials[0] = 2;
  return MW_OK;
}
