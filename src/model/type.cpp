#include "model/type.h"

#include <array>

#include "model/transforms/structured.h"

namespace mixwell {

std::span<const Type> all_types() {
  static constexpr auto kTypes = std::to_array<Type>({
      {"real", Form::kScalar},
      {"int", Form::kScalar},
      {"vector", Form::kVector},
      {"row_vector", Form::kVector},
      {"matrix", Form::kMatrix},
      {"simplex", Form::kVector, make_simplex, 1},
      {"ordered", Form::kVector, make_ordered},
      {"positive_ordered", Form::kVector, make_positive_ordered},
      {"sum_to_zero_vector", Form::kVector, make_sum_to_zero_vector, 1},
      {"unit_vector", Form::kVector, make_unit_vector, 2},  // with one element it is discrete
      {"cholesky_factor_corr", Form::kSquare, make_cholesky_factor_corr},
      {"cholesky_factor_cov", Form::kTall, make_cholesky_factor_cov},
      {"corr_matrix", Form::kSquare, make_corr_matrix},
      {"cov_matrix", Form::kSquare, make_cov_matrix},
  });
  return kTypes;
}

}  // namespace mixwell
