#include "language/library/argument_checks.h"

#include "language/library/positions.h"

namespace mixwell::language {
namespace {

// On nodes, a domain of whole numbers is left to the argument's type.
bool holds_in(const distributions::Domain& domain, Real x) {
  if (x.is_constant()) return domain.contains(x.stored());
  const auto [lowest, highest] = domain.valid;
  if (lowest == -highest) return graph::holds(graph::apply("abs", {x}) <= highest);
  const Real high_enough = x >= lowest;
  if (highest == distributions::kInfinity) return graph::holds(high_enough);
  return graph::holds(graph::both(high_enough, x <= highest));
}

}  // namespace

void require_in(const distributions::Domain& domain, const Value& value, ArgumentName name,
                graph::Line line) {
  const graph::Subsite at_line(line.number);
  for (std::size_t i = 0; i < value.size(); ++i) {
    const graph::Subsite subsite = position(i, value.size());
    if (holds_in(domain, value[i])) continue;
    graph::reject(value.rank() > 0 ? concat("element ", i + 1, " of ") : "", "the argument ",
                  name.argument, " of ", name.function, " is ", value[i].stored(), ", but must be ",
                  domain.description);
  }
}

void require_simplex(const Value& value, ArgumentName name) {
  constexpr double kTolerance = 1e-8;
  constexpr distributions::Domain kShare = {"at least 0", {0, distributions::kInfinity}, {}};
  require_elements(value, name.function);
  require_in(kShare, value, name);
  const Real total = graph::sum(value.strided());
  if (!graph::holds(graph::apply("abs", {total - 1}) <= kTolerance)) {
    graph::reject("the argument ", name.argument, " of ", name.function, " sums to ",
                  total.stored(), ", but must sum to 1");
  }
}

std::size_t category(Real outcome, std::size_t count, std::string_view function) {
  const std::int64_t index = known(outcome, "a category");
  if (index < 1 || static_cast<std::size_t>(index) > count)
    graph::reject("a category in ", function, " is ", index, ", but must be from 1 to ", count);
  return index - 1;
}

void require_elements(const Value& value, std::string_view function) {
  if (value.size() == 0) fault(function, " needs at least one element");
}

std::size_t run_start(Real first, std::size_t count, std::size_t size, std::string_view function) {
  const std::int64_t index = known(first, "an index");
  if (index >= 1 && index - 1 + count <= size) return index - 1;
  if (count <= 1) fault("an index in ", function, " is ", index, ", but the size is ", size);
  fault(function, " asks for ", count, " from index ", index, " on, but the size is ", size);
}

}  // namespace mixwell::language
