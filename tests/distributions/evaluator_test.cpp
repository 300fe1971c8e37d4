// The forms of a call that the C interface does not reach.
#include "distributions/evaluator.h"

#include <algorithm>

#include "client.h"

namespace client {
namespace {

using mixwell::distributions::Call;
using mixwell::distributions::Evaluator;
using mixwell::distributions::family_named;

Call call_over(const Arrays& arrays) {
  Call call = {.n = arrays.sizes[0], .varying = 1};
  std::ranges::copy(arrays.values, call.values.begin());
  std::ranges::copy(arrays.partials, call.partials.begin());
  return call;
}

// The second takes the slow path.
constexpr double kLastObservations[] = {5, 1e200};

TEST(Evaluator, StoresPointwisePartialsOfScalarsToo) {
  for (const double last : kLastObservations) {
    Values y = draw("gamma", {{2}, {1}}, 37);
    y.back() = last;
    const Columns operands = {y, Values(y.size(), 2.5), Values(y.size(), 0.5)};
    const Arrays arrays(operands);
    Values each(y.size());
    Call call = call_over(arrays);
    call.pointwise = each.data();
    const double sum = Evaluator(family_named("gamma"))(call);
    EXPECT_TRUE(close({sum, arrays.outputs}, log_density("gamma", operands)));
    EXPECT_TRUE(close(each, pointwise(prepare("gamma", y), {{2.5}, {0.5}})));
  }
}

TEST(Evaluator, WeighsElementsAndDropsThoseOfWeightZero) {
  for (const double last : kLastObservations) {
    const Columns operands = {{3, 0.5, last}, {1}, {2}};
    const Values weights = {2, 0, 1};
    const Arrays arrays(operands);
    Call call = call_over(arrays);
    call.weights = weights.data();
    const double sum = Evaluator(family_named("pareto"))(call);
    Result expected = log_density("pareto", {{3, 3, last}, {1}, {2}});
    expected.partials[0] = {2 * expected.partials[0][0], 0, expected.partials[0][2]};
    EXPECT_TRUE(close({sum, arrays.outputs}, expected));
  }
}

TEST(Evaluator, TellsAnInvalidArgumentFromZeroDensity) {
  const auto sum = [](const Columns& operands) {
    return Evaluator(family_named("exponential"))(call_over(Arrays(operands)));
  };
  EXPECT_EQ(sum({{1, -1}, {2}}), -kInfinity);
  EXPECT_TRUE(std::isnan(sum({{1, 1}, {-2}})));
}

}  // namespace
}  // namespace client
