#include "distributions/data.h"

#include <map>

#include "distributions/messages.h"
#include "support/error.h"

namespace mixwell::distributions {

Data::Data(const Family& family, std::string_view name, std::span<const double> y,
           const Arguments& fixed) {
  columns_[0].assign(y.begin(), y.end());
  call_ = {.n = y.size(), .values = {columns_[0].data()}, .varying = kVariate};
  for (std::size_t k = 1; k < family.operand_count && fixed.values != nullptr; ++k) {
    const double* values = fixed.values[k - 1];
    if (values == nullptr) continue;
    operands_ |= bit(k);
    columns_[k].assign(values, values + fixed.size(k - 1));
    fixed.bind(k - 1, call_, k);
    call_.values[k] = columns_[k].data();
  }
  check(family, name);
}

void Data::check(const Family& family, std::string_view name) {
  call_.checked = operands_;
  for (std::size_t i = 0; i < call_.n; ++i) {
    Operands<double> x = {kNaN, kNaN, kNaN, kNaN};
    for (std::size_t k = 0; k < family.operand_count; ++k) {
      if (!has(operands_, k)) continue;
      x[k] = call_.value(k, i);
      const Operand& operand = family.signature.operands[k];
      if (!operand.domain.contains(x[k])) {
        fail(MW_ERROR_DATA, outside_domain(family, call_, k, k == 0 ? name : operand.name, i));
      }
      if (!operand.domain.ordinary.contains(x[k])) call_.checked &= ~bit(k);
    }
    if (const char* objection = family.objection(x)) {
      fail(MW_ERROR_DATA, element_is(call_, 0, name, i), ", which ", family.signature.name,
           " cannot take: ", objection, ".");
    }
  }
}

std::optional<Data> Data::tally() const {
  std::map<Operands<double>, double> counts;
  for (std::size_t i = 0; i < call_.n; ++i) {
    Operands<double> row = {};
    for (std::size_t k = 0; k < kMostOperands; ++k)
      row[k] = has(operands_, k) ? call_.value(k, i) : 0;
    ++counts[row];
    if (2 * counts.size() > call_.n) return {};
  }

  Data distinct;
  for (const auto& [row, count] : counts) {
    for (std::size_t k = 0; k < kMostOperands; ++k) distinct.columns_[k].push_back(row[k]);
    distinct.counts_.push_back(count);
  }
  distinct.operands_ = operands_;
  distinct.call_ = call_;
  distinct.call_.n = counts.size();
  distinct.call_.weights = distinct.counts_.data();
  for (std::size_t k = 0; k < kMostOperands; ++k)
    distinct.call_.values[k] = distinct.columns_[k].data();
  return distinct;
}

}  // namespace mixwell::distributions
