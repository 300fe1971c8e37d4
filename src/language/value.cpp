#include "language/value.h"

#include <algorithm>
#include <utility>

namespace mixwell::language {

Value::Value(Sizes sizes, Real fill) : scalar_(fill.stored()), sizes_(std::move(sizes)) {
  if (sizes_.empty()) return;
  size_ = element_count(sizes_);
  stride_ = 1;
  owner_ = std::make_shared<double[]>(std::max<std::size_t>(size_, 1), fill.stored());
  data_ = owner_.get();
}

Value::Value(Sizes sizes, std::span<const Real> elements) : Value(std::move(sizes)) {
  for (std::size_t i = 0; i < size_; ++i) set(i, elements[i]);
}

Value Value::lasting(const double* elements, Sizes sizes) {
  if (sizes.empty()) return Real(*elements);
  if (element_count(sizes) == 0) return Value(std::move(sizes));
  Value value;
  value.data_ = const_cast<double*>(elements);  // nothing assigns to data
  value.size_ = element_count(sizes);
  value.stride_ = 1;
  value.lasting_ = true;
  value.sizes_ = std::move(sizes);
  return value;
}

std::vector<Real> Value::elements() const {
  std::vector<Real> all(size_);
  for (std::size_t i = 0; i < size_; ++i) all[i] = (*this)[i];
  return all;
}

Value Value::view(std::size_t first, std::size_t step, Sizes sizes) const {
  if (sizes.empty()) return (*this)[first];
  if (data_ == nullptr) return Value(std::move(sizes), scalar_);
  Value part;
  part.owner_ = owner_;
  part.size_ = element_count(sizes);
  part.data_ = part.size_ == 0 ? data_ : data_ + first * stride_;
  part.stride_ = step * stride_;
  part.lasting_ = lasting_;
  part.sizes_ = std::move(sizes);
  return part;
}

Value Value::copy() const {
  return generate(sizes_, [&](std::size_t i) { return (*this)[i]; });
}

std::size_t element_count(const Sizes& sizes) {
  if (std::find(sizes.begin(), sizes.end(), 0) != sizes.end()) return 0;
  std::size_t count = 1;
  for (const std::size_t size : sizes) {
    if (__builtin_mul_overflow(count, size, &count) || count >= Real::kMostLanes) {
      fault("a value of size ", sizes_text(sizes), " is too large: the limit is ",
            Real::kMostLanes - 1, " elements");
    }
  }
  return count;
}

std::string sizes_text(const Sizes& sizes) {
  std::string text;
  for (const std::size_t size : sizes) text += concat(text.empty() ? "" : " x ", size);
  return text;
}

void require_same_sizes(const Sizes& a, const Sizes& b, std::string_view what) {
  if (a != b)
    fault("the sizes in ", what, " must match, but are ", sizes_text(a), " and ", sizes_text(b));
}

std::int64_t known(Real integer, std::string_view what) {
  if (!integer.is_constant()) throw graph::Untraceable{std::string(what)};
  if (!(std::abs(integer.stored()) <= 0x1p53)) fault(what, " is ", integer.stored());
  return static_cast<std::int64_t>(integer.stored());
}

std::size_t known_size(Real integer) {
  const std::int64_t size = known(integer, "a size");
  if (size < 0) fault("a size is ", size, ", but must not be negative");
  return size;
}

Value stack(std::span<const Value> items) {
  Sizes sizes = items[0].sizes();
  sizes.insert(sizes.begin(), items.size());
  Value result(sizes);
  for (std::size_t k = 0; k < items.size(); ++k) {
    require_same_sizes(items[0].sizes(), items[k].sizes(), "a list of items");
    for (std::size_t i = 0; i < items[k].size(); ++i) result.set(k + i * items.size(), items[k][i]);
  }
  return result;
}

}  // namespace mixwell::language
