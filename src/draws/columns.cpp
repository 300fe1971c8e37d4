#include "draws/columns.h"

#include <unordered_set>
#include <utility>

#include "support/error.h"

namespace mixwell {
namespace {

std::string_view variable_of(std::string_view element) {
  return element.substr(0, element.find('['));
}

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

}  // namespace

Columns::Columns(std::vector<std::string> names, std::vector<std::uint8_t> constant,
                 std::vector<std::uint8_t> parameter)
    : names_(std::move(names)), constant_(std::move(constant)), parameter_(std::move(parameter)) {
  constant_.resize(size());
  parameter_.resize(size());
  index_.reserve(size());
  for (std::size_t column = 0; column < size(); ++column) {
    if (!index_.emplace(names_[column], column).second) {
      fail(MW_ERROR_ARGUMENT, "Two columns are named \"", names_[column], "\". Rename one.");
    }
  }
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

}  // namespace mixwell
