// Leave-one-out cross-validation by importance sampling, after Vehtari, Gelman and Gabry (2017).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "draws/draws.h"

namespace mixwell {

class Loo {
 public:
  // `variable` holds the log-likelihood of each observation.
  Loo(const Draws& draws, std::string_view variable);

  std::size_t size() const { return elements_.size(); }
  // Both take R's names, such as "elpd_loo". Any other is an error.
  double estimate(std::string_view name) const;
  std::span<const double> pointwise(std::string_view name) const;
  // Empty if every observation can be trusted.
  const std::string& warning() const { return warning_; }

  // Stores how far each model lies from the best, and the standard error of that.
  static void compare(std::span<const Loo* const> models, std::span<double> differences,
                      std::span<double> errors);

 private:
  enum Figure : std::uint8_t { kElpd, kParameters, kLooic, kMcse, kParetoK, kEffective, kFigures };

  void leave_out(std::span<const double> log_likelihood, std::size_t chains,
                 std::span<const double> scores);
  std::string check(std::size_t draws) const;
  void require_same_observations(const Loo& first, std::size_t number) const;

  std::vector<std::string> elements_;
  std::array<std::vector<double>, kFigures> figures_;
  std::string warning_;
};

}  // namespace mixwell
