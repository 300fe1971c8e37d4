// Expressions on a fixed cast of matrices, run through the C interface.
#pragma once

#include <array>
#include <cmath>
#include <stdexcept>
#include <string>

#include "library/harness.h"

namespace library::matrices {

// Every member of the cast moves with the three reals in t.
inline std::string cast(int order) {
  return "int n = " + std::to_string(order) + R"(;
    matrix[n, n] A = wave(n, n, 1) + t[1] * wave(n, n, 2);
    matrix[n, 3] B = wave(n, 3, 3) + t[2] * wave(n, 3, 4);
    matrix[n, n] D = wave(n, n, 5);
    vector[n] v = B[, 1];
    matrix[n, n] L = A / n;
    for (j in 1:n) { L[j, j] += 1; for (i in 1:j - 1) L[i, j] = 0; }
    matrix[n, n] C = L;
    for (i in 1:n) C[i] /= sqrt(dot_self(L[i]));
    matrix[n, n] S = L * L';
    matrix[n, n] R = C * C';
    real a = 1.3 + t[3];
    real b = 2.1 - t[2];
    array[n] real scales = to_array_1d(3 + v);
    array[3] vector[n] y = {B[, 1], B[, 2], B[, 3]};
    array[3] vector[n] mu = {A[, 1], D[, 1], A[, 2]};
  )";
}

// `weighed` turns a matrix into one number that depends on every element and on its place.
inline constexpr const char* kFunctions = R"(functions {
  matrix wave(int m, int n, real k) {
    matrix[m, n] x;
    for (j in 1:n) for (i in 1:m) x[i, j] = sin(k * i * i + 1.7 * i * j + k * j);
    return x;
  }
  matrix outer(vector x) { return x * x'; }
  real weighed(matrix x) { return sum(x .* wave(rows(x), cols(x), 6)); }
  real weighed(vector x) { return weighed(to_matrix(x)); }
  real weighed(row_vector x) { return weighed(to_matrix(x)); }
  real weighed(real x) { return x; }
})";

using Point = std::array<double, 3>;

class Program {
 public:
  explicit Program(const std::string& blocks) : model_(load(kFunctions + blocks)) {}

  static Program on_parameters(const std::string& statements, int order) {
    return Program("parameters { vector[3] t; } model {" + cast(order) + statements + "}");
  }
  static Program on_constants(const std::string& expression, int order) {
    return Program("transformed data { vector[3] t = [0, 0, 0]';" + cast(order) +
                   "real result = weighed(" + expression +
                   "); } parameters { vector[3] unused; } model { target += result; }");
  }

  const mw_model* model() const { return model_.get(); }
  double at(const Point& point, double* gradient = nullptr) const {
    double lp = 0;
    checked(mw_model_log_density, model(), point.data(), 1, 0, &lp, gradient);
    return lp;
  }

  void expect_gradient_at(const Point& point) const {
    constexpr double kStep = 1e-6;
    Point gradient = {};
    const double scale = 1 + std::abs(at(point, gradient.data()));
    for (std::size_t k = 0; k < point.size(); ++k) {
      Point above = point;
      Point below = point;
      above[k] += kStep;
      below[k] -= kStep;
      const double slope = (at(above) - at(below)) / (2 * kStep);
      EXPECT_NEAR(gradient[k], slope, 1e-6 * (scale + std::abs(slope))) << "partial " << k;
    }
  }

 private:
  Handle<mw_model> model_;
};

// One order is worked in plain arithmetic, and the other by blocks.
inline constexpr std::array kOrders = {4, 19};

struct Known {
  const char* expression;
  std::array<double, kOrders.size()> weighed;
};

inline void expect_known(const Known& known) {
  for (std::size_t k = 0; k < kOrders.size(); ++k) {
    const std::string expression = known.expression;
    SCOPED_TRACE(expression + " at order " + std::to_string(kOrders[k]));
    const double tolerance = 1e-10 * (1 + std::abs(known.weighed[k]));
    EXPECT_NEAR(Program::on_constants(expression, kOrders[k]).at({}), known.weighed[k], tolerance);
    const Program traced =
        Program::on_parameters("target += weighed(" + expression + ");", kOrders[k]);
    EXPECT_NEAR(traced.at({}), known.weighed[k], tolerance);
    traced.expect_gradient_at({0.02, -0.03, 0.05});
  }
}

struct Refused {
  const char* expression;
  const char* message;
};

inline void expect_refused(const Refused& refused, int order = kOrders[0]) {
  EXPECT_THAT([&] { Program::on_constants(refused.expression, order); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(refused.message)));
}

}  // namespace library::matrices
