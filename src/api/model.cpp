#include "api/model.h"

#include <memory>

#include "api/barrier.h"
#include "model/declaration.h"

using namespace mixwell;
using api::callback;
using api::guarded;
using api::required;
using api::required_text;

namespace {

std::unique_ptr<mw_model> declared_model(const char* declarations) {
  auto model = std::make_unique<mw_model>();
  model->space = std::make_shared<const ParameterSpace>(
      parse_declarations(required_text(declarations, "declarations"), Declares::kParameters));
  return model;
}

}  // namespace

mw_model* mw_model_from_callback(const char* declarations, mw_log_density_fn log_density,
                                 void* user, uint32_t flags, mw_error** err) {
  return guarded(err, [&] {
    auto model = declared_model(declarations);
    model->log_density = callback(log_density, user, flags);
    return model.release();
  });
}

mw_model* mw_model_from_batch(const char* declarations, mw_batch_fn log_densities, void* user,
                              uint32_t flags, mw_error** err) {
  return guarded(err, [&] {
    auto model = declared_model(declarations);
    model->set_batch(callback(&required(log_densities, "log_densities"), user, flags));
    return model.release();
  });
}

void mw_model_free(mw_model* model) { delete model; }

void mw_model_set_prior(mw_model* model, mw_log_density_fn log_prior, void* user, uint32_t flags,
                        mw_error** err) {
  guarded(err, [&] {
    required(model, "model").prior = callback(&required(log_prior, "log_prior"), user, flags);
  });
}

void mw_model_set_derived(mw_model* model, const char* declarations, mw_derived_fn derive,
                          void* user, uint32_t flags, mw_error** err) {
  guarded(err, [&] {
    required(model, "model")
        .set_derived(required_text(declarations, "declarations"),
                     callback(&required(derive, "derive"), user, flags));
  });
}

void mw_model_add_proposal(mw_model* model, const char* names, mw_proposal_fn propose, void* user,
                           uint32_t flags, mw_error** err) {
  guarded(err, [&] {
    required(model, "model")
        .add_block(names, {.propose = callback(&required(propose, "propose"), user, flags)});
  });
}

void mw_model_add_gibbs(mw_model* model, const char* names, mw_gibbs_fn draw, void* user,
                        uint32_t flags, mw_error** err) {
  guarded(err, [&] {
    required(model, "model")
        .add_block(names, {.draw = callback(&required(draw, "draw"), user, flags)});
  });
}

void mw_model_set_parallel(mw_model* model, mw_parallel_fn run, void* user, mw_error** err) {
  guarded(err, [&] { required(model, "model").parallel = {&required(run, "run"), user}; });
}

void mw_model_on_release(mw_model* model, mw_release_fn release, void* user, mw_error** err) {
  guarded(err, [&] {
    required(model, "model").releases->add({&required(release, "release"), user});
  });
}

size_t mw_model_size(const mw_model* model) { return model ? model->space->size() : 0; }

const char* mw_model_element(const mw_model* model, size_t index) {
  return index < mw_model_size(model) ? model->space->element_names()[index].c_str() : nullptr;
}

size_t mw_model_dimension(const mw_model* model) { return model ? model->space->dimension() : 0; }

size_t mw_call_chain(const mw_call* call) { return call ? call->chain : 0; }

mw_random* mw_call_random(mw_call* call) { return call ? &call->random : nullptr; }

void mw_call_set_message(mw_call* call, const char* message) {
  if (call != nullptr && message != nullptr) guarded(nullptr, [&] { call->message = message; });
}
