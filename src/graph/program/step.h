// The pieces of a vector program, and the memory that they work in.
#pragma once

#include <cstddef>

#include "graph/program/kernels.h"
#include "mixwell.h"
#include "simd/linear.h"

namespace mixwell::graph {

// Steps run on a chunk of lanes at a time, so that what one hands to the next stays in the L1
// cache. Each starts at a multiple of kTileRows.
struct Chunk {
  std::size_t begin;
  std::size_t size;
};

// One link of the chain rule. A 0 on either side means that nothing passes, as through the side of
// a select that is not taken, even if the other is infinite or NaN.
inline double chained(double adjoint, double partial) {
  return adjoint == 0 || partial == 0 ? 0 : adjoint * partial;
}

// One evaluation. A node's value and its adjoint have the same slot in their arrays.
struct Frame {
  double* values;
  double* adjoints;
  double* spare;  // partials and temporaries
  bool gradient;
  mw_call& call;
  const simd::LinearKernels& linear;
  const StepKernels& kernels;
  double target = 0;
};

// Where an array's lanes are. A local array holds only the current chunk.
struct Slots {
  std::size_t first = 0;
  bool local = false;
  // One step uses all its lanes, once each. That stores the adjoints, so they need no zeroing.
  bool used_once = false;

  std::size_t at(Chunk chunk) const { return local ? first : first + chunk.begin; }
};

class Step {
 public:
  virtual ~Step() = default;

  // Returns false to reject the point.
  virtual bool forward(Frame& frame, Chunk chunk) const = 0;
  // Adds to the adjoints of what forward read.
  virtual void backward(Frame& frame, Chunk chunk) const = 0;
};

}  // namespace mixwell::graph
