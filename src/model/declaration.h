// Declared variables, in Stan's notation with literal numbers.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/transforms/elementwise.h"
#include "model/type.h"
#include "model/varying_range.h"

namespace mixwell {

// The most values that one string may declare.
inline constexpr std::size_t kMostValues = 100'000'000;
// Each element's name repeats the variable's and has every index, so these keep memory linear.
inline constexpr std::size_t kLongestName = 255;
inline constexpr std::size_t kMostArraySizes = 32;

// What may stand between angle brackets.
struct RangeField {
  std::string_view name;
  double Range::*member;
  bool is_bound;
};
inline constexpr auto kRangeFields = std::to_array<RangeField>({
    {"lower", &Range::lower, true},
    {"upper", &Range::upper, true},
    {"offset", &Range::offset, false},
    {"multiplier", &Range::multiplier, false},
});

struct Declaration {
  std::string name;
  const Type* type = nullptr;
  Range range;
  std::vector<std::size_t> array_sizes;
  Shape shape;  // of one item of the array; any vector is one column
  std::shared_ptr<const VaryingRange> varying = nullptr;  // takes the place of `range`

  // The sizes of all indices: the array's, then the vector's or matrix's.
  std::vector<std::size_t> sizes() const;
  // The number of items in the array (1 without one), and of values.
  std::size_t items() const;
  std::size_t size() const { return items() * shape.size(); }
  // The transform of one item. Null for an elementwise type, or if there are no values.
  std::unique_ptr<Transform> structure() const;
};

enum class Declares { kParameters, kDerived };  // an `int` parameter needs both bounds

// Fails with MW_ERROR_DECLARATION.
std::vector<Declaration> parse_declarations(std::string_view text, Declares what);

// "mu", "beta[1]", "L[2,1]", with the first index fastest.
std::vector<std::string> element_names(const std::vector<Declaration>& declarations);

// The name of the element at `position` among those of these sizes, first index fastest.
std::string indexed_name(std::string_view name, std::span<const std::size_t> sizes,
                         std::size_t position);

// Canonical text: "<lower=0>" or nothing; "vector<lower=0>[3]"; "array[2] vector<lower=0>[3] tau".
std::string range_text(const Range& range);
std::string item_type_text(const Declaration& declaration);
std::string declaration_text(const Declaration& declaration);

}  // namespace mixwell
