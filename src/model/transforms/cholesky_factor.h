// Cholesky factors L as a step towards the positive definite matrix L L'.
#pragma once

#include <memory>

#include "model/transforms/transform.h"

namespace mixwell {

// These give L, but with the coordinate order and the log Jacobian that belong to L L'.
std::unique_ptr<Transform> make_factor_of_corr_matrix(Shape shape);
std::unique_ptr<Transform> make_factor_of_cov_matrix(Shape shape);

}  // namespace mixwell
