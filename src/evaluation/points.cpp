#include "evaluation/points.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "support/error.h"

namespace mixwell {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

void require_callbacks(const Model& model, bool prior_only, bool wants_gradient) {
  if (prior_only && !model.prior) {
    fail(MW_ERROR_ARGUMENT, "MW_PRIOR_ONLY needs a prior callback, and the model has none. ",
         "Give it one with mw_model_set_prior.");
  }
  if (!prior_only && !model.log_density) {
    fail(MW_ERROR_ARGUMENT, "The model has no log density callback: it was made for ask and tell, ",
         "so only its owner can evaluate it.");
  }
  if (wants_gradient && !model.has_gradient(prior_only)) {
    fail(MW_ERROR_ARGUMENT, "The model has no gradient, because a callback lacks MW_HAS_GRADIENT. ",
         "Pass NULL for \"gradients\".");
  }
}

// The prior plus the likelihood at the workspace's values, with the gradient in `gradient`.
double declared_density(const Model& model, bool prior_only, double* gradient,
                        Workspace& workspace) {
  const auto term = [&](Caller caller, double* out) {
    return workspace.invoker.log_density(model, caller, workspace.values, gradient ? out : nullptr);
  };
  if (!model.prior) return term(Caller::kLogDensity, gradient);
  if (prior_only) return term(Caller::kPrior, gradient);
  Vector& prior_gradient = workspace.prior_gradient;
  const double prior = term(Caller::kPrior, prior_gradient.data());
  if (prior == -kInfinity) return prior;
  const double likelihood = term(Caller::kLogDensity, gradient);
  if (gradient != nullptr) {
    std::transform(prior_gradient.begin(), prior_gradient.end(), gradient, gradient, std::plus());
  }
  return prior + likelihood;
}

// Leaves the gradient unspecified where the density is zero.
double log_density(const Model& model, const DensityRequest& request, std::span<const double> point,
                   double* gradient, Workspace& workspace) {
  const ParameterSpace& space = *model.space;
  if (request.coordinates == Coordinates::kDeclared) {
    if (!space.contains(point, workspace.scratch)) return -kInfinity;
    std::copy(point.begin(), point.end(), workspace.values.begin());
    const double lp = declared_density(model, request.prior_only, gradient, workspace);
    if (gradient == nullptr || space.first_integer().empty()) return lp;
    for (std::size_t i = 0; i < point.size(); ++i) {
      if (space.is_integer(i)) gradient[i] = 0;
    }
    return lp;
  }
  const double log_jacobian = space.constrain(point, workspace.values, workspace.scratch);
  if (log_jacobian == -kInfinity) return -kInfinity;
  const double lp = declared_density(model, request.prior_only,
                                     gradient ? workspace.gradient.data() : nullptr, workspace);
  if (gradient != nullptr) {
    space.pull_back(point, workspace.values, workspace.gradient, workspace.scratch,
                    {gradient, point.size()}, request.jacobian ? 1 : 0);
  }
  return request.jacobian ? lp + log_jacobian : lp;
}

}  // namespace

void log_densities(const Model& model, const DensityRequest& request, const double* points,
                   std::size_t count, double* lps, double* gradients, Workspace& workspace) {
  require_callbacks(model, request.prior_only, gradients != nullptr);
  const std::size_t size = request.point_size(*model.space);
  // One stream for all, so that a point's result does not depend on its place in the batch.
  workspace.invoker.name_stream({.purpose = Purpose::kCallback});
  for (std::size_t i = 0; i < count; ++i) {
    double* gradient = gradients ? gradients + i * size : nullptr;
    try {
      lps[i] = log_density(model, request, {points + i * size, size}, gradient, workspace);
    } catch (const Aborted& aborted) {
      fail(MW_ERROR_DENSITY, "At the point with index ", i, " ", aborted.message, ".");
    }
    if (gradient != nullptr && lps[i] == -kInfinity) {
      std::fill_n(gradient, size, std::numeric_limits<double>::quiet_NaN());
    }
  }
}

void constrain_points(const ParameterSpace& space, const double* points, std::size_t count,
                      double* values) {
  Vector scratch(space.scratch_size());
  for (std::size_t i = 0; i < count; ++i) {
    space.constrain_or_nan({points + i * space.dimension(), space.dimension()},
                           {values + i * space.size(), space.size()}, scratch);
  }
}

void unconstrain_points(const ParameterSpace& space, const double* values, std::size_t count,
                        double* points) {
  for (std::size_t i = 0; i < count; ++i) {
    const std::span x(values + i * space.size(), space.size());
    try {
      for (std::size_t k = 0; k < x.size(); ++k) {
        if (!std::isnan(x[k])) continue;
        fail(MW_ERROR_ARGUMENT, space.element_names()[k], " is NaN. Give every value.");
      }
      space.unconstrain(x, {points + i * space.dimension(), space.dimension()});
    } catch (const Error& error) {
      fail(error.code(), "The point with index ", i, " cannot be unconstrained. ", error.what());
    }
  }
}

}  // namespace mixwell
