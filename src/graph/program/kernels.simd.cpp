#include "graph/program/kernels.h"

#include <bit>

#include "distributions/parts.h"
#include "simd/matrix_loops.h"
#include "simd/window.h"

namespace mixwell::graph {
namespace {

using simd::Batch;
using simd::kLanes;
using simd::load;
using simd::store_each;

struct Arrays {
  const double* const* starts;
  std::size_t count;

  const double* start(std::size_t k) const { return starts[k]; }
  static std::size_t offset(std::size_t i) { return i; }
};

struct Tiled : Tiles {
  const double* start(std::size_t k) const { return first + k * kTileRows; }
  std::size_t offset(std::size_t i) const { return (i - i % kTileRows) * count + i % kTileRows; }
};

void combine(double* out, double base, const double* const* arrays, const double* weights,
             std::size_t count, std::size_t n) {
  simd::combine(out, false, base, Arrays{arrays, count}, weights, n);
}

void add_tiles(double* out, bool adds, double base, Tiles matrix, const double* weights,
               std::size_t n) {
  simd::combine(out, adds, base, Tiled{matrix}, weights, n);
}

void project_tiles(double* out, Tiles matrix, const double* v, std::size_t n) {
  simd::project_onto(out, Tiled{matrix}, v, n);
}

[[gnu::flatten]] void scale(double* out, double factor, const double* a, std::size_t n) {
  store_each(out, n, [=]<class T>(T, std::size_t i) { return T(factor) * load<T>(a + i); });
}

[[gnu::flatten]] void chain(double* out, const double* adjoints, const double* partials,
                            std::size_t n) {
  store_each(out, n, [=]<class T>(T, std::size_t i) {
    return simd::weighted(load<T>(adjoints + i), load<T>(partials + i));
  });
}

// The last batch overlaps the one before it, so there is no tail.
template <class Element>
void store_overlapping(double* out, std::size_t n, Element element) {
  if (n < kLanes) return store_each(out, n, element);
  for (std::size_t i = 0; i + kLanes < n; i += kLanes) element(Batch(), i).store_unaligned(out + i);
  element(Batch(), n - kLanes).store_unaligned(out + n - kLanes);
}

[[gnu::flatten]] void gather(double* out, const double* slots, const Piece* pieces, std::size_t n) {
  for (const double* end = out + n; out != end; out += pieces++->size) {
    const double* from = slots + pieces->slot;
    if (pieces->consecutive) {
      store_overlapping(out, pieces->size,
                        [=]<class T>(T, std::size_t i) { return load<T>(from + i); });
    } else {
      store_overlapping(out, pieces->size, [x = *from]<class T>(T, std::size_t) { return T(x); });
    }
  }
}

[[gnu::flatten]] void scatter(double* slots, const Piece* pieces, double factor,
                              const double* amounts, std::size_t n) {
  for (const double* end = amounts + n; amounts != end; amounts += pieces++->size) {
    double* to = slots + pieces->slot;
    if (pieces->consecutive) {
      simd::store_scaled_sum(to, to, factor, amounts, pieces->size);
    } else {
      *to += factor * simd::sum_of(amounts, pieces->size);
    }
  }
}

// For each lane, the element kLag steps before it. `last` is the batch that came before `now`.
template <bool kUp, std::size_t kLag>
Batch lagged(Batch now, Batch last) {
  return kUp ? simd::window<kLanes - kLag>(last, now) : simd::window<kLag>(now, last);
}

// Each level composes every step with the one before it, which doubles how far back a step reaches.
// Once that is a whole batch, the lanes no longer wait for one another.
template <bool kUp, bool kSlopesVary>
[[gnu::flatten]] std::size_t scan_batches(double* x, Scan scan) {
  constexpr std::size_t kLevels = std::countr_zero(kLanes);
  Batch result = lagged<!kUp, 1>(Batch(0.0), Batch(scan.start));
  Batch last_offsets[kLevels];
  Batch last_slopes[kLevels];
  distributions::for_each_index<kLevels>([&](auto level) {
    last_offsets[level] = result;
    last_slopes[level] = Batch(0.0);
  });
  const Batch shared_slope(*scan.slopes);
  std::size_t done = 0;
  for (; done + kLanes <= scan.n; done += kLanes) {
    const std::size_t i = kUp ? done : scan.n - kLanes - done;
    Batch offset = load<Batch>(scan.offsets + i);
    Batch slope = kSlopesVary ? load<Batch>(scan.slopes + i) : shared_slope;
    distributions::for_each_index<kLevels>([&](auto level) {
      constexpr std::size_t kLag = std::size_t{1} << level;
      Batch earlier_offset = lagged<kUp, kLag>(offset, last_offsets[level]);
      Batch earlier_slope = kSlopesVary ? lagged<kUp, kLag>(slope, last_slopes[level]) : slope;
      last_offsets[level] = offset;
      last_slopes[level] = slope;
      offset = simd::plus_product(offset, slope, earlier_offset);
      slope *= earlier_slope;
    });
    result = simd::plus_product(offset, slope, result);
    result.store_unaligned(x + i);
  }
  // Whatever is not finite stays so to the end of its lane.
  return xsimd::all(abs(result) < Batch(simd::kInfinity)) ? done : 0;
}

template <bool kUp>
std::size_t scan_along(double* x, const Scan& scan) {
  if (scan.n < kLanes) return 0;
  return scan.slopes_vary ? scan_batches<kUp, true>(x, scan) : scan_batches<kUp, false>(x, scan);
}

}  // namespace

template <class Isa>
const StepKernels& step_kernels_for(Isa /*isa*/) {
  static constexpr StepKernels kKernels = {
      combine, add_tiles,        project_tiles,    scale, chain, gather,
      scatter, scan_along<true>, scan_along<false>};
  return kKernels;
}
template const StepKernels& step_kernels_for(simd::Target);

}  // namespace mixwell::graph
