#include "language/library/algebra/operand.h"

#include <limits>

#include "language/library/algebra/matrix.h"
#include "model/declaration.h"

namespace mixwell::language {
namespace {

using graph::Line;

constexpr double kTolerance = 1e-8;  // Stan's

std::string element_text(const MatrixOperand& operand, std::size_t i) {
  const Value& value = operand.value;
  const std::string place = indexed_name("", {value.sizes().data(), value.rank()}, i);
  return concat(operand.title(), " has ", value[i].stored(), " at ", place);
}

template <class... Parts>
void require(const MatrixOperand& operand, std::size_t i, Real condition, const Parts&... what) {
  if (!graph::holds(condition)) graph::reject(element_text(operand, i), ", but must ", what...);
}

// For a property that a sum loses with any of its terms, so that all the nodes take one check.
template <class Test>
void require_through_sum(const MatrixOperand& operand, std::string_view what, Test test) {
  std::vector<Real> nodes;
  for (std::size_t i = 0; i < operand.value.size(); ++i) {
    const Real element = operand.value[i];
    if (element.is_constant()) {
      require(operand, i, test(element), what);
    } else {
      nodes.push_back(element);
    }
  }
  if (!nodes.empty()) static_cast<void>(graph::holds(test(total_of({{nodes.size()}, nodes}))));
}

Real within(Real x, double distance) { return graph::apply("abs", {x}) <= distance; }

// Checks get sites of their own, lest one that comes late in a function feed one that comes early.
graph::Subsite site_of(const MatrixOperand& operand, Line line = Line::here()) {
  return graph::Subsite(std::hash<std::string_view>()(operand.name) + line.number);
}

}  // namespace

std::string MatrixOperand::title() const { return concat("the ", name, " of ", function); }

std::size_t MatrixOperand::order() const {
  if (rows_of(value) != columns_of(value))
    fault(title(), " is ", sizes_text(value.sizes()), ", but must be square");
  return rows_of(value);
}

void MatrixOperand::require_order(std::size_t n) const {
  if (order() != n)
    fault(title(), " is ", sizes_text(value.sizes()), ", but must be ", n, " x ", n);
}

void MatrixOperand::require_not_empty() const {
  if (value.size() == 0) fault(title(), " must not be empty");
}

void MatrixOperand::require_numbers() const {
  const graph::Subsite subsite = site_of(*this);
  require_through_sum(*this, "be a number", [](Real x) { return x <= x; });
}

void MatrixOperand::require_finite() const {
  const graph::Subsite subsite = site_of(*this);
  require_through_sum(*this, "be finite",
                      [](Real x) { return within(x, std::numeric_limits<double>::max()); });
}

void MatrixOperand::require_symmetric() const {
  const graph::Subsite subsite = site_of(*this);
  const std::size_t n = order();
  for (std::size_t j = 0; j < n; ++j) {
    for (std::size_t i = j + 1; i < n; ++i) {
      if (value(i, j).same_as(value(j, i))) continue;
      require(*this, i + j * n, within(value(i, j) - value(j, i), kTolerance),
              "be symmetric, and has ", value(j, i).stored(), " opposite");
    }
  }
}

void MatrixOperand::require_unit_diagonal() const {
  const graph::Subsite subsite = site_of(*this);
  for (std::size_t i = 0; i < value.size(); i += order() + 1)
    require(*this, i, within(value[i] - 1, kTolerance), "have ones on its diagonal");
}

void MatrixOperand::require_lower_triangular() const {
  const graph::Subsite subsite = site_of(*this);
  for (std::size_t j = 0, n = order(); j < n; ++j) {
    for (std::size_t i = 0; i < j; ++i)
      require(*this, i + j * n, !value(i, j), "be lower triangular");
  }
}

void MatrixOperand::require_cholesky_factor() const {
  remembered("check of a factor", value, {0}, [&] {
    require_lower_triangular();
    const graph::Subsite subsite = site_of(*this);
    for (std::size_t i = 0; i < value.size(); i += order() + 1)
      require(*this, i, value[i] > 0, "have a positive diagonal");
    return Value(Sizes{0});
  });
}

}  // namespace mixwell::language
