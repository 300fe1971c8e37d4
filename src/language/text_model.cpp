#include "language/text_model.h"

#include <limits>
#include <utility>

#include "language/ranges.h"
#include "model/pure.h"

namespace mixwell::language {
namespace {

using graph::TraceMode;
using syntax::BlockKind;

constexpr double kZeroDensity = -std::numeric_limits<double>::infinity();

void run_density(Evaluator& evaluator) {
  evaluator.run(BlockKind::kTransformedParameters);
  evaluator.run(BlockKind::kModel);
}

template <class Visit>
void run_derived(const syntax::Program& tree, Evaluator& evaluator, Visit visit) {
  for (const BlockKind block :
       {BlockKind::kTransformedParameters, BlockKind::kGeneratedQuantities}) {
    evaluator.run(block);
    for (const syntax::Declaration* declaration : tree.block(block).declarations) {
      const Value& value = evaluator.frame()[declaration->variable.slot].value;
      for (std::size_t i = 0; i < value.size(); ++i) visit(value[i]);
    }
  }
}

// Generated quantities that declare nothing may still print, or end the run.
bool derives(const BoundProgram& bound) {
  return !bound.derived().empty() ||
         !bound.program().tree->block(BlockKind::kGeneratedQuantities).statements.empty();
}

double* workspace_for(const graph::Program& program, mw_call& call) {
  call.workspace().resize(program.workspace_size());
  return call.workspace().data();
}

mw_status log_density_callback(void* model, const double* x, std::size_t n, double* lp,
                               double* grad, mw_call* call) {
  *lp = static_cast<const TextModel*>(model)->log_density({x, n}, grad, *call);
  return MW_OK;
}

mw_status derive_callback(void* model, const double* x, std::size_t n, double* out, std::size_t m,
                          mw_call* call) {
  return static_cast<const TextModel*>(model)->derive({x, n}, {out, m}, *call) ? MW_OK : MW_REJECT;
}

}  // namespace

TextModel::TextModel(HostedProgram program, const Data& data, std::uint64_t seed)
    : bound_(std::move(program), data, seed) {
  bound_.reporting(MW_ERROR_PROGRAM, [&] {
    trace_density();
    if (!bound_.derived().empty()) trace_derived();
  });
}

void TextModel::trace_density() {
  graph::Graph graph;
  {
    mw_call call;
    Evaluator evaluator(bound_.program(), bound_.frame_of_inputs(), TraceMode::kDensity,
                        bound_.parameter_values(), call);
    run_density(evaluator);
    lacks_gradient_ = evaluator.lacks_gradient();
    has_trap_ = !evaluator.trap().is(0);
    if (has_trap_) evaluator.tracer().add_output(evaluator.trap());
    graph = evaluator.tracer().finish(evaluator.target());
  }  // the variables go before the compiler needs its memory
  density_ = std::make_unique<const graph::Program>(std::move(graph));
}

void TextModel::trace_derived() {
  mw_call call;
  Evaluator evaluator(bound_.program(), bound_.frame_of_inputs(), TraceMode::kExact,
                      bound_.parameter_values(), call);
  try {
    run_derived(*bound_.program().tree, evaluator,
                [&](Real value) { evaluator.tracer().add_output(value); });
  } catch (const Stopped& stopped) {
    if (stopped.cause == Stopped::Cause::kUntraceable) return;
    throw;
  }
  // A draw that sprang a trap could not be run again: it would get other random numbers.
  if (evaluator.trap().is(0)) derived_.emplace(evaluator.tracer().finish());
}

double TextModel::log_density(std::span<const double> x, double* gradient, mw_call& call) const {
  const graph::Program& program = density_program();
  double* workspace = workspace_for(program, call);
  const std::optional<double> lp = program.forward(x.data(), gradient != nullptr, workspace, call);
  if (has_trap_) {
    double sprung = 1;
    if (lp) program.store_outputs(workspace, call, &sprung);
    if (sprung != 0) interpret_density(x, true, call);
  }
  if (lp && gradient != nullptr) program.backward(nullptr, workspace, call, gradient);
  return lp.value_or(kZeroDensity);
}

bool TextModel::derive(std::span<const double> x, std::span<double> out, mw_call& call) const {
  if (!derived_) return interpret_derived(x, out, call);
  double* workspace = workspace_for(*derived_, call);
  if (!derived_->forward(x.data(), false, workspace, call)) return false;
  derived_->store_outputs(workspace, call, out.data());
  return true;
}

TextModel::Interpreted TextModel::interpret_density(std::span<const double> x, bool prints,
                                                    mw_call& call) const {
  Evaluator evaluator(bound_.program(), bound_.frame_at(x), TraceMode::kNumbers, 0, call);
  if (!prints) evaluator.silence();
  try {
    run_density(evaluator);
    return {evaluator.target().stored(), ""};
  } catch (const Stopped& stopped) {
    if (stopped.cause != Stopped::Cause::kRejection) bound_.report(stopped, MW_ERROR_PROGRAM);
    return {kZeroDensity,
            concat(bound_.program().tree->source.place(stopped.location), ": ", stopped.message)};
  }
}

bool TextModel::interpret_derived(std::span<const double> x, std::span<double> out,
                                  mw_call& call) const {
  Evaluator evaluator(bound_.program(), bound_.frame_at(x), TraceMode::kNumbers, 0, call);
  try {
    run_derived(*bound_.program().tree, evaluator,
                [next = out.begin()](Real value) mutable { *next++ = value.stored(); });
    return true;
  } catch (const Stopped& stopped) {
    if (stopped.cause != Stopped::Cause::kRejection) bound_.report(stopped, MW_ERROR_PROGRAM);
    return false;
  }
}

Model make_text_model(const HostedProgram& program, const Data& data, std::uint64_t seed) {
  try {
    const auto text = std::make_shared<TextModel>(program, data, seed);
    RangedParameters parameters = ranged_parameters(text->bound());
    const std::uint32_t threads = program.thread_safe() ? MW_THREAD_SAFE : 0;
    const std::uint32_t gradient =
        text->lacks_gradient() || parameters.lacks_gradient ? 0 : MW_HAS_GRADIENT;
    const std::uint32_t pure = text->is_pure() ? kPureDensity : 0;

    Model model;
    model.owner = text;
    model.space = std::make_shared<const ParameterSpace>(std::move(parameters.declarations));
    model.log_density = {log_density_callback, text.get(), threads | gradient | pure};
    if (derives(text->bound()))
      model.set_derived(text->bound().derived(), {derive_callback, text.get(), threads});
    model.identity = text->bound().identity();
    model.explain = [explained = text.get()](std::span<const double> x) {
      mw_call call;
      return explained->interpret_density(x, false, call).rejection;
    };
    return model;
  } catch (const Aborted& aborted) {
    fail(MW_ERROR_STATE, "The model was not loaded, because ", aborted.message, ".");
  }
}

}  // namespace mixwell::language
