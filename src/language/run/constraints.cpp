#include "language/run/constraints.h"

#include <limits>
#include <memory>
#include <vector>

#include "model/value_check.h"

namespace mixwell::language {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Its inputs are whole items, one after another.
class StructureCheck : public graph::Block {
 public:
  explicit StructureCheck(const Declaration& declaration)
      : check_(declaration), item_size_(declaration.shape.size()) {}

  std::size_t outputs() const override { return 0; }
  std::size_t scratch_size() const override { return check_.scratch_size(); }
  bool differentiable() const override { return false; }
  bool forward(const Arrays& arrays, bool /*backward_follows*/, mw_call& /*call*/) const override {
    for (std::size_t at = 0; at < arrays.in.size(); at += item_size_) {
      if (check_(&arrays.in[at], arrays.scratch)) return false;
    }
    return true;
  }
  void backward(const Arrays& /*arrays*/, const double* /*out_adjoints*/,
                double* /*in_adjoints*/) const override {}

 private:
  ValueCheck check_;
  std::size_t item_size_;
};

}  // namespace

Declaration with_sizes(const syntax::Declaration& declaration, const Sizes& sizes) {
  const auto items = sizes.begin() + declaration.variable.type.array_rank;
  Declaration sized{.name = declaration.variable.name,
                    .type = declaration.keyword,
                    .range = {},
                    .array_sizes = {sizes.begin(), items},
                    .shape = {}};
  if (items != sizes.end()) sized.shape = {items[0], items + 1 != sizes.end() ? items[1] : 1};
  if (sized.shape.rows < sized.type->smallest_size)
    fault("a ", sized.type->name, " needs a size of at least ", sized.type->smallest_size);
  if (sized.type->form == Form::kTall && sized.shape.rows < sized.shape.columns) {
    fault("a ", sized.type->name, " cannot have more columns than rows");
  }
  return sized;
}

void require_bound(std::string_view name, const Value& value, Bound side, const Value& bounds) {
  const bool lower = side == Bound::kLower;
  const graph::Subsite subsite(lower ? 0 : 1);
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (bounds[i].is(lower ? -kInfinity : kInfinity)) continue;
    if (graph::holds(lower ? value[i] >= bounds[i] : value[i] <= bounds[i])) continue;
    graph::reject(indexed_name(name, {value.sizes().data(), value.rank()}, i), " is ",
                  value[i].stored(), ", but it must be at ", lower ? "least " : "most ",
                  bounds[i].stored());
  }
}

void require_structure(const Declaration& declaration, const Value& value) {
  if (value.size() == 0) return;
  const std::size_t items = declaration.items();
  const ValueCheck check(declaration);
  std::vector<double> item(declaration.shape.size());
  std::vector<double> scratch(check.scratch_size());
  std::vector<Real> unknown;
  for (std::size_t k = 0; k < items; ++k) {
    const Value elements = value.view(k, items, {item.size()});
    for (std::size_t i = 0; i < item.size(); ++i) item[i] = elements[i].stored();
    if (!elements.is_constant()) {
      unknown.insert(unknown.end(), item.begin(), item.end());
    } else if (const std::optional<Violation> violation = check(item.data(), scratch.data())) {
      graph::reject(describe_violation(declaration, k, item.data(), *violation));
    }
  }
  if (!unknown.empty())
    graph::apply(std::make_shared<const StructureCheck>(declaration), unknown, "");
}

}  // namespace mixwell::language
