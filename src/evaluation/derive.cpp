#include "evaluation/derive.h"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "support/error.h"

namespace mixwell {
namespace {

void require_parameters(const ParameterSpace& space, const Columns& columns) {
  constexpr std::size_t kShown = 10;
  std::size_t missing = 0;
  std::string names;
  for (const std::string& name : space.element_names()) {
    if (columns.find(name) || ++missing > kShown) continue;
    names += concat(names.empty() ? "" : ", ", name);
  }
  if (missing == 0) return;
  fail(MW_ERROR_ARGUMENT, "The draws have no column for ", names,
       missing > kShown ? concat(" and ", missing - kShown, " more") : "",
       ". Derived quantities need every parameter of the model.");
}

// The result, with room for the derived values at the end.
Draws with_room_to_derive(const Model& model, const Draws& draws) {
  const ParameterSpace& space = *model.space;
  const Columns& given = *draws.columns;
  Draws result;
  std::vector<std::string> names;
  std::vector<ColumnTraits> traits;
  const auto copy = [&](std::size_t column, const ColumnTraits& own) {
    names.push_back(given.name(column));
    traits.push_back(own);
    const std::span<const double> values = draws.column(column);
    result.values.insert(result.values.end(), values.begin(), values.end());
  };
  for (std::size_t column = 0; column < given.size(); ++column) {
    if (given.is_internal(column)) copy(column, given.traits()[column]);
  }
  for (std::size_t i = 0; i < space.size(); ++i) {
    copy(given.index_of(space.element_names()[i]), space.traits(i));
  }
  for (std::size_t i = 0; i < model.derived.size(); ++i) {
    names.push_back(model.derived.element_names()[i]);
    traits.push_back({model.derived.is_constant(i)});
  }
  result.values.resize(value_count(draws.count, draws.chains, names.size()),
                       std::numeric_limits<double>::quiet_NaN());
  result.columns = std::make_shared<const Columns>(std::move(names), std::move(traits));
  result.count = draws.count;
  result.chains = draws.chains;
  result.chain_numbers = draws.chain_numbers;
  result.notes = draws.notes;
  result.stop_reason = draws.stop_reason;
  result.max_depth = draws.max_depth;
  result.expects_rejections = draws.expects_rejections;
  result.approximations = draws.approximations;
  return result;
}

}  // namespace

Draws derive(const Model& model, const Draws& draws, std::uint64_t seed, Workspace& workspace) {
  if (!model.derive) {
    fail(MW_ERROR_ARGUMENT, "The model has no derived quantities. Give it some with ",
         "mw_model_set_derived or, in model text, a generated quantities block.");
  }
  require_parameters(*model.space, *draws.columns);
  Draws result = with_room_to_derive(model, draws);

  Vector& x = workspace.values;
  Vector derived(model.derived.size());
  const std::size_t rows = draws.count * draws.chains;
  const std::size_t derived_at = result.columns->size() - derived.size();
  const std::size_t x_at = derived_at - x.size();
  for (std::size_t row = 0; row < rows; ++row) {
    const std::uint64_t chain = draws.chain_numbers[row / draws.count];
    const std::size_t draw = row % draws.count;
    for (std::size_t i = 0; i < x.size(); ++i) x[i] = result.values[(x_at + i) * rows + row];
    if (!all_finite(x.data(), x.size())) continue;
    model.space->mend_rounding(x);
    // Callbacks index with integers.
    if (const std::string broken = model.space->broken_rule(x, false); !broken.empty()) {
      fail(MW_ERROR_ARGUMENT, "At draw ", draw + 1, " of chain ", chain, " ", broken, ".");
    }
    workspace.invoker.name_stream({seed, chain, Purpose::kCallback, draw});
    try {
      workspace.invoker.derive(model, x, derived);
    } catch (const Aborted& aborted) {
      fail(MW_ERROR_DENSITY, "At draw ", draw + 1, " of chain ", chain, " ", aborted.message, ".");
    }
    for (std::size_t i = 0; i < derived.size(); ++i) {
      result.values[(derived_at + i) * rows + row] = derived[i];
    }
  }
  return result;
}

}  // namespace mixwell
