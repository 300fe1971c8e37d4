// Named arrays for model text. A declaration decides how each is read, so a fault in one is an
// error only when its name is asked for.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/array.h"

namespace mixwell {

class Data {
 public:
  // Copies the values, which have the first index fastest.
  void set(std::string_view name, const double* values, std::span<const std::size_t> sizes);
  void add(std::vector<io::Array> arrays);

  // The same arrays for a model that declares these names. Where two of them differ only in case,
  // such as N and n, a header has to match exactly.
  Data for_names(std::span<const std::string_view> names) const;

  // The sizes of what was given under this name, or nothing. A CSV header matches exactly, or else
  // ignoring case and padding. Fails if the name is ambiguous or its array has a fault.
  std::optional<std::vector<std::size_t>> sizes_of(std::string_view name) const;

  // The values for a declaration with these sizes, first index fastest and not copied. Every NaN is
  // the plain quiet NaN. Fails with MW_ERROR_DATA.
  std::shared_ptr<const std::vector<double>> bind(std::string_view name,
                                                  std::span<const std::size_t> sizes,
                                                  bool integer) const;

  // Fails if the name is missing or ambiguous, or its array has a fault.
  const io::Array& at(std::string_view name) const;
  std::span<const io::Array> arrays() const { return arrays_; }

 private:
  std::vector<io::Array> arrays_;
};

}  // namespace mixwell
