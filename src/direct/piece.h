// A stretch of a distribution over which its CDF has a simple form.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <variant>

#include "direct/curve.h"

namespace mixwell::direct {

// Chebyshev points, both ends included so that no step can hide between pieces. They coincide in
// an interval that holds few doubles.
inline constexpr std::size_t kNodes = 9;
std::array<double, kNodes> nodes_of(Interval interval);

// The gap between doubles at the larger end, within a factor of 2.
double resolution(Interval interval);

// A polynomial in t, which runs from -1 to 1 over the piece.
struct Polynomial {
  std::array<double, kNodes + 1> coefficients{};  // from the constant up

  double operator()(double t) const;
  Polynomial integral() const;
  // Shifts and scales it to run from 0 to 1, and returns how much it rose before.
  double normalise();
  // A t at which a normalised polynomial has this value.
  double solve(double value) const;
};

struct Interpolation {
  // Through the nodes as they were rounded, so that it holds far from 0 too. It is a straight line
  // if any coincide. `checks` are other points of the curve inside the interval.
  Interpolation(std::span<const Point> nodes, std::span<const Point> checks);

  Polynomial polynomial;
  double error = 0;  // the largest distance from the curve that rounding in x does not explain
};

// The probability within a distance of one end is a power of that distance.
struct PowerLaw {
  bool from_lower;
  double exponent;
};

// All the probability is at the upper end.
struct Atom {};

struct Piece {
  Interval interval;
  std::variant<Polynomial, PowerLaw, Atom> shape = Atom();
  double log_mass = -kInfinity;
  double log_error = kInfinity;  // of the CDF, in the units of the mass
  double split = kNan;           // where to divide it, if that is needed; NaN if it cannot be

  // The point with this share of the piece's mass below it.
  double quantile(double share) const;
};

}  // namespace mixwell::direct
