#include <vector>

#include "api/barrier.h"
#include "api/draws.h"
#include "api/model.h"
#include "evaluation/derive.h"
#include "evaluation/points.h"

using namespace mixwell;
using api::guarded;
using api::required;
using api::required_array;

namespace {

struct Variable {
  const char* name = nullptr;
  int32_t role = 0;
  std::span<const size_t> sizes = {};
};

Variable variable_at(const mw_model* model, size_t index) {
  if (model == nullptr) return {};
  const size_t parameters = model->space->declarations().size();
  const bool derived = index >= parameters;
  const Variables& variables = derived ? model->derived : model->space->declared();
  if (derived) index -= parameters;
  if (index >= variables.declarations().size()) return {};
  const Declaration& declaration = variables.declarations()[index];
  const bool integer = declaration.type->is_integer();
  const int32_t if_derived = integer ? MW_ROLE_DERIVED_INT : MW_ROLE_DERIVED;
  const int32_t if_parameter = integer ? MW_ROLE_PARAMETER_INT : MW_ROLE_PARAMETER;
  return {declaration.name.c_str(), derived ? if_derived : if_parameter, variables.sizes(index)};
}

// An array of `count` points with `size` numbers each.
template <class T>
T* required_batch(T* values, size_t count, size_t size, const char* argument) {
  if (size > 0 && count > std::vector<double>().max_size() / size) {
    fail(MW_ERROR_ARGUMENT, "A count of ", count, " is too large for \"", argument, "\".");
  }
  return required_array(values, count * size, argument).data();
}

DensityRequest request_from(uint32_t flags) {
  if ((flags & ~(MW_AT_DECLARED | MW_NO_JACOBIAN | MW_PRIOR_ONLY)) != 0) {
    fail(MW_ERROR_ARGUMENT, "The flags are ", flags,
         ". They may combine only MW_AT_DECLARED, MW_NO_JACOBIAN and MW_PRIOR_ONLY.");
  }
  return {(flags & MW_AT_DECLARED) != 0 ? Coordinates::kDeclared : Coordinates::kUnconstrained,
          (flags & MW_NO_JACOBIAN) == 0, (flags & MW_PRIOR_ONLY) != 0};
}

}  // namespace

const char* mw_model_variable(const mw_model* model, size_t index) {
  return variable_at(model, index).name;
}

int32_t mw_model_variable_role(const mw_model* model, size_t index) {
  return variable_at(model, index).role;
}

size_t mw_model_variable_rank(const mw_model* model, size_t index) {
  return variable_at(model, index).sizes.size();
}

const size_t* mw_model_variable_sizes(const mw_model* model, size_t index) {
  return variable_at(model, index).sizes.data();
}

void mw_model_log_density(const mw_model* model, const double* points, size_t count, uint32_t flags,
                          double* lps, double* gradients, mw_error** err) {
  guarded(err, [&] {
    const ParameterSpace& space = *required(model, "model").space;
    const DensityRequest request = request_from(flags);
    required_batch(points, count, request.point_size(space), "points");
    required_batch(lps, count, 1, "lps");
    const Workspaces::Loan workspace(model->workspaces, *model);
    log_densities(*model, request, points, count, lps, gradients, *workspace);
  });
}

void mw_model_constrain(const mw_model* model, const double* points, size_t count, double* values,
                        mw_error** err) {
  guarded(err, [&] {
    const ParameterSpace& space = *required(model, "model").space;
    constrain_points(space, required_batch(points, count, space.dimension(), "points"), count,
                     required_batch(values, count, space.size(), "values"));
  });
}

void mw_model_unconstrain(const mw_model* model, const double* values, size_t count, double* points,
                          mw_error** err) {
  guarded(err, [&] {
    const ParameterSpace& space = *required(model, "model").space;
    unconstrain_points(space, required_batch(values, count, space.size(), "values"), count,
                       required_batch(points, count, space.dimension(), "points"));
  });
}

mw_draws* mw_model_derive(const mw_model* model, const mw_draws* draws, int64_t seed,
                          mw_error** err) {
  return guarded(err, [&] {
    const mw_model& checked = required(model, "model");
    const Draws& given = api::required_draws(draws);
    const Workspaces::Loan workspace(checked.workspaces, checked);
    return new mw_draws(derive(checked, given, static_cast<uint64_t>(seed), *workspace));
  });
}
