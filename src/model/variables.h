// A list of declared variables, and what is known of them without any values.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "model/declaration.h"

namespace mixwell {

class Variables {
 public:
  Variables() = default;
  explicit Variables(std::vector<Declaration> declarations);

  const std::vector<Declaration>& declarations() const { return declarations_; }
  std::span<const std::size_t> sizes(std::size_t variable) const { return sizes_[variable]; }
  const std::vector<std::string>& element_names() const { return element_names_; }
  // The number of elements.
  std::size_t size() const { return element_names_.size(); }
  // Whether its type fixes the element, like L[1,1] of a cholesky_factor_corr.
  bool is_constant(std::size_t element) const { return constant_[element]; }
  // The declarations as canonical text.
  std::string signature() const;

 private:
  std::vector<Declaration> declarations_;
  std::vector<std::vector<std::size_t>> sizes_;
  std::vector<std::string> element_names_;
  std::vector<bool> constant_;
};

}  // namespace mixwell
