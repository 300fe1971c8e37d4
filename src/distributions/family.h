// A family as the rest of the library sees it: one row of a table, whatever its formula.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "distributions/call.h"
#include "distributions/summary.h"
#include "support/random.h"

namespace mixwell::distributions {

struct Family {
  Signature signature;
  std::size_t operand_count;
  OperandSet observed;
  bool uses_log_variate;
  // For each set of operands, the parts that read no others.
  std::array<TermSet, bit(kMostOperands)> terms_within;

  // One element, slowly, at any operands inside their domains.
  Density<Wide> (*density)(const Operands<double>& x, TermSet terms);
  // Ignores the variate. NaN for arguments that are valid apart but not together.
  double (*draw)(Random& random, const Operands<double>& x);
  // Why an observation is impossible, and the cure; or NULL. Free arguments are NaN.
  const char* (*objection)(const Operands<double>& x);

  // NULL without sufficient statistics. The data are ordinary, and the terms that depend only on
  // them are no part of a summary.
  Summary (*summarise)(const Call& data);
  Density<Wide> (*spread)(const Summary& summary, const Operands<double>& x);

  const Domain& domain(std::size_t operand) const { return signature.operands[operand].domain; }
};

std::span<const Family> families();

// NULL for an unknown name.
const Family* find_family(std::string_view name);
// Fails for an unknown name.
const Family& family_named(std::string_view name);

}  // namespace mixwell::distributions
