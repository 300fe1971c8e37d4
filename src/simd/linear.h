// The vector loops of the samplers, on the active instruction set.
#pragma once

#include <cstddef>

namespace mixwell::simd {

// The columns of a matrix: one after another from `first`, or else each `skip` past its own start.
struct Columns {
  const double* first = nullptr;
  std::size_t count = 0;
  const double* const* starts = nullptr;
  std::size_t skip = 0;
};

// Vectors have n elements.
struct LinearKernels {
  double (*dot)(const double* a, const double* b, std::size_t n);
  // out = a + factor * b
  void (*add_scaled)(double* out, const double* a, double factor, const double* b, std::size_t n);
  // out = a .* b
  void (*multiply)(double* out, const double* a, const double* b, std::size_t n);
  // out = a + factor * (b .* c)
  void (*add_multiplied)(double* out, const double* a, double factor, const double* b,
                         const double* c, std::size_t n);
  // out = matrix' * v
  void (*project)(double* out, const Columns& matrix, const double* v, std::size_t n);
  // inout += matrix * weights
  void (*add_columns)(double* inout, const Columns& matrix, const double* weights, std::size_t n);
  double (*sum)(const double* a, std::size_t n);
  // As dot and add_multiplied, but a factor of 0 gives 0 whatever it multiplies.
  double (*weighted_sum)(const double* weights, const double* a, std::size_t n);
  void (*add_weighted)(double* inout, const double* weights, const double* a, std::size_t n);
  // out = value
  void (*fill)(double* out, double value, std::size_t n);
  // Whether (a + b) . first and (a + b) . last are both positive.
  bool (*both_ahead)(const double* a, const double* b, const double* first, const double* last,
                     std::size_t n);
};

template <class Isa>
const LinearKernels& linear_kernels_for(Isa isa);

const LinearKernels& linear_kernels();

}  // namespace mixwell::simd
