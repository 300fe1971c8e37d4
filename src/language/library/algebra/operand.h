// An argument of a matrix function, with what is needed to check it and to say what is wrong.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "language/value.h"

namespace mixwell::language {

// A wrong size is a fault, and a wrong value rejects the point.
struct MatrixOperand {
  std::string_view function;
  std::string_view name;
  Value value;

  // "the covariance of multi_normal_lpdf"
  std::string title() const;

  // The number of rows, which must also be the number of columns.
  std::size_t order() const;
  void require_order(std::size_t n) const;
  void require_not_empty() const;

  void require_numbers() const;
  void require_finite() const;
  void require_symmetric() const;
  void require_unit_diagonal() const;
  void require_lower_triangular() const;
  void require_cholesky_factor() const;
};

}  // namespace mixwell::language
