// Single terms and draws of the core's families, from which other distributions are composed.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <span>
#include <string_view>

#include "distributions/family.h"
#include "graph/operations.h"

namespace mixwell::language {

// The operands start with the variate.
inline graph::Real density_term(std::string_view family,
                                std::initializer_list<graph::Real> operands,
                                graph::Line line = graph::Line::here()) {
  return apply(graph::OpKind::kDensity, distributions::family_named(family), operands, line);
}

inline graph::Real log_normal_cdf(graph::Real z, graph::Line line = graph::Line::here()) {
  return apply(graph::OpKind::kLogCdf, distributions::family_named("normal"), {{z, 0, 1}}, line);
}

inline graph::Real draw(std::string_view family, std::initializer_list<graph::Real> arguments,
                        graph::Line line = graph::Line::here()) {
  distributions::Operands<graph::Real> operands = {};
  std::copy(arguments.begin(), arguments.end(), operands.begin() + 1);
  return apply(graph::OpKind::kDraw, distributions::family_named(family),
               std::span(operands).first(1 + arguments.size()), line);
}

}  // namespace mixwell::language
