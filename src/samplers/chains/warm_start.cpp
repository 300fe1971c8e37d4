#include "samplers/chains/warm_start.h"

#include <algorithm>
#include <limits>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "support/error.h"

namespace mixwell {
namespace {

using Names = std::vector<std::string>;
using Sources = std::vector<std::optional<std::size_t>>;

Names coordinate_keys(const ParameterSpace& space) {
  Names keys;
  for (std::size_t i = 0; i < space.dimension(); ++i) keys.push_back(space.coordinate_key(i));
  return keys;
}

// Where each wanted name stands among the saved.
Sources locate(const Names& wanted, const Names& saved) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < saved.size(); ++i) places.emplace(saved[i], i);
  Sources sources(wanted.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (const auto found = places.find(wanted[i]); found != places.end())
      sources[i] = found->second;
  }
  return sources;
}

std::size_t count_found(const Sources& sources) {
  return sources.size() - std::count(sources.begin(), sources.end(), std::nullopt);
}

}  // namespace

Bytes save_warm_start(const ParameterSpace& space, const std::vector<WarmChain>& chains) {
  return seal(Saved::kWarmStart, [&](Writer& writer) {
    writer(space.element_names(), coordinate_keys(space), chains);
  });
}

std::vector<WarmChain> load_warm_start(const ParameterSpace& space, ByteView bytes) {
  Names elements;
  Names keys;
  std::vector<WarmChain> chains;
  unseal(Saved::kWarmStart, bytes, [&](Reader& reader) { reader(elements, keys, chains); });
  require_consistent(!chains.empty());

  const Sources element_sources = locate(space.element_names(), elements);
  const Sources coordinate_sources = locate(coordinate_keys(space), keys);
  if (space.size() > 0 && count_found(element_sources) == 0) {
    fail(MW_ERROR_OPTION, "The warm start has none of this model's elements, such as ",
         space.element_names()[0], ". It was saved for another model.");
  }
  for (WarmChain& chain : chains) {
    Metric& metric = chain.tuning.metric;
    require_consistent(chain.values.size() == elements.size() &&
                       (metric.dimension() == 0 || metric.dimension() == keys.size()));
    Vector values;
    for (const auto& source : element_sources) {
      values.push_back(source ? chain.values[*source] : std::numeric_limits<double>::quiet_NaN());
    }
    chain.values = std::move(values);
    if (metric.dimension() > 0) metric = metric.rearranged(coordinate_sources);
    if (count_found(coordinate_sources) < space.dimension()) chain.tuning = {metric};
  }
  return chains;
}

}  // namespace mixwell
