#include "io/data.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <limits>

#include "support/error.h"

namespace mixwell {
namespace {

using Sizes = std::span<const std::size_t>;

bool has_no_elements(Sizes sizes) { return std::ranges::count(sizes, 0) > 0; }
bool has_one_element(Sizes sizes) {
  return std::ranges::all_of(sizes, [](std::size_t size) { return size == 1; });
}

bool fits(Sizes given, Sizes declared) {
  if (has_one_element(given) && has_one_element(declared)) return true;
  if (has_no_elements(given) && has_no_elements(declared)) return true;
  return std::ranges::equal(given, declared);
}

// A list of one column is a vector, so a matrix with one column has no other spelling in CSV.
bool fits_as_column(const io::Array& array, Sizes declared) {
  return array.rows && declared.size() == 2 && declared[1] == 1 &&
         fits(array.sizes, declared.first(1));
}

std::string describe(Sizes sizes) {
  if (sizes.empty()) return "a single number";
  if (sizes.size() == 1) return counted(sizes[0], "value");
  std::string text;
  for (const std::size_t size : sizes) text += concat(text.empty() ? "" : " x ", size);
  return text + " values";
}

void require_integers(const io::Array& array) {
  using Limits = std::numeric_limits<std::int32_t>;
  const std::vector<double>& values = *array.values;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value = values[i];
    const bool in_range = value >= Limits::min() && value <= Limits::max();
    if (in_range && value == static_cast<std::int32_t>(value)) continue;
    fail(MW_ERROR_DATA, io::locate(array, i), " is ", value, ", but the model declares an int",
         std::abs(value) > Limits::max() ? ", which has 32 bits. Declare it real." : ".");
  }
}

std::size_t count_elements(std::string_view name, Sizes sizes) {
  if (has_no_elements(sizes)) return 0;
  std::size_t count = 1;
  for (const std::size_t size : sizes) {
    if (size > std::vector<double>().max_size() / count) {
      fail(MW_ERROR_ARGUMENT, "\"", name, "\" cannot hold ", describe(sizes), ".");
    }
    count *= size;
  }
  return count;
}

}  // namespace

void Data::set(std::string_view name, const double* values, Sizes sizes) {
  const std::size_t count = count_elements(name, sizes);
  if (values == nullptr && count > 0) {
    fail(MW_ERROR_ARGUMENT, "The values of \"", name, "\" are NULL.");
  }
  auto copy = std::make_shared<std::vector<double>>(values, values + count);
  std::ranges::replace_if(
      *copy, [](double value) { return std::isnan(value); },
      std::numeric_limits<double>::quiet_NaN());
  arrays_.push_back({.name = std::string(name),
                     .sizes = {sizes.begin(), sizes.end()},
                     .values = std::move(copy),
                     .origin = "the data"});
}

void Data::add(std::vector<io::Array> arrays) {
  arrays_.insert(arrays_.end(), std::move_iterator(arrays.begin()),
                 std::move_iterator(arrays.end()));
}

const io::Array& Data::at(std::string_view name) const {
  const io::Array& array = io::only_named(arrays_, name);
  if (!array.fault.empty()) fail(MW_ERROR_DATA, array.fault);
  return array;
}

Data Data::for_names(std::span<const std::string_view> names) const {
  Data strict = *this;
  for (io::Array& array : strict.arrays_) {
    const auto matches = [&](std::string_view name) {
      return !io::named({&array, 1}, name).empty();
    };
    if (array.is_header && std::count_if(names.begin(), names.end(), matches) > 1)
      array.is_header = false;
  }
  return strict;
}

std::optional<std::vector<std::size_t>> Data::sizes_of(std::string_view name) const {
  if (io::named(arrays_, name).empty()) return std::nullopt;
  return at(name).sizes;
}

std::shared_ptr<const std::vector<double>> Data::bind(std::string_view name, Sizes sizes,
                                                      bool integer) const {
  if (has_no_elements(sizes) && !sizes_of(name)) return std::make_shared<std::vector<double>>();
  const io::Array& array = at(name);
  if (!fits(array.sizes, sizes) && !fits_as_column(array, sizes)) {
    fail(MW_ERROR_DATA, "The model declares \"", name, "\" as ", describe(sizes), ", but ",
         array.origin, " gives ", describe(array.sizes), ".");
  }
  if (integer) require_integers(array);
  return array.values;
}

}  // namespace mixwell
