// The names of a run's columns, and looking them up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace mixwell {

// "beta" for "beta[2]"
inline std::string_view variable_of(std::string_view element) {
  return element.substr(0, element.find('['));
}

// Columns that make up a whole array, first index fastest; or else a single column.
struct ColumnRun {
  std::string name;
  std::size_t first = 0;
  std::size_t count = 1;
  std::vector<std::size_t> sizes;
};

// What the checks need to know of a column, beyond its values.
struct ColumnTraits {
  // The sampler has to move a real parameter. An integer or a derived value may rightly stand
  // still.
  enum class Role : std::uint8_t { kOther, kReal, kInteger };

  bool is_bounded() const { return lower < upper; }
  bool operator==(const ColumnTraits&) const = default;
  template <class Archive>
  void serialize(Archive& archive) {
    archive(constant, role, lower, upper);
  }

  bool constant = false;  // by its structure, as L[1,1] is; it never raises a warning
  Role role = Role::kOther;
  // Of a parameter with two fixed bounds.
  double lower = 0;
  double upper = 0;
};

// Immutable, and shared by all portions of a run so that a short pull copies no names.
class Columns {
 public:
  // Columns past the end of `traits` have none. Duplicate names are an error.
  explicit Columns(std::vector<std::string> names, std::vector<ColumnTraits> traits = {});
  // The index points into the names.
  Columns(const Columns&) = delete;
  Columns& operator=(const Columns&) = delete;

  std::size_t size() const { return names_.size(); }
  const std::string& name(std::size_t column) const { return names_[column]; }
  const std::vector<std::string>& names() const { return names_; }

  const std::vector<ColumnTraits>& traits() const { return traits_; }
  bool is_constant(std::size_t column) const { return traits_[column].constant; }
  bool is_parameter(std::size_t column) const {
    return traits_[column].role != ColumnTraits::Role::kOther;
  }
  bool is_real_parameter(std::size_t column) const {
    return traits_[column].role == ColumnTraits::Role::kReal;
  }
  bool is_integer_parameter(std::size_t column) const {
    return traits_[column].role == ColumnTraits::Role::kInteger;
  }
  // The sampler's own columns, such as lp__.
  bool is_internal(std::size_t column) const { return names_[column].ends_with("__"); }
  // All but those, of which only lp__ says something about the posterior.
  std::vector<std::size_t> reported() const;

  std::optional<std::size_t> find(std::string_view name) const;
  // Like find, but an unknown name is an error that suggests the nearest.
  std::size_t index_of(std::string_view name) const;

  const std::vector<ColumnRun>& variables() const { return variables_; }
  // A variable or a single column. An unknown name is an error.
  ColumnRun run_of(std::string_view name) const;
  // Null unless an array has this name.
  const ColumnRun* find_array(std::string_view name) const;

 private:
  std::vector<std::string> names_;
  std::vector<ColumnTraits> traits_;
  std::unordered_map<std::string_view, std::size_t> index_;
  std::vector<ColumnRun> variables_;
  std::unordered_map<std::string_view, const ColumnRun*> arrays_;
};

// The indices, in ascending order, of the names matched by a list of variables or elements such as
// "mu, beta L[2, 1]". An entry that matches nothing fails with `error_code`.
std::vector<std::size_t> match_names(std::span<const std::string> names, std::string_view list,
                                     std::int32_t error_code);
// The same in the list's order.
std::vector<std::size_t> match_names_in_order(std::span<const std::string> names,
                                              std::string_view list, std::int32_t error_code);

}  // namespace mixwell
