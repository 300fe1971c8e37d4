#include "simd/linear.h"

#include <array>
#include <type_traits>

#include "simd/lanes.h"
#include "simd/number.h"

namespace mixwell::simd {
namespace {

// Each loop body is written once, over a whole batch or, for the last few elements, one double.
template <class T>
T load(const double* from) {
  if constexpr (std::is_same_v<T, Batch>) {
    return Batch::load_unaligned(from);
  } else {
    return *from;
  }
}
void store(double* to, Batch value) { value.store_unaligned(to); }
void store(double* to, double value) { *to = value; }
using simd::multiply_add;
double multiply_add(double a, double b, double c) { return a * b + c; }
Batch weighted(Batch a, Batch b) {
  return select(a == Batch(0.0) || b == Batch(0.0), Batch(0.0), a * b);
}
double weighted(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

template <class Element>
void store_each(double* out, std::size_t n, Element element) {
  std::size_t i = 0;
  for (; i + kLanes <= n; i += kLanes) store(out + i, element(Batch(), i));
  for (; i < n; ++i) store(out + i, element(0.0, i));
}

// Adds up kSums running sums, which `accumulate` advances by one batch or one element.
template <std::size_t kSums, class Accumulate>
void reduce(double* out, std::size_t n, Accumulate accumulate) {
  double sums[kSums] = {};
  std::size_t i = 0;
  if (n >= kLanes) {
    Batch even[kSums];
    Batch odd[kSums];
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kSums; ++k) even[k] = odd[k] = Batch(0.0);
    for (; i + 2 * kLanes <= n; i += 2 * kLanes) {
      accumulate(even, i);
      accumulate(odd, i + kLanes);
    }
    if (i + kLanes <= n) {
      accumulate(even, i);
      i += kLanes;
    }
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kSums; ++k) sums[k] = sum_of_lanes(even[k] + odd[k]);
  }
  for (; i < n; ++i) accumulate(sums, i);
  for (std::size_t k = 0; k < kSums; ++k) out[k] = sums[k];
}

// Several columns at a time share each load of the vector.
constexpr std::size_t kColumnBlock = 4;

template <std::size_t kColumns>
std::array<const double*, kColumns> take(const Columns& matrix, std::size_t from, std::size_t n) {
  std::array<const double*, kColumns> columns;
  for (std::size_t k = 0; k < kColumns; ++k) {
    columns[k] = matrix.starts != nullptr ? matrix.starts[from + k] + matrix.skip
                                          : matrix.first + (from + k) * n;
  }
  return columns;
}

template <std::size_t kColumns>
void project_block(double* out, std::array<const double*, kColumns> matrix, const double* v,
                   std::size_t n) {
  reduce<kColumns>(out, n, [=]<class T>(T* sums, std::size_t i) {
    const T value = load<T>(v + i);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kColumns; ++k) {
      sums[k] = multiply_add(load<T>(matrix[k] + i), value, sums[k]);
    }
  });
}

template <std::size_t kColumns>
void add_block(double* out, const double* a, std::array<const double*, kColumns> matrix,
               const double* weights, std::size_t n) {
  double held[kColumns];  // a copy, which stores to `out` cannot change
  for (std::size_t k = 0; k < kColumns; ++k) held[k] = weights[k];
  store_each(out, n, [=]<class T>(T, std::size_t i) {
    T sum = load<T>(a + i);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kColumns; ++k) {
      sum = multiply_add(load<T>(matrix[k] + i), T(held[k]), sum);
    }
    return sum;
  });
}

double dot(const double* a, const double* b, std::size_t n) {
  double sum = 0;
  project_block<1>(&sum, {a}, b, n);
  return sum;
}

void add_scaled(double* out, const double* a, double factor, const double* b, std::size_t n) {
  add_block<1>(out, a, {b}, &factor, n);
}

void multiply(double* out, const double* a, const double* b, std::size_t n) {
  store_each(out, n, [=]<class T>(T, std::size_t i) { return load<T>(a + i) * load<T>(b + i); });
}

void add_multiplied(double* out, const double* a, double factor, const double* b, const double* c,
                    std::size_t n) {
  store_each(out, n, [=]<class T>(T, std::size_t i) {
    return multiply_add(T(factor) * load<T>(b + i), load<T>(c + i), load<T>(a + i));
  });
}

void project(double* out, const Columns& matrix, const double* v, std::size_t n) {
  std::size_t k = 0;
  for (; k + kColumnBlock <= matrix.count; k += kColumnBlock) {
    project_block<kColumnBlock>(out + k, take<kColumnBlock>(matrix, k, n), v, n);
  }
  for (; k < matrix.count; ++k) project_block<1>(out + k, take<1>(matrix, k, n), v, n);
}

void add_columns(double* inout, const Columns& matrix, const double* weights, std::size_t n) {
  std::size_t k = 0;
  for (; k + kColumnBlock <= matrix.count; k += kColumnBlock) {
    add_block<kColumnBlock>(inout, inout, take<kColumnBlock>(matrix, k, n), weights + k, n);
  }
  for (; k < matrix.count; ++k) add_block<1>(inout, inout, take<1>(matrix, k, n), weights + k, n);
}

double sum(const double* a, std::size_t n) {
  double total = 0;
  reduce<1>(&total, n, [=]<class T>(T* sums, std::size_t i) { sums[0] += load<T>(a + i); });
  return total;
}

double weighted_sum(const double* weights, const double* a, std::size_t n) {
  double total = 0;
  reduce<1>(&total, n, [=]<class T>(T* sums, std::size_t i) {
    sums[0] += weighted(load<T>(weights + i), load<T>(a + i));
  });
  return total;
}

void add_weighted(double* inout, const double* weights, const double* a, std::size_t n) {
  store_each(inout, n, [=]<class T>(T, std::size_t i) {
    return load<T>(inout + i) + weighted(load<T>(weights + i), load<T>(a + i));
  });
}

void fill(double* out, double value, std::size_t n) {
  store_each(out, n, [=]<class T>(T, std::size_t) { return T(value); });
}

bool both_ahead(const double* a, const double* b, const double* first, const double* last,
                std::size_t n) {
  double ahead[2];
  reduce<2>(ahead, n, [=]<class T>(T* sums, std::size_t i) {
    const T sum = load<T>(a + i) + load<T>(b + i);
    sums[0] = multiply_add(sum, load<T>(first + i), sums[0]);
    sums[1] = multiply_add(sum, load<T>(last + i), sums[1]);
  });
  return ahead[0] > 0 && ahead[1] > 0;
}

}  // namespace

template <class Isa>
const LinearKernels& linear_kernels_for(Isa /*isa*/) {
  static constexpr LinearKernels kKernels = {dot,          add_scaled,  multiply,  add_multiplied,
                                             project,      add_columns, sum,       weighted_sum,
                                             add_weighted, fill,        both_ahead};
  return kKernels;
}
template const LinearKernels& linear_kernels_for(Target);

}  // namespace mixwell::simd
