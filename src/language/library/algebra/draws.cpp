#include "language/library/algebra/draws.h"

#include <initializer_list>

#include "distributions/family.h"

namespace mixwell::language {
namespace {

// The first operand stands for the variate.
Real draw(std::string_view family, std::initializer_list<Real> operands) {
  return graph::apply(graph::OpKind::kDraw, distributions::family_named(family), operands);
}

}  // namespace

Real standard_normal_draw() { return draw("normal", {0, 0, 1}); }
Real chi_square_draw(Real degrees) { return draw("chi_square", {0, degrees}); }
Real symmetric_beta_draw(Real shape) { return draw("beta", {0, shape, shape}); }

}  // namespace mixwell::language
