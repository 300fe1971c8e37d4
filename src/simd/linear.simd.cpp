#include "simd/linear.h"

#include "simd/matrix_loops.h"

namespace mixwell::simd {
namespace {

struct Separate {
  const double* const* starts;
  std::size_t count;
  std::size_t skip;

  const double* start(std::size_t k) const { return starts[k]; }
  std::size_t offset(std::size_t i) const { return skip + i; }
};

// Calls visit(k, some columns from k on). Few enough are read side by side for the processor to
// fetch ahead in each.
template <class Visit>
void for_each_group(const Columns& matrix, std::size_t n, Visit visit) {
  constexpr std::size_t kMostColumns = 64;
  const std::size_t most = n > 64 ? 8 : kMostColumns;
  const double* starts[kMostColumns];
  for (std::size_t k = 0; k < matrix.count; k += most) {
    const std::size_t count = matrix.count - k < most ? matrix.count - k : most;
    const bool listed = matrix.starts != nullptr;
    for (std::size_t j = 0; !listed && j < count; ++j) starts[j] = matrix.first + (k + j) * n;
    visit(k, Separate{listed ? matrix.starts + k : starts, count, listed ? matrix.skip : 0});
  }
}

[[gnu::flatten]] double dot(const double* a, const double* b, std::size_t n) {
  double sum = 0;
  project_columns<1>(&sum, Separate{&a, 1, 0}, 0, b, n);
  return sum;
}

[[gnu::flatten]] void add_scaled(double* out, const double* a, double factor, const double* b,
                                 std::size_t n) {
  store_scaled_sum(out, a, factor, b, n);
}

[[gnu::flatten]] void multiply(double* out, const double* a, const double* b, std::size_t n) {
  store_each(out, n, [=]<class T>(T, std::size_t i) { return load<T>(a + i) * load<T>(b + i); });
}

[[gnu::flatten]] void add_multiplied(double* out, const double* a, double factor, const double* b,
                                     const double* c, std::size_t n) {
  store_each(out, n, [=]<class T>(T, std::size_t i) {
    return plus_product(load<T>(a + i), T(factor) * load<T>(b + i), load<T>(c + i));
  });
}

[[gnu::flatten]] void project(double* out, const Columns& matrix, const double* v, std::size_t n) {
  for_each_group(matrix, n,
                 [=](std::size_t k, Separate group) { project_onto(out + k, group, v, n); });
}

[[gnu::flatten]] void add_columns(double* inout, const Columns& matrix, const double* weights,
                                  std::size_t n) {
  for_each_group(matrix, n, [=](std::size_t k, Separate group) {
    combine(inout, true, 0, group, weights + k, n);
  });
}

[[gnu::flatten]] double sum(const double* a, std::size_t n) { return sum_of(a, n); }

[[gnu::flatten]] double weighted_sum(const double* weights, const double* a, std::size_t n) {
  double total = 0;
  reduce<1>(&total, n, [=]<class T>(T* sums, std::size_t i) {
    sums[0] += weighted(load<T>(weights + i), load<T>(a + i));
  });
  return total;
}

[[gnu::flatten]] void add_weighted(double* inout, const double* weights, const double* a,
                                   std::size_t n) {
  store_each(inout, n, [=]<class T>(T, std::size_t i) {
    return load<T>(inout + i) + weighted(load<T>(weights + i), load<T>(a + i));
  });
}

[[gnu::flatten]] void fill(double* out, double value, std::size_t n) {
  store_each(out, n, [=]<class T>(T, std::size_t) { return T(value); });
}

[[gnu::flatten]] bool both_ahead(const double* a, const double* b, const double* first,
                                 const double* last, std::size_t n) {
  double ahead[2];
  reduce<2>(ahead, n, [=]<class T>(T* sums, std::size_t i) {
    const T sum = load<T>(a + i) + load<T>(b + i);
    sums[0] = plus_product(sums[0], sum, load<T>(first + i));
    sums[1] = plus_product(sums[1], sum, load<T>(last + i));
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
