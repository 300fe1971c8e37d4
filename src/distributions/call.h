// One evaluation of a family over n elements: what every kernel takes.
#pragma once

#include <cstddef>

#include "distributions/signature.h"

namespace mixwell::distributions {

// A log density, or a part of one, with its partial derivative for each operand.
template <class T>
struct Density {
  T value;
  Operands<T> partials;

  void add(const Density& other, T weight) {
    value += weight * other.value;
    for (std::size_t k = 0; k < kMostOperands; ++k) partials[k] += weight * other.partials[k];
  }
};

// A log density is a core, which depends on every operand, plus terms that depend on fewer. This
// set has one bit for the core and then one for each term. Partials are right only when summed over
// all the parts that are not constant.
using TermSet = unsigned;

constexpr TermSet kCore = 1;
constexpr TermSet kAllTerms = ~0U;

// Carries the terms that depend on scalars alone from one block of a long array to the next.
struct ScalarTerms {
  bool known;
  Density<double> sum;
};

// Outputs do not overlap inputs.
struct Call {
  std::size_t n = 0;
  // n values for a varying operand, one for the others.
  Operands<const double*> values = {};
  // NULL where unwanted. A partial is summed for a scalar operand, unless the call is pointwise.
  Operands<double*> partials = {};
  OperandSet varying = 0;
  // Operands that are known to be valid and ordinary.
  OperandSet checked = 0;
  TermSet terms = kAllTerms;
  // Promises that the variate varies; that it and any counts are checked, want no partials, and
  // have their terms left out; that log_variate is given if it is used; and that the core is
  // included.
  bool prepared = false;

  // The rest are optional. These three have n elements.
  const double* log_variate = nullptr;  // saves a family that uses it from working it out
  const double* weights = nullptr;      // multiply values and partials; not for a prepared call
  double* pointwise = nullptr;          // receives each log density
  // For a pointwise call: added to each element, as for the terms that were left out.
  const double* offsets = nullptr;
  ScalarTerms* scalar_terms = nullptr;

  double value(std::size_t operand, std::size_t i) const {
    return values[operand][has(varying, operand) ? i : 0];
  }

  // Whether an operand has n partials rather than one.
  bool spreads(std::size_t operand) const { return pointwise != nullptr || has(varying, operand); }

  // Keeps only these elements. Summed partials still go to the same place.
  void narrow(std::size_t start, std::size_t count) {
    n = count;
    if (start == 0) return;
    const auto advance = [start](auto*& array) {
      if (array != nullptr) array += start;
    };
    for (std::size_t k = 0; k < kMostOperands; ++k) {
      if (has(varying, k)) advance(values[k]);
      if (spreads(k)) advance(partials[k]);
    }
    advance(log_variate);
    advance(weights);
    advance(pointwise);
    advance(offsets);
  }
};

}  // namespace mixwell::distributions
