#include "language/library/library.h"

#include <algorithm>
#include <array>

#include "language/library/families.h"

namespace mixwell::language {
namespace {

using graph::kMathFunctions;

constexpr std::array kTables = {
    operator_functions,       scalar_functions,         shape_functions,
    pattern_functions,        slice_functions,          sorting_functions,
    reduction_functions,      diagonal_functions,       sparse_functions,
    category_functions,       ordinal_functions,        regression_functions,
    derived_family_functions, linear_algebra_functions, covariance_functions,
    multi_normal_functions,   random_matrix_functions};

// A built-in's index is its source and then its row there.
constexpr std::uint32_t kRows = 1 << 16;
constexpr std::uint32_t kMathSource = kTables.size();
constexpr std::uint32_t kFamilySource = kMathSource + 1;

FamilyFunction family_function(std::uint32_t row) {
  return {distributions::families()[row / FamilyFunction::kKinds],
          static_cast<FamilyFunction::Kind>(row % FamilyFunction::kKinds)};
}

std::uint32_t family_rows() { return distributions::families().size() * FamilyFunction::kKinds; }

std::string math_signatures(const graph::MathFunction& function) {
  const std::string_view name = function.name;
  if (name == "abs") return "T(T)";
  if (name == "logical_and" || name == "logical_or") return "int(real, real)";
  if (name == "is_nan" || name == "is_inf" || name == "int_step") return "int(real)";
  std::string text = "elementwise(";
  for (std::size_t k = 0; k < function.arity; ++k) {
    const bool whole =
        function.differentiable != 0 && !distributions::has(function.differentiable, k);
    text += concat(k > 0 ? ", " : "", whole ? "any_int" : "any");
  }
  return text + ")";
}

}  // namespace

std::optional<syntax::Builtin> Library::find(std::string_view name) const {
  for (std::uint32_t source = 0; source < kTables.size(); ++source) {
    const std::span<const Function> table = kTables[source]();
    for (std::uint32_t row = 0; row < table.size(); ++row) {
      if (table[row].name == name)
        return {{source * kRows + row, std::string(table[row].signatures)}};
    }
  }
  for (std::uint32_t row = 0; row < kMathFunctions.size(); ++row) {
    const graph::MathFunction& function = kMathFunctions[row];
    if (function.name == name && !function.internal)
      return {{kMathSource * kRows + row, math_signatures(function)}};
  }
  for (std::uint32_t row = 0; row < family_rows(); ++row) {
    const FamilyFunction function = family_function(row);
    if (name.starts_with(function.family.signature.name) && function.name() == name &&
        function.exists()) {
      return {{kFamilySource * kRows + row, function.signatures()}};
    }
  }
  return std::nullopt;
}

std::vector<std::string> Library::names() const {
  std::vector<std::string> all;
  for (const auto table : kTables) {
    for (const Function& function : table()) all.emplace_back(function.name);
  }
  for (const graph::MathFunction& function : kMathFunctions) {
    if (!function.internal) all.emplace_back(function.name);
  }
  for (std::uint32_t row = 0; row < family_rows(); ++row) {
    if (family_function(row).exists()) all.push_back(family_function(row).name());
  }
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

Value call_builtin(std::uint32_t index, Arguments arguments) {
  const std::uint32_t source = index / kRows;
  const std::uint32_t row = index % kRows;
  if (source == kFamilySource) return family_function(row).run(arguments);
  if (source == kMathSource) {
    arguments.name = kMathFunctions[row].name;
    return map_elements(graph::Math(row), arguments);
  }
  const Function& function = kTables[source]()[row];
  arguments.name = function.name;
  return function.run(arguments);
}

const distributions::Family* family_of_density(std::uint32_t index) {
  if (index / kRows != kFamilySource) return nullptr;
  const FamilyFunction function = family_function(index % kRows);
  return function.kind == FamilyFunction::Kind::kLogDensity ? &function.family : nullptr;
}

}  // namespace mixwell::language
