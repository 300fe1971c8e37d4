// Calls on the parts of a family's formula, with the operands in an array.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include "distributions/call.h"

namespace mixwell::distributions {

// visit(k) for each k below kCount, as a constant.
template <std::size_t kCount, class Visitor>
constexpr void for_each_index(Visitor visit) {
  [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
    (visit(std::integral_constant<std::size_t, kIndex>()), ...);
  }(std::make_index_sequence<kCount>());
}

template <class F>
constexpr std::size_t kOperandCount = F::kSignature.size();

// function(x[kFirst], x[kFirst + 1], ...) up to the family's last operand.
template <class F, std::size_t kFirst, class T, class Function>
auto with_operands(const Operands<T>& x, Function function) {
  return [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
    return function(x[kFirst + kIndex]...);
  }(std::make_index_sequence<kOperandCount<F> - kFirst>());
}

// Such a family's core takes log y after its operands.
template <class F>
constexpr bool kUsesLogVariate = requires { F::kUsesLogVariate; };

template <class F, class T, class LogVariate>
Density<T> core_of(const Operands<T>& x, LogVariate log_variate) {
  return with_operands<F, 0>(x, [&](auto... operands) {
    if constexpr (kUsesLogVariate<F>) {
      return F::core(operands..., log_variate());
    } else {
      return F::core(operands...);
    }
  });
}

// visit(term, its bit in a TermSet) for each term but the core.
template <class F, class Visitor>
constexpr void for_each_term(Visitor visit) {
  using Terms = typename F::Terms;
  for_each_index<std::tuple_size_v<Terms>>(
      [&](auto index) { visit(std::tuple_element_t<index, Terms>(), TermSet{bit(index + 1)}); });
}

// The parts that read no operands but these.
template <class F>
constexpr TermSet terms_within(OperandSet operands) {
  TermSet terms = ((bit(kOperandCount<F>) - 1) & ~operands) == 0 ? kCore : 0;
  for_each_term<F>([&](auto term, TermSet own) {
    if ((term.kOperands & ~operands) == 0) terms |= own;
  });
  return terms;
}

}  // namespace mixwell::distributions
