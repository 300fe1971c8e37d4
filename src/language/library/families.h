// The functions that each of the core's families has: normal_lpdf, normal_rng and so on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "distributions/family.h"
#include "language/library/function.h"

namespace mixwell::language {

struct FamilyFunction {
  enum class Kind : std::uint8_t { kLogDensity, kLogCdf, kLogCcdf, kCdf, kDraw };
  static constexpr std::size_t kKinds = 5;

  const distributions::Family& family;
  Kind kind;

  bool exists() const;
  std::string name() const;
  std::string signatures() const;
  Value run(const Arguments& arguments) const;
};

struct ImpossibleObservation {
  std::size_t index;
  std::string reason;
};

// The first constant variate that has no density, whatever the arguments that are not constant.
std::optional<ImpossibleObservation> find_impossible(const distributions::Family& family,
                                                     const Arguments& arguments);

// The number of terms in a vectorised call: the size that its containers share, or else 1.
std::size_t term_count(std::span<const Value> values, std::string_view name);

// The sum of a family's log density over a vectorised call. `values` start with the variate.
Real log_density(const distributions::Family& family, std::span<const Value> values);

}  // namespace mixwell::language
