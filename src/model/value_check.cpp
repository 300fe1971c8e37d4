#include "model/value_check.h"

#include "support/text.h"

namespace mixwell {

std::optional<Violation> check_bounds(double value, double lower, double upper,
                                      std::size_t element) {
  const Range range{.lower = lower, .upper = upper};
  if (range.has_lower() && !(value >= lower)) return Violation{element, "be at least", lower};
  if (range.has_upper() && !(value <= upper)) return Violation{element, "be at most", upper};
  return std::nullopt;
}

ValueCheck::ValueCheck(const Declaration& declaration)
    : range_(declaration.range),
      size_(declaration.shape.size()),
      structure_(declaration.structure()) {}

std::optional<Violation> ValueCheck::operator()(const double* item, double* scratch) const {
  if (structure_) return structure_->check_given(item, scratch);
  for (std::size_t k = 0; k < size_; ++k) {
    if (auto violation = check_bounds(item[k], range_.lower, range_.upper, k)) return violation;
  }
  return std::nullopt;
}

std::string describe_violation(const Declaration& declaration, std::size_t index,
                               const double* item, const Violation& violation) {
  if (!violation.element) {
    return violation.sentence(indexed_name(declaration.name, declaration.array_sizes, index));
  }
  const std::size_t position = index + declaration.items() * *violation.element;
  return violation.sentence(indexed_name(declaration.name, declaration.sizes(), position),
                            concat(item[*violation.element]));
}

}  // namespace mixwell
