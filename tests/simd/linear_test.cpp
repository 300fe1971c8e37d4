#include "simd/linear.h"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "support/random.h"

namespace mixwell::simd {
namespace {

using Values = std::vector<double>;

// Small integers, so that every order of summation gives the same result.
Values integers(std::size_t count, Random& random) {
  Values values(count);
  for (double& value : values) value = static_cast<double>(random() % 19) - 9;
  return values;
}

TEST(LinearKernels, MatchPlainLoopsAtEveryLength) {
  constexpr std::size_t kColumns = 7;
  const LinearKernels& linear = linear_kernels();
  Random random;
  for (std::size_t n = 0; n <= 41; ++n) {
    const Values a = integers(n, random);
    const Values b = integers(n, random);
    const Values c = integers(n, random);
    const Values matrix = integers(n * kColumns, random);
    const Values weights = integers(kColumns, random);
    Values scaled(n);
    Values multiplied(n);
    Values added(n);
    Values projected(kColumns);
    Values combined = a;
    linear.add_scaled(scaled.data(), a.data(), 3, b.data(), n);
    linear.multiply(multiplied.data(), a.data(), b.data(), n);
    linear.add_multiplied(added.data(), a.data(), 3, b.data(), c.data(), n);
    linear.project(projected.data(), {matrix.data(), kColumns}, a.data(), n);
    linear.add_columns(combined.data(), {matrix.data(), kColumns}, weights.data(), n);

    double along_a = 0;
    double along_c = 0;
    double dot = 0;
    for (std::size_t i = 0; i < n; ++i) {
      EXPECT_EQ(scaled[i], a[i] + 3 * b[i]);
      EXPECT_EQ(multiplied[i], a[i] * b[i]);
      EXPECT_EQ(added[i], a[i] + 3 * b[i] * c[i]);
      for (std::size_t k = 0; k < kColumns; ++k) {
        projected[k] -= matrix[k * n + i] * a[i];
        combined[i] -= matrix[k * n + i] * weights[k];
      }
      dot += a[i] * b[i];
      along_a += (a[i] + b[i]) * a[i];
      along_c += (a[i] + b[i]) * c[i];
    }
    EXPECT_EQ(projected, Values(kColumns));
    EXPECT_EQ(combined, a);
    EXPECT_EQ(linear.dot(a.data(), b.data(), n), dot);
    EXPECT_EQ(linear.both_ahead(a.data(), b.data(), a.data(), c.data(), n),
              along_a > 0 && along_c > 0);
  }
}

TEST(LinearKernels, AWeightOfZeroHidesANan) {
  const LinearKernels& linear = linear_kernels();
  for (std::size_t n = 0; n <= 41; ++n) {
    Values weights(n);
    Values a(n, NAN);
    Values expected(n, 1);
    for (std::size_t i = 0; i < n; i += 3) {
      weights[i] = 2;
      a[i] = 5;
      expected[i] = 11;
    }
    Values added(n);
    linear.fill(added.data(), 1, n);
    linear.add_weighted(added.data(), weights.data(), a.data(), n);
    EXPECT_EQ(added, expected);
    EXPECT_EQ(linear.weighted_sum(weights.data(), a.data(), n), 10 * ((n + 2) / 3));
    EXPECT_EQ(linear.sum(weights.data(), n), 2 * ((n + 2) / 3));
  }
}

}  // namespace
}  // namespace mixwell::simd
