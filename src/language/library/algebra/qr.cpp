#include "language/library/algebra/qr.h"

#include <algorithm>

#include "language/library/algebra/householder.h"
#include "language/library/algebra/matrix.h"

namespace mixwell::language {

Qr::Qr(const MatrixOperand& matrix)
    : rows_(rows_of(matrix.value)), columns_(columns_of(matrix.value)), work_(matrix.value.size()) {
  if (!matrix.value.is_constant()) throw graph::Untraceable{matrix.title()};
  for (std::size_t i = 0; i < work_.size(); ++i) work_[i] = matrix.value[i].stored();
  const dense::Matrix a = {work_.data(), rows_, columns_};
  for (std::size_t k = 0; k < std::min(rows_, columns_); ++k) {
    const dense::Reflection reflection = dense::make_reflection(&a(k, k), rows_ - k);
    dense::reflect(a, k, k + 1, &a(k, k), reflection.weight);
    weights_.push_back(reflection.weight);
    diagonal_.push_back(reflection.image);
  }
}

Value Qr::q(std::size_t columns) const {
  std::vector<double> numbers(element_count({rows_, columns}));
  const dense::Matrix product = {numbers.data(), rows_, columns};
  dense::multiply_reflections(product, {work_.data(), rows_, columns_}, weights_.data(), thin(), 0);
  return generate_matrix(rows_, columns,
                         [&](std::size_t i, std::size_t j) { return sign(j) * product(i, j); });
}

Value Qr::r(std::size_t rows) const {
  return generate_matrix(rows, columns_, [&](std::size_t i, std::size_t j) {
    return i > j ? 0 : sign(i) * (i == j ? diagonal_[i] : work_[i + j * rows_]);
  });
}

}  // namespace mixwell::language
