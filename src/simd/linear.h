// The vector loops of the samplers, on the active instruction set.
#pragma once

#include <cstddef>

namespace mixwell::simd {

// Vectors have n elements. A matrix has n rows, and its columns follow one another.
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
  void (*project)(double* out, const double* matrix, std::size_t columns, const double* v,
                  std::size_t n);
  // inout += matrix * weights
  void (*add_columns)(double* inout, const double* matrix, std::size_t columns,
                      const double* weights, std::size_t n);
  // Whether (a + b) . first and (a + b) . last are both positive.
  bool (*both_ahead)(const double* a, const double* b, const double* first, const double* last,
                     std::size_t n);
};

template <class Isa>
const LinearKernels& linear_kernels_for(Isa isa);

const LinearKernels& linear_kernels();

}  // namespace mixwell::simd
