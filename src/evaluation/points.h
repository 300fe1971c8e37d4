// A model at batches of points, which follow one another in an array.
#pragma once

#include <cstddef>

#include "evaluation/workspace.h"
#include "model/density.h"

namespace mixwell {

struct DensityRequest {
  Coordinates coordinates = Coordinates::kUnconstrained;
  bool jacobian = true;  // declared values never have one
  bool prior_only = false;

  std::size_t point_size(const ParameterSpace& space) const {
    return coordinates == Coordinates::kDeclared ? space.size() : space.dimension();
  }
};

// `gradients` may be null. Unlike a sampler, this passes NaN and +inf on as they are.
void log_densities(const Model& model, const DensityRequest& request, const double* points,
                   std::size_t count, double* lps, double* gradients, Workspace& workspace);

// A point that rounds onto a bound, overflows or has an invalid range gets values of NaN.
void constrain_points(const ParameterSpace& space, const double* points, std::size_t count,
                      double* values);
// Fails for values that are NaN or outside their constraints.
void unconstrain_points(const ParameterSpace& space, const double* values, std::size_t count,
                        double* points);

}  // namespace mixwell
