// The approximations, for tests. The seed is 1 unless the settings give another.
#pragma once

#include "api/harness.h"

namespace harness {

using Progress = std::function<mw_status(int32_t phase, uint64_t done, uint64_t total)>;

struct Approximation {
  const char* name;
  decltype(&mw_model_laplace) function;

  Draws operator()(const Model& model, const Settings& settings = {}, size_t count = 1000,
                   Progress progress = nullptr) const {
    const auto given = options(Settings{{"seed", 1}} + settings);
    const mw_progress_fn report = [](void* user, int32_t phase, uint64_t done, uint64_t total) {
      return (*static_cast<Progress*>(user))(phase, done, total);
    };
    mw_draws* draws = function(model.get(), count, given.get(), progress ? report : nullptr,
                               &progress, Checked());
    return {draws, mw_draws_free};
  }
  friend void PrintTo(const Approximation& method, std::ostream* out) { *out << method.name; }
};

inline constexpr Approximation optimize{
    "optimize", [](const mw_model* model, size_t /*count*/, const mw_options* given,
                   mw_progress_fn progress, void* user, mw_error** err) {
      return mw_model_optimize(model, given, progress, user, err);
    }};
inline constexpr Approximation laplace{"laplace", mw_model_laplace};
inline constexpr Approximation pathfinder{"pathfinder", mw_model_pathfinder};

inline double figure(const Draws& draws, const char* name) {
  return mw_draws_diagnostic(draws.get(), MW_ALL_CHAINS, name, Checked());
}

inline double first(const Draws& draws, const char* name) { return values(draws, name).at(0); }

// Unit normals at -4 and 4, the second with this share of the mass.
inline LogDensity two_modes(double share) {
  return [=](const double* x, double* gradient) {
    const double left = (1 - share) * std::exp(-std::pow(x[0] + 4, 2) / 2);
    const double right = share * std::exp(-std::pow(x[0] - 4, 2) / 2);
    gradient[0] = 4 * (right - left) / (left + right) - x[0];
    return std::log(left + right);
  };
}

inline Model centred_schools() {
  return Model(mw_model_from_text(R"(
    transformed data {
      vector[8] y = [28, 8, -3, 7, -1, 1, 18, 12]';
      vector[8] s = [15, 10, 16, 11, 9, 11, 10, 18]';
    }
    parameters { real mu; real<lower=0> tau; vector[8] theta; }
    model { mu ~ normal(0, 5); tau ~ cauchy(0, 5); theta ~ normal(mu, tau); y ~ normal(theta, s); })",
                                  nullptr, Checked()));
}

}  // namespace harness
