// What a caller or a file gave under one name, before any declaration says how to read it.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mixwell::io {

struct Array {
  std::string name{};
  std::vector<std::size_t> sizes{};
  std::shared_ptr<const std::vector<double>> values{};  // first index fastest
  // Why the array cannot be used. It is reported only if a model asks for this name.
  std::string fault{};
  std::string origin{};  // a file's name, or a phrase such as "the JSON"
  // For CSV, the row of the file that each first index came from.
  std::shared_ptr<const std::vector<std::size_t>> rows{};
  bool is_header = false;  // headers match loosely
};

// "X[2,1]" for the indices 1 and 0.
std::string element_name(std::string_view name, std::span<const std::size_t> indices);

// "X[2,1] (row 3 of data.csv)" for the value at this offset.
std::string locate(const Array& array, std::size_t offset);

// The arrays with exactly this name or, if there are none, the headers that differ from it only in
// case and padding.
std::vector<const Array*> named(std::span<const Array> arrays, std::string_view name);

// The one array that `name` means. Fails if there is none, or several.
const Array& only_named(std::span<const Array> arrays, std::string_view name);

}  // namespace mixwell::io
