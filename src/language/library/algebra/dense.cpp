#include "language/library/algebra/dense.h"

namespace mixwell::language::dense {
namespace {

// A tile stays in the cache while it meets every column of the other factor.
template <class Visit>
void for_each_tile(ConstMatrix matrix, Visit visit) {
  constexpr std::size_t kRows = 256;
  constexpr std::size_t kColumns = 32;
  for (std::size_t i = 0; i < matrix.rows; i += kRows) {
    for (std::size_t j = 0; j < matrix.columns; j += kColumns)
      visit(Window{i, j, std::min(kRows, matrix.rows - i), std::min(kColumns, matrix.columns - j)});
  }
}

template <class Element>
void add_product(Matrix sum, ConstMatrix a, Element b) {
  for_each_tile(a, [&](Window tile) {
    for (std::size_t j = 0; j < sum.columns; ++j)
      add_columns(&sum(tile.row, j), a, tile, [&](std::size_t k) { return b(k, j); });
  });
}

}  // namespace

void add_ab(Matrix sum, ConstMatrix a, ConstMatrix b) { add_product(sum, a, b); }

void add_abt(Matrix sum, ConstMatrix a, ConstMatrix b) {
  add_product(sum, a, [&](std::size_t k, std::size_t j) { return b(j, k); });
}

void add_atb(Matrix sum, ConstMatrix a, ConstMatrix b) {
  for_each_tile(a, [&](Window tile) {
    for (std::size_t j = 0; j < sum.columns; ++j)
      project(a, tile, &b(tile.row, j), [&](std::size_t i, double x) { sum(i, j) += x; });
  });
}

}  // namespace mixwell::language::dense
