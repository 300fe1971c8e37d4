// What a Stan expression comes to: a scalar or an array of Reals, with the first index fastest.
// Ints are whole Reals. Types are static, so a value has only sizes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "graph/operations.h"
#include "support/small_vector.h"

namespace mixwell::language {

using graph::Real;
using Sizes = SmallVector<std::size_t, 3>;

// A wrong index or size. Unlike a Rejection it ends the run, since other points would fare no
// better.
struct Fault {
  std::string message;
};

template <class... Parts>
[[noreturn]] void fault(const Parts&... message) {
  throw Fault{concat(message...)};
}

// Copies are views: they share the elements. Only the maker of a value writes to it.
class Value {
 public:
  static constexpr double kUnset = std::numeric_limits<double>::quiet_NaN();

  Value(Real scalar = kUnset) : scalar_(scalar.stored()) {}
  explicit Value(Sizes sizes, Real fill = kUnset);
  Value(Sizes sizes, std::span<const Real> elements);
  // A view of constants that outlive the model's programs.
  static Value lasting(const double* elements, Sizes sizes);

  const Sizes& sizes() const { return sizes_; }
  std::size_t rank() const { return sizes_.size(); }
  std::size_t size() const { return size_; }

  // A scalar gives itself at every index.
  Real operator[](std::size_t i) const { return data_ != nullptr ? data_[i * stride_] : scalar_; }
  Real operator()(std::size_t row, std::size_t column) const {
    return (*this)[row + column * sizes_[0]];
  }
  void set(std::size_t i, Real element) {
    (data_ != nullptr ? data_[i * stride_] : scalar_) = element.stored();
  }
  void set(std::size_t row, std::size_t column, Real element) {
    set(row + column * sizes_[0], element);
  }

  // Valid while this value is.
  graph::Strided strided() const {
    return {data_ != nullptr ? data_ : &scalar_, size_, stride_, lasting_};
  }
  std::vector<Real> elements() const;
  bool is_constant() const { return strided().is_constant(); }
  bool shares_elements_with(const Value& other) const { return owner_ && owner_ == other.owner_; }

  // The elements first, first + step, ..., in these sizes.
  Value view(std::size_t first, std::size_t step, Sizes sizes) const;
  Value reshaped(Sizes sizes) const { return view(0, 1, std::move(sizes)); }
  // With the first index fixed: an array's item, or a matrix's row.
  Value item(std::size_t i) const {
    return view(i, sizes_[0], Sizes(sizes_.begin() + 1, sizes_.end()));
  }
  Value column(std::size_t j) const { return view(j * sizes_[0], 1, {sizes_[0]}); }
  Value copy() const;

 private:
  std::shared_ptr<double[]> owner_;
  double* data_ = nullptr;
  double scalar_ = 0;
  std::size_t size_ = 1;
  std::size_t stride_ = 0;
  bool lasting_ = false;
  Sizes sizes_;
};

std::size_t element_count(const Sizes& sizes);
// "3 x 2"
std::string sizes_text(const Sizes& sizes);
// Faults, in the name of `what`, unless they are equal.
void require_same_sizes(const Sizes& a, const Sizes& b, std::string_view what);

// An int that the shape of the computation depends on. `what` is "an index", say.
std::int64_t known(Real integer, std::string_view what);
std::size_t known_size(Real integer);

// The value of these sizes whose element i is element(i).
template <class Element>
Value generate(Sizes sizes, Element element) {
  Value result(std::move(sizes));
  for (std::size_t i = 0; i < result.size(); ++i) result.set(i, element(i));
  return result;
}

// An array of these items, which have the same sizes.
Value stack(std::span<const Value> items);

}  // namespace mixwell::language
