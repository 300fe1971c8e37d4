#include "draws/columns.h"

#include <algorithm>
#include <charconv>
#include <unordered_set>
#include <utility>

#include "support/error.h"

namespace mixwell {
namespace {

// Splits at commas and spaces outside brackets, and drops the spaces inside them.
std::vector<std::string> split_list(std::string_view list) {
  std::vector<std::string> entries(1);
  bool in_brackets = false;
  for (const char letter : list) {
    if (letter == '[' || letter == ']') in_brackets = letter == '[';
    const bool space = std::string_view(" \t\r\n").find(letter) != std::string_view::npos;
    if (!in_brackets && (space || letter == ',')) {
      entries.emplace_back();
    } else if (!space) {
      entries.back() += letter;
    }
  }
  std::erase(entries, "");
  return entries;
}

[[noreturn]] void fail_unmatched(std::span<const std::string> names, std::string_view entry,
                                 std::int32_t error_code) {
  const bool is_element = variable_of(entry) != entry;
  std::vector<std::string_view> candidates;
  for (const std::string_view name : names) {
    candidates.push_back(is_element ? name : variable_of(name));
  }
  fail(error_code, "There is no ", is_element ? "element" : "variable", " named \"", entry, "\".",
       suggestion(entry, candidates));
}

// 2 and 1 for "L[2,1]"; none if the name has any other form.
std::vector<std::size_t> indices_of(std::string_view name) {
  std::vector<std::size_t> indices;
  if (!name.ends_with(']') || variable_of(name) == name) return {};
  const char* const end = &name.back();
  for (const char* at = name.data() + variable_of(name).size(); at != end;) {
    const auto [next, error] = std::from_chars(at + 1, end, indices.emplace_back());
    if (error != std::errc() || (next != end && *next != ',')) return {};
    at = next;
  }
  return indices;
}

// The sizes of the array whose elements are exactly these, in order; else none.
std::vector<std::size_t> sizes_of(std::span<const std::string> elements) {
  std::vector<std::size_t> sizes = indices_of(elements.back());
  std::vector<std::size_t> expected(sizes.size(), 1);
  for (const std::string& element : elements) {
    if (variable_of(element) != variable_of(elements[0]) || indices_of(element) != expected)
      return {};
    for (std::size_t i = 0; i < sizes.size() && ++expected[i] > sizes[i]; ++i) expected[i] = 1;
  }
  return sizes;
}

std::vector<ColumnRun> group_variables(std::span<const std::string> names) {
  std::unordered_map<std::string_view, std::size_t> counts;
  for (const std::string_view name : names)
    ++counts[name.ends_with(']') ? variable_of(name) : name];
  std::vector<ColumnRun> runs;
  for (std::size_t first = 0; first < names.size(); first += runs.back().count) {
    const std::string_view variable = variable_of(names[first]);
    // Each variable is tried once, at its first element.
    const std::size_t count = names[first].ends_with(']') ? std::exchange(counts[variable], 0) : 0;
    std::vector<std::size_t> sizes;
    if (count > 0 && count <= names.size() - first) sizes = sizes_of(names.subspan(first, count));
    runs.push_back(sizes.empty() ? ColumnRun{names[first], first, 1, {}}
                                 : ColumnRun{std::string(variable), first, count, sizes});
  }
  return runs;
}

}  // namespace

Columns::Columns(std::vector<std::string> names, std::vector<ColumnTraits> traits)
    : names_(std::move(names)), traits_(std::move(traits)) {
  traits_.resize(size());
  index_.reserve(size());
  for (std::size_t column = 0; column < size(); ++column) {
    if (!index_.emplace(names_[column], column).second) {
      fail(MW_ERROR_ARGUMENT, "Two columns are named \"", names_[column], "\". Rename one.");
    }
  }
  variables_ = group_variables(names_);
  for (const ColumnRun& run : variables_) {
    if (!run.sizes.empty()) arrays_.emplace(run.name, &run);
  }
}

std::vector<std::size_t> Columns::reported() const {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < size(); ++column) {
    if (!is_internal(column) || name(column) == "lp__") columns.push_back(column);
  }
  return columns;
}

const ColumnRun* Columns::find_array(std::string_view name) const {
  const auto found = arrays_.find(name);
  return found == arrays_.end() ? nullptr : found->second;
}

ColumnRun Columns::run_of(std::string_view name) const {
  const ColumnRun* array = find_array(name);
  return array ? *array : ColumnRun{std::string(name), index_of(name), 1, {}};
}

std::optional<std::size_t> Columns::find(std::string_view name) const {
  const auto found = index_.find(name);
  if (found == index_.end()) return std::nullopt;
  return found->second;
}

std::size_t Columns::index_of(std::string_view name) const {
  if (const auto column = find(name)) return *column;
  const std::vector<std::string_view> candidates(names_.begin(), names_.end());
  for (const std::string_view candidate : candidates) {
    if (variable_of(candidate) == name) {
      fail(MW_ERROR_ARGUMENT, "\"", name, "\" has a column for each element. Name one, such as \"",
           candidate, "\".");
    }
  }
  fail(MW_ERROR_ARGUMENT, "There is no column named \"", name, "\".", suggestion(name, candidates));
}

std::vector<std::size_t> match_names(std::span<const std::string> names, std::string_view list,
                                     std::int32_t error_code) {
  const std::vector<std::string> entries = split_list(list);
  const std::unordered_set<std::string_view> wanted(entries.begin(), entries.end());
  std::unordered_set<std::string_view> seen;
  const auto is_wanted = [&](std::string_view key) {
    if (!wanted.contains(key)) return false;
    seen.insert(key);
    return true;
  };

  std::vector<std::size_t> matches;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const bool as_element = is_wanted(names[i]);
    const bool as_variable = is_wanted(variable_of(names[i]));
    if (as_element || as_variable) matches.push_back(i);
  }
  for (const std::string& entry : entries) {
    if (!seen.contains(entry)) fail_unmatched(names, entry, error_code);
  }
  return matches;
}

std::vector<std::size_t> match_names_in_order(std::span<const std::string> names,
                                              std::string_view list, std::int32_t error_code) {
  const std::vector<std::string> entries = split_list(list);
  std::unordered_map<std::string_view, std::size_t> places;
  for (std::size_t k = 0; k < entries.size(); ++k) places.emplace(entries[k], k);
  const auto place_of = [&](std::string_view key) {
    const auto found = places.find(key);
    return found == places.end() ? entries.size() : found->second;
  };
  std::vector<std::size_t> matches = match_names(names, list, error_code);
  std::ranges::stable_sort(matches, {}, [&](std::size_t i) {
    return std::min(place_of(names[i]), place_of(variable_of(names[i])));
  });
  return matches;
}

}  // namespace mixwell
