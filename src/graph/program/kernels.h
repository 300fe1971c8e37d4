// The vector loops that only programs use, on the active instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

namespace mixwell::graph {

// A matrix in the order that a product reads it: these many rows of each column in turn, and then
// the next rows.
constexpr std::size_t kTileRows = 32;

struct Tiles {
  const double* first;
  std::size_t count;  // of columns
};

// Lanes that read consecutive slots, or else all the same one.
struct Piece {
  std::uint32_t slot;
  std::uint32_t size;
  bool consecutive;
};

// x[t] = offsets[t] + slopes[t] * (the x before), over n elements.
struct Scan {
  const double* offsets;
  const double* slopes;
  bool slopes_vary;
  double start;
  std::size_t n;
};

// Vectors have n elements, and pieces have n lanes in all.
struct StepKernels {
  // out = base + the sum of weights[k] * arrays[k].
  void (*combine)(double* out, double base, const double* const* arrays, const double* weights,
                  std::size_t count, std::size_t n);
  // Adds matrix * weights to `out`, or else stores it plus `base`.
  void (*add_tiles)(double* out, bool adds, double base, Tiles matrix, const double* weights,
                    std::size_t n);
  // out = matrix' * v
  void (*project_tiles)(double* out, Tiles matrix, const double* v, std::size_t n);
  // out = factor * a
  void (*scale)(double* out, double factor, const double* a, std::size_t n);
  // out[i] = chained(adjoints[i], partials[i])
  void (*chain)(double* out, const double* adjoints, const double* partials, std::size_t n);
  void (*gather)(double* out, const double* slots, const Piece* pieces, std::size_t n);
  // Adds factor * amounts[i] to the slot of each lane.
  void (*scatter)(double* slots, const Piece* pieces, double factor, const double* amounts,
                  std::size_t n);
  // These run from the first element up, or from the last down, and return how many they have done.
  // They leave the last few, or all if anything is not finite.
  std::size_t (*scan_up)(double* x, const Scan& scan);
  std::size_t (*scan_down)(double* x, const Scan& scan);
};

template <class Isa>
const StepKernels& step_kernels_for(Isa isa);

const StepKernels& step_kernels();

}  // namespace mixwell::graph
