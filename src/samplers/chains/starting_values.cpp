#include "samplers/chains/starting_values.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>
#include <unordered_map>

#include "model/model.h"
#include "samplers/chains/warm_start.h"
#include "support/error.h"

namespace mixwell {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

struct Extent {
  std::size_t first = 0;
  std::size_t size = 0;
};
using Extents = std::unordered_map<std::string_view, Extent>;

// The values that each variable's and each element's name stands for.
Extents extents_by_name(const ParameterSpace& space) {
  Extents extents;
  for (std::size_t i = 0; i < space.size(); ++i) {
    const std::string_view element = space.element_names()[i];
    ++extents.try_emplace(variable_of(element), Extent{i}).first->second.size;
    extents.try_emplace(element, Extent{i, 1});
  }
  return extents;
}

Extent find_extent(const Extents& extents, const Init& init) {
  std::string name = init.name;
  std::erase(name, ' ');
  const auto found = extents.find(name);
  if (found == extents.end()) {
    if (init.values.empty()) return {};  // a variable of size 0 has no elements
    std::vector<std::string_view> names;
    for (const auto& entry : extents) names.push_back(entry.first);
    std::sort(names.begin(), names.end());
    fail(MW_ERROR_OPTION, "Starting values are given for \"", init.name,
         "\", which is not a parameter.", suggestion(name, names));
  }
  if (found->second.size != init.values.size()) {
    fail(MW_ERROR_OPTION, name, " has ", counted(found->second.size, "value"), ", but ",
         init.values.size(), " starting values are given.");
  }
  return found->second;
}

void apply_inits(const ParameterSpace& space, const std::vector<Init>& inits,
                 std::vector<StartingValues>& starts) {
  if (inits.empty()) return;
  const Extents extents = extents_by_name(space);
  for (const Init& init : inits) {
    if (const std::uint64_t index = init.chain.value_or(0); index >= starts.size()) {
      fail(MW_ERROR_OPTION, "Starting values are given for the chain with index ", index,
           ", but there are only ", starts.size(), " and indices count from 0.");
    }
    const Extent extent = find_extent(extents, init);
    for (std::size_t k = init.chain.value_or(0); k <= init.chain.value_or(starts.size() - 1); ++k) {
      std::copy(init.values.begin(), init.values.end(), starts[k].declared.begin() + extent.first);
    }
  }
  for (StartingValues& start : starts) {
    try {
      space.unconstrain(start.declared, start.required);
    } catch (const Error& error) {
      fail(MW_ERROR_OPTION, "A starting value cannot be used. ", error.what());
    }
  }
}

}  // namespace

bool StartingValues::any_given() const {
  return std::any_of(required.begin(), required.end(), [](double u) { return !std::isnan(u); });
}

Vector StartingValues::declared_at(const Vector& position, Density& density) const {
  Vector values(declared.size());
  density.constrain(position, Coordinates::kUnconstrained, values);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isnan(declared[i])) values[i] = declared[i];
  }
  return values;
}

std::vector<StartingValues> starting_values(const ParameterSpace& space, const Options& options,
                                            const Settings& settings) {
  const Vector unknown(space.dimension(), kNan);
  std::vector<StartingValues> starts(settings.chains,
                                     {unknown, unknown, Vector(space.size(), kNan), {}});
  apply_inits(space, options.inits(), starts);

  const auto* bytes = options.find<Bytes>("warm_start");
  const std::vector<WarmChain> warm =
      bytes ? load_warm_start(space, *bytes) : std::vector<WarmChain>();
  for (std::size_t k = 0; k < starts.size(); ++k) {
    StartingValues& start = starts[k];
    if (!warm.empty()) {
      // By the chain's number, so that it does not matter which other chains run.
      const WarmChain& saved = warm[(settings.first_chain + k - 1) % warm.size()];
      space.unconstrain_where_valid(saved.values, start.preferred);
      start.tuning = saved.tuning;
      if (!settings.sweeps()) start.tuning.forget_if_partial();
    }
    for (std::size_t i = 0; i < space.dimension(); ++i) {
      if (!std::isnan(start.required[i])) start.preferred[i] = start.required[i];
    }
  }
  return starts;
}

}  // namespace mixwell
