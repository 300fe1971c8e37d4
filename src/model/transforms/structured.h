// Transforms of one whole vector or matrix. A vector's shape has one column.
#pragma once

#include <memory>

#include "model/transforms/transform.h"

namespace mixwell {

std::unique_ptr<Transform> make_ordered(Shape shape);
std::unique_ptr<Transform> make_positive_ordered(Shape shape);

// These need at least one element.
std::unique_ptr<Transform> make_sum_to_zero_vector(Shape shape);
std::unique_ptr<Transform> make_simplex(Shape shape);
std::unique_ptr<Transform> make_unit_vector(Shape shape);

// These are square, except that a Cholesky factor of a covariance may have more rows than columns.
std::unique_ptr<Transform> make_cholesky_factor_corr(Shape shape);
std::unique_ptr<Transform> make_cholesky_factor_cov(Shape shape);
std::unique_ptr<Transform> make_corr_matrix(Shape shape);
std::unique_ptr<Transform> make_cov_matrix(Shape shape);

}  // namespace mixwell
