// For *.simd.cpp files only: products of a matrix and a vector. A matrix has `count` columns, and
// row i of column k is at start(k) + offset(i). Rows stand together in aligned groups of 32.
#pragma once

#include <cstddef>

#include "simd/array_loops.h"

namespace mixwell::simd {
inline namespace MIXWELL_TARGET {

// The kBatches from row i, whose sums stay in registers. Only the last can fall short.
template <std::size_t kBatches, class Matrix>
[[gnu::always_inline]] inline void combine_rows(double* out, bool adds, double base, Matrix matrix,
                                                const double* weights, std::size_t i,
                                                std::size_t rows) {
  const auto batch = [=](std::size_t b) {
    return Stretch(b * kLanes, b + 1 < kBatches ? kBatches * kLanes : rows);
  };
  Batch sums[kBatches];
#pragma GCC unroll 4
  for (std::size_t b = 0; b < kBatches; ++b) sums[b] = adds ? batch(b).load(out + i) : Batch(base);
  const std::size_t offset = matrix.offset(i);
  for (std::size_t k = 0; k < matrix.count; ++k) {
    const double* column = matrix.start(k) + offset;
#pragma GCC unroll 4
    for (std::size_t b = 0; b < kBatches; ++b)
      sums[b] = plus_product(sums[b], batch(b).load(column), Batch(weights[k]));
  }
#pragma GCC unroll 4
  for (std::size_t b = 0; b < kBatches; ++b) batch(b).store(out + i, sums[b]);
}

// Adds matrix * weights to `out`, or else stores it plus `base`.
template <class Matrix>
[[gnu::flatten]] void combine(double* out, bool adds, double base, Matrix matrix,
                              const double* weights, std::size_t n) {
  std::size_t i = 0;
  for (; i + 4 * kLanes <= n; i += 4 * kLanes)
    combine_rows<4>(out, adds, base, matrix, weights, i, 4 * kLanes);
  switch ((n - i + kLanes - 1) / kLanes) {
    case 1: return combine_rows<1>(out, adds, base, matrix, weights, i, n - i);
    case 2: return combine_rows<2>(out, adds, base, matrix, weights, i, n - i);
    case 3: return combine_rows<3>(out, adds, base, matrix, weights, i, n - i);
    case 4: return combine_rows<4>(out, adds, base, matrix, weights, i, n - i);
    default: return;
  }
}

// Several columns at a time share each load of the vector.
template <std::size_t kColumns, class Matrix>
[[gnu::always_inline]] inline void project_columns(double* out, Matrix matrix, std::size_t first,
                                                   const double* v, std::size_t n) {
  const double* columns[kColumns];
#pragma GCC unroll 4
  for (std::size_t k = 0; k < kColumns; ++k) columns[k] = matrix.start(first + k);
  reduce<kColumns>(out + first, n, [&]<class T>(T* sums, std::size_t i) {
    T value = load<T>(v + i);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kColumns; ++k)
      sums[k] = plus_product(sums[k], load<T>(columns[k] + matrix.offset(i)), value);
  });
}

// out = matrix' * v
template <class Matrix>
[[gnu::flatten]] void project_onto(double* out, Matrix matrix, const double* v, std::size_t n) {
  std::size_t k = 0;
  for (; k + 4 <= matrix.count; k += 4) project_columns<4>(out, matrix, k, v, n);
  for (; k < matrix.count; ++k) project_columns<1>(out, matrix, k, v, n);
}

}  // namespace MIXWELL_TARGET
}  // namespace mixwell::simd
