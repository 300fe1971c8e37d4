#include "language/ranges.h"

#include <memory>
#include <string>
#include <utility>

#include "graph/program.h"

namespace mixwell::language {
namespace {

class TracedRange : public VaryingRange {
 public:
  TracedRange(graph::Graph graph, RangeLayout layout)
      : program_(std::move(graph)), layout_(layout) {}

  RangeLayout layout() const override { return layout_; }
  std::string text() const override {
    return layout_.bounds ? "<lower=..., upper=...>" : "<offset=..., multiplier=...>";
  }
  std::span<const std::size_t> inputs() const override { return program_.inputs_read(); }
  std::size_t scratch_size() const override { return program_.workspace_size(); }

  bool evaluate(const double* x, double* ranges, double* scratch) const override {
    mw_call call;
    if (!program_.forward(x, !inputs().empty(), scratch, call)) return false;
    program_.store_outputs(scratch, call, ranges);
    return true;
  }

  void pull_back(const double* range_adjoints, double* scratch, double* grad_x) const override {
    mw_call call;
    program_.backward(range_adjoints, scratch, call, grad_x);
  }

 private:
  graph::Program program_;
  RangeLayout layout_;
};

void require_room(bool bounds, const Value& first, const Value& second, std::size_t size) {
  for (std::size_t i = 0; i < (first.rank() + second.rank() > 0 ? size : 1); ++i) {
    if (!first[i].is_constant() || !second[i].is_constant()) continue;
    const double a = first[i].stored();
    const double b = second[i].stored();
    if (bounds && !(a < b))
      graph::reject("the lower bound ", a, " is not below the upper bound ", b);
    if (!bounds && !(std::isfinite(a) && std::isfinite(b) && b > 0)) {
      graph::reject("the offset is ", a, " and the multiplier ", b,
                    ", but both must be finite, and the multiplier positive");
    }
  }
}

// `earlier` counts the values of the parameters before it. Returns whether a gradient is lacking.
bool add_range(const BoundProgram& bound, const Frame& frame, const syntax::Declaration& written,
               std::size_t earlier, Declaration& parameter) {
  mw_call call;
  Evaluator evaluator(bound.program(), frame, graph::TraceMode::kExact, earlier, call);
  evaluator.silence();
  const auto field = [&](const syntax::OptionalExpression& expression, double absent) {
    return expression ? evaluator.evaluate_for(written, *expression) : Value(absent);
  };
  const bool bounds = written.lower || written.upper;
  Range& range = parameter.range;
  double& first_field = bounds ? range.lower : range.offset;
  double& second_field = bounds ? range.upper : range.multiplier;
  const Value first = field(bounds ? written.lower : written.offset, first_field);
  const Value second = field(bounds ? written.upper : written.multiplier, second_field);
  Evaluator::located(written.variable.location, [&] {
    if (!evaluator.trap().is(0)) {
      fault(
          "this constraint has a wrong index or size, or a fatal_error, for some values of the "
          "parameters");
    }
    require_room(bounds, first, second, parameter.size());
  });

  const RangeLayout layout = {bounds, first.rank() == 0, second.rank() == 0};
  if (layout.first_shared && layout.second_shared && first.is_constant() && second.is_constant()) {
    first_field = first[0].stored();
    second_field = second[0].stored();
    return false;
  }
  for (const Value* value : {&first, &second}) {
    for (std::size_t i = 0; i < value->size(); ++i) evaluator.tracer().add_output((*value)[i]);
  }
  parameter.varying = std::make_shared<const TracedRange>(evaluator.tracer().finish(), layout);
  return evaluator.lacks_gradient();
}

}  // namespace

RangedParameters ranged_parameters(const BoundProgram& bound) {
  RangedParameters result{bound.parameters()};
  const auto& written = bound.program().tree->block(syntax::BlockKind::kParameters).declarations;
  const Frame frame = bound.frame_of_inputs();
  for (std::size_t k = 0, earlier = 0; k < written.size();
       earlier += result.declarations[k++].size()) {
    const syntax::Declaration& each = *written[k];
    if (result.declarations[k].size() == 0 ||
        !(each.lower || each.upper || each.offset || each.multiplier))
      continue;
    result.lacks_gradient |= bound.reporting(MW_ERROR_DATA, [&] {
      return add_range(bound, frame, each, earlier, result.declarations[k]);
    });
  }
  return result;
}

}  // namespace mixwell::language
