/* Mixwell's functions for the compiled callbacks of another R package, in C or C++.
 *
 * With `LinkingTo: mixwell`, `Imports: mixwell` and an import of it in NAMESPACE:
 *
 *   #include <mixwell_r.h>
 *   static mixwell_api mw;
 *   void R_init_yours(DllInfo *dll) { mixwell_import(&mw); ... }
 *
 * mw.likelihood_evaluate is then mixwell.h's mw_likelihood_evaluate, and so on. The package links
 * nothing, and may call these from any thread. See ?mw_compiled.
 */
#ifndef MIXWELL_R_H
#define MIXWELL_R_H

#include <R_ext/Rdynload.h>
#include <mixwell.h>

#define MIXWELL_R_FUNCTIONS(X) \
  X(call_chain)                \
  X(call_random)               \
  X(call_set_message)          \
  X(error_code)                \
  X(error_free)                \
  X(error_message)             \
  X(family_log_density)        \
  X(likelihood_arguments)      \
  X(likelihood_evaluate)       \
  X(likelihood_free)           \
  X(likelihood_membership)     \
  X(likelihood_mixture)        \
  X(likelihood_new)            \
  X(likelihood_pointwise)      \
  X(likelihood_simulate)       \
  X(likelihood_size)           \
  X(random_draw)               \
  X(random_free)               \
  X(random_new)                \
  X(random_normal)             \
  X(random_uniform)

#define MIXWELL_R_MEMBER(name) __typeof__(mw_##name) *name;
#define MIXWELL_R_LOOK_UP(name) \
  api->name = (__typeof__(mw_##name) *)(void (*)(void))R_GetCCallable("mixwell", "mw_" #name);

typedef struct {
  MIXWELL_R_FUNCTIONS(MIXWELL_R_MEMBER)
} mixwell_api;

/* Call this once, on R's main thread. */
static inline void mixwell_import(mixwell_api *api) { MIXWELL_R_FUNCTIONS(MIXWELL_R_LOOK_UP) }

#endif
