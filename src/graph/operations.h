// Arithmetic on Reals. Constants are computed at once, and everything else goes to the current
// Tracer, so the same code evaluates a model and traces it.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "graph/tracer.h"
#include "support/text.h"

namespace mixwell::graph {

// Lets an operator learn the line that it is written on.
struct Placed {
  Placed(Real given, Line where = Line::here()) : real(given), line(where) {}
  Placed(double given, Line where = Line::here()) : real(given), line(where) {}

  Real real;
  Line line;
};

// A function that rejects throws Rejection for constants, and becomes a check for nodes.
Real apply(Math function, std::span<const Real> operands, Line line = Line::here());
inline Real apply(Math function, std::initializer_list<Real> operands, Line line = Line::here()) {
  return apply(function, std::span(operands), line);
}

Real operator+(Placed a, Placed b);
Real operator-(Placed a, Placed b);
Real operator*(Placed a, Placed b);
Real operator/(Placed a, Placed b);
Real operator-(Placed a);

// Truth values are 1 and 0.
Real operator<(Placed a, Placed b);
Real operator<=(Placed a, Placed b);
inline Real operator>(Placed a, Placed b) { return b < a; }
inline Real operator>=(Placed a, Placed b) { return b <= a; }
Real operator!(Placed a);
Real both(Real a, Real b, Line line = Line::here());
Real either(Real a, Real b, Line line = Line::here());

// The side that is not taken passes on no NaN, neither in the value nor in the gradient.
Real select(Real condition, Real if_true, Real if_false, Line line = Line::here());

inline Real exp(Real x, Line line = Line::here()) { return apply("exp", {x}, line); }
inline Real log(Real x, Line line = Line::here()) { return apply("log", {x}, line); }
inline Real sqrt(Real x, Line line = Line::here()) { return apply("sqrt", {x}, line); }
inline Real square(Real x, Line line = Line::here()) { return apply("square", {x}, line); }
Real pow(Real base, Real exponent, Line line = Line::here());

Real dot(const Strided& a, const Strided& b, Line line = Line::here());
Real sum(const Strided& terms, Line line = Line::here());

// The operands are the variate and then the arguments; a draw ignores the variate.
// `kind` is kDensity, kLogCdf, kLogCcdf or kDraw.
Real apply(OpKind kind, const distributions::Family& family, std::span<const Real> operands,
           Line line = Line::here());

// The block's outputs. Where it refuses constants, the Rejection has `refusal` for its message. An
// impure block runs at each evaluation even so.
std::vector<Real> apply(const std::shared_ptr<const Block>& block, std::span<const Real> inputs,
                        std::string_view refusal, bool pure = true);

template <class... Parts>
[[noreturn]] void reject(const Parts&... message) {
  throw Rejection{concat(message...)};
}

// Rejects the points where running code finds `condition` false. If that is already known, returns
// false instead, for the caller to say why:  if (!holds(x > 0)) reject("x is ", x.stored(), ...);
[[nodiscard]] bool holds(Real condition, Line line = Line::here());

}  // namespace mixwell::graph
