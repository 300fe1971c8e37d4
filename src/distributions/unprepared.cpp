#include "distributions/unprepared.h"

#include <cmath>

#include "distributions/evaluator.h"
#include "distributions/messages.h"
#include "support/error.h"

namespace mixwell::distributions {

double log_density(const Family& family, const Arguments& operands, std::size_t n) {
  return settled_sum(n, operands, family.operand_count, [&] {
    Call call = {.n = n};
    for (std::size_t k = 0; k < family.operand_count; ++k) operands.bind(k, call, k);
    return Evaluator(family)(call);
  });
}

double draw(const Family& family, Random& random, const Call& call, std::size_t i) {
  Operands<double> x = {};
  for (std::size_t k = 1; k < family.operand_count; ++k) {
    x[k] = call.value(k, i);
    if (!family.domain(k).contains(x[k])) {
      fail(MW_ERROR_ARGUMENT,
           outside_domain(family, call, k, family.signature.operands[k].name, i));
    }
  }
  const double result = family.draw(random, x);
  if (std::isnan(result)) {
    fail(MW_ERROR_ARGUMENT, "Draw ", i + 1, " from ", family.signature.name,
         " has no distribution: its lower bound must be below its upper bound.");
  }
  return result;
}

void draw(const Family& family, Random& random, const Arguments& arguments, double* out,
          std::size_t n) {
  Call call;
  for (std::size_t k = 1; k < family.operand_count; ++k) arguments.bind(k - 1, call, k);
  for (std::size_t i = 0; i < n; ++i) out[i] = draw(family, random, call, i);
}

}  // namespace mixwell::distributions
