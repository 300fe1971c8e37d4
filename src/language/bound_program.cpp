#include "language/bound_program.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <optional>
#include <utility>

#include "language/run/constraints.h"

namespace mixwell::language {
namespace {

using syntax::BlockKind;

// A size that is not given, from the first array that is given and has it as one of its sizes.
std::optional<std::size_t> implied_size(const syntax::Declaration& size,
                                        const syntax::ProgramBlock& block, const Data& data) {
  if (size.variable.type != syntax::kInt || data.sizes_of(size.variable.name)) return std::nullopt;
  for (const syntax::Declaration* array : block.declarations) {
    std::size_t d = 0;
    for (const auto* expressions : {&array->array_sizes, &array->element_sizes}) {
      for (const syntax::Expression& expression : *expressions) {
        const bool names_it = expression.kind == syntax::ExpressionKind::kVariable &&
                              expression.slot == size.variable.slot;
        if (const auto given = names_it ? data.sizes_of(array->variable.name) : std::nullopt) {
          if (d < given->size()) return (*given)[d];
          if (given->empty() || given->front() > 0) return 1;
        }
        ++d;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

BoundProgram::BoundProgram(HostedProgram program, const Data& data, std::uint64_t seed)
    : program_(std::move(program)) {
  program_.require_complete();
  mw_call call(seed);
  Evaluator evaluator(program_, Frame(program_.tree->frame_size), graph::TraceMode::kNumbers, 0,
                      call);
  reporting(MW_ERROR_DATA, [&] {
    read_data(data, evaluator);
    run_transformed_data(evaluator);
    parameters_ = declarations_of(BlockKind::kParameters, evaluator);
    derived_ = declarations_of(BlockKind::kTransformedParameters, evaluator);
    for (Declaration& quantity : declarations_of(BlockKind::kGeneratedQuantities, evaluator))
      derived_.push_back(std::move(quantity));
  });
  frame_ = std::move(evaluator.frame());
  for (const Declaration& parameter : parameters_) parameter_values_ += parameter.size();

  const std::string_view text = program_.tree->source.text();
  const bool seed_mattered = call.random() != mw_call(seed).random();
  XXH64_hash_t hash = XXH64(text.data(), text.size(), seed_mattered ? seed : 0);
  for (const auto& values : data_)
    hash = XXH64(values->data(), values->size() * sizeof(double), hash);
  identity_ = concat(hash);
}

void BoundProgram::read_data(const Data& given, Evaluator& evaluator) {
  const syntax::ProgramBlock& block = program_.tree->block(BlockKind::kData);
  std::vector<std::string_view> names;
  names.reserve(block.declarations.size());
  for (const syntax::Declaration* each : block.declarations)
    names.emplace_back(each->variable.name);
  const Data data = given.for_names(names);
  for (const syntax::Declaration* declaration : block.declarations) {
    const syntax::Variable& variable = declaration->variable;
    const Sizes sizes = evaluator.declared_sizes(*declaration);
    const std::optional<std::size_t> implied = implied_size(*declaration, block, data);
    data_.push_back(implied ? std::make_shared<const std::vector<double>>(1, *implied)
                            : data.bind(variable.name, {sizes.data(), sizes.size()},
                                        variable.type.element == syntax::Element::kInt));
    evaluator.frame()[variable.slot].value = Value::lasting(data_.back()->data(), sizes);
    evaluator.check_constraints(*declaration);
  }
}

void BoundProgram::run_transformed_data(Evaluator& evaluator) {
  evaluator.run(BlockKind::kTransformedData);
  Frame kept(evaluator.frame().size());
  for (const BlockKind block : {BlockKind::kData, BlockKind::kTransformedData}) {
    for (const syntax::Declaration* declaration : program_.tree->block(block).declarations) {
      const Value& value =
          transformed_data_.emplace_back(evaluator.frame()[declaration->variable.slot].value);
      kept[declaration->variable.slot].value = Value::lasting(value.strided().data, value.sizes());
    }
  }
  std::copy(kept.begin(), kept.end(), evaluator.frame().begin());
}

std::vector<Declaration> BoundProgram::declarations_of(BlockKind block,
                                                       Evaluator& evaluator) const {
  std::vector<Declaration> declarations;
  std::size_t values = 0;
  for (const syntax::Declaration* declaration : program_.tree->block(block).declarations) {
    const Sizes sizes = evaluator.declared_sizes(*declaration);
    Evaluator::located(declaration->variable.location, [&] {
      values += declarations.emplace_back(with_sizes(*declaration, sizes)).size();
      if (values > kMostValues)
        fault("the block has more than ", kMostValues, " values, which is the limit");
    });
  }
  return declarations;
}

template <class Element>
Frame BoundProgram::frame_with(Element element) const {
  Frame frame = frame_;
  const auto& declarations = program_.tree->block(BlockKind::kParameters).declarations;
  for (std::size_t k = 0, at = 0; k < parameters_.size(); at += parameters_[k++].size()) {
    const std::vector<std::size_t> sizes = parameters_[k].sizes();
    frame[declarations[k]->variable.slot].value =
        generate({sizes.begin(), sizes.end()}, [&](std::size_t i) { return element(at + i); });
  }
  return frame;
}

Frame BoundProgram::frame_of_inputs() const { return frame_with(graph::Tracer::input); }

Frame BoundProgram::frame_at(std::span<const double> x) const {
  return frame_with([&](std::size_t i) { return graph::untagged(x[i]); });
}

void BoundProgram::report(const Stopped& stopped, std::int32_t rejection_code) const {
  std::string message = stopped.message;
  if (stopped.cause == Stopped::Cause::kUntraceable) {
    message += " depends on a parameter here, which the log density does not support";
  }
  if (!message.ends_with('.')) message += ".";
  fail(stopped.cause == Stopped::Cause::kRejection ? rejection_code : MW_ERROR_PROGRAM,
       program_.tree->source.annotate(stopped.location, message));
}

}  // namespace mixwell::language
