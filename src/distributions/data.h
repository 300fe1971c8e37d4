// The operands of a likelihood that never change: the observations and the fixed arguments.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "distributions/arguments.h"
#include "distributions/family.h"

namespace mixwell::distributions {

class Data {
 public:
  // `fixed` has NULL for each free argument. Fails, naming the element, on data that are
  // impossible.
  Data(const Family& family, std::string_view name, std::span<const double> y,
       const Arguments& fixed);

  // Moving keeps the arrays that call() points into, and copying would not.
  Data(Data&&) = default;
  Data& operator=(Data&&) = default;

  std::span<const double> observations() const { return columns_[0]; }
  OperandSet operands() const { return operands_; }
  bool ordinary() const { return (operands_ & ~call_.checked) == 0; }

  // Has the data's operands bound.
  const Call& call() const { return call_; }

  // The distinct rows, with their counts for weights, if that at least halves them.
  std::optional<Data> tally() const;

 private:
  Data() = default;

  void check(const Family& family, std::string_view name);

  Operands<std::vector<double>> columns_;
  std::vector<double> counts_;
  OperandSet operands_ = kVariate;
  Call call_;
};

}  // namespace mixwell::distributions
