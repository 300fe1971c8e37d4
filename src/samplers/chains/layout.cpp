#include "samplers/chains/layout.h"

#include <numeric>
#include <string>
#include <utility>

namespace mixwell {
namespace {

struct Statistic {
  const char* name;
  double (*read)(const Transition&);
};

template <auto member>
double read(const Transition& transition) {
  return static_cast<double>(transition.*member);
}

std::vector<Statistic> statistics_of(const Settings& settings) {
  if (settings.algorithm == Algorithm::kNoParameters) return {};
  std::vector<Statistic> all = {{"accept_stat__", read<&Transition::accept_stat>}};
  if (is_metropolis(settings.algorithm)) all.push_back({"accepted__", read<&Transition::accepted>});
  if (!settings.uses_gradient()) return all;
  all.push_back({"stepsize__", read<&Transition::step_size>});
  if (settings.uses(Algorithm::kNuts)) all.push_back({"treedepth__", read<&Transition::depth>});
  all.push_back({"n_leapfrog__", read<&Transition::leapfrogs>});
  all.push_back({"divergent__", read<&Transition::divergent>});
  // Other blocks change the energy too, which would make E-BFMI mislead.
  if (!settings.sweeps()) all.push_back({"energy__", read<&Transition::energy>});
  return all;
}

}  // namespace

Layout::Layout(const Model& model, const Settings& settings) {
  const ParameterSpace& space = *model.space;
  std::vector<std::string> names;
  std::vector<ColumnTraits> traits;
  const auto keep = [&](std::size_t place, std::string name, const ColumnTraits& own = {}) {
    kept.push_back(place);
    names.push_back(std::move(name));
    traits.push_back(own);
  };

  keep(0, "lp__", {space.dimension() == 0});
  for (const Statistic& statistic : statistics_of(settings)) {
    statistics.push_back(statistic.read);
    keep(statistics.size(), statistic.name);
  }
  values_at = kept.size();
  derived_at = values_at + space.size();
  proposals_at = derived_at + model.derived.size();
  row_size = proposals_at + (settings.record_proposals ? space.size() : 0);

  std::vector<std::string> elements = space.element_names();
  const std::vector<std::string>& derived = model.derived.element_names();
  elements.insert(elements.end(), derived.begin(), derived.end());
  keeps_derived = model.derive && derived.empty();  // it is there for its effects
  std::vector<std::size_t> chosen(elements.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  if (settings.keep) chosen = match_names(elements, *settings.keep, MW_ERROR_OPTION);
  for (const std::size_t i : chosen) {
    keep(values_at + i, elements[i],
         i < space.size() ? space.traits(i)
                          : ColumnTraits{model.derived.is_constant(i - space.size())});
    keeps_derived = keeps_derived || i >= space.size();
  }
  for (const std::size_t i : chosen) {
    if (settings.record_proposals && i < space.size()) {
      keep(proposals_at + i, elements[i] + ".proposal__");
    }
  }
  columns = std::make_shared<const Columns>(std::move(names), std::move(traits));
}

void Layout::write_statistics(std::span<double> row, double lp,
                              const Transition& transition) const {
  row[0] = lp;
  for (std::size_t i = 0; i < statistics.size(); ++i) row[i + 1] = statistics[i](transition);
}

}  // namespace mixwell
