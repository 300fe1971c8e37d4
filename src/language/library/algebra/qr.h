// The QR decomposition of constants.
#pragma once

#include <cstddef>
#include <vector>

#include "language/library/algebra/operand.h"

namespace mixwell::language {

// As in Stan, the diagonal of R is not negative.
class Qr {
 public:
  explicit Qr(const MatrixOperand& matrix);

  // How many columns of Q, and rows of R, there are in the full form and in the thin one.
  std::size_t full() const { return rows_; }
  std::size_t thin() const { return weights_.size(); }

  Value q(std::size_t columns) const;
  Value r(std::size_t rows) const;

 private:
  double sign(std::size_t k) const { return k < thin() && diagonal_[k] < 0 ? -1 : 1; }

  std::size_t rows_;
  std::size_t columns_;
  std::vector<double> work_;  // R above the diagonal, and the reflections from there down
  std::vector<double> weights_;
  std::vector<double> diagonal_;
};

}  // namespace mixwell::language
