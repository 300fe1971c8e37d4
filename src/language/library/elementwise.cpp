#include "language/library/function.h"

namespace mixwell::language {

const Sizes& common_sizes(std::span<const Value> values, std::string_view name) {
  const Sizes* common = &values[0].sizes();
  for (const Value& value : values) {
    if (common->empty()) common = &value.sizes();
    if (value.rank() > 0) require_same_sizes(*common, value.sizes(), name);
  }
  return *common;
}

Value map_elements(graph::Math function, const Arguments& arguments) {
  return generate(common_sizes(arguments.values, arguments.name), [&](std::size_t i) {
    distributions::Operands<Real> operands;
    for (std::size_t k = 0; k < arguments.size(); ++k) operands[k] = arguments[k][i];
    return graph::apply(function, std::span(operands).first(arguments.size()));
  });
}

}  // namespace mixwell::language
