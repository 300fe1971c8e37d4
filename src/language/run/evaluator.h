// Runs a program's statements. On numbers it is a plain interpreter. Given nodes for the parameters
// it traces: whatever depends only on data is done there and then, and the rest is left in the
// graph.
//
// Control flow is a guard, which holds where the running code is reached. On numbers it is 1 or 0.
// A branch on a node runs both sides, each under its own guard, and assignments there become
// selects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/tracer.h"
#include "language/library/function.h"
#include "language/run/host.h"
#include "language/run/indexing.h"
#include "language/syntax/ast.h"
#include "language/value.h"
#include "support/scoped.h"

namespace mixwell::language {

struct Variable {
  Value value;
  Real guard = 1.0;  // where it was declared
};
using Frame = std::vector<Variable>;

// A Rejection, a Fault or an Untraceable, with the place in the text that it came from.
struct Stopped {
  enum class Cause : std::uint8_t { kRejection, kFault, kUntraceable };

  Cause cause;
  std::string message;
  syntax::Location location;
};

class Evaluator {
 public:
  Evaluator(const HostedProgram& program, Frame frame, graph::TraceMode mode, std::size_t inputs,
            mw_call& call);

  // These throw Stopped. Running a block includes checking the constraints of its variables.
  void run(syntax::BlockKind block);
  Sizes declared_sizes(const syntax::Declaration& declaration);
  Value evaluate_for(const syntax::Declaration& declaration, const syntax::Expression& expression);
  void check_constraints(const syntax::Declaration& declaration);

  Frame& frame() { return globals_; }
  graph::Tracer& tracer() { return tracer_; }
  Real target() const { return target_; }
  // Holds at the points where the traced program prints or faults, which only a run on numbers can
  // do.
  Real trap() const { return trap_; }
  // Whether a callback without partials was given nodes.
  bool lacks_gradient() const { return lacks_gradient_; }
  void silence() { silent_ = true; }

  // Runs `work`, and turns what stops it into a Stopped at this location.
  template <class Work>
  static auto located(syntax::Location location, Work work) {
    try {
      return work();
    } catch (graph::Rejection& rejection) {
      throw Stopped{Stopped::Cause::kRejection, std::move(rejection.message), location};
    } catch (Fault& fault) {
      throw Stopped{Stopped::Cause::kFault, std::move(fault.message), location};
    } catch (graph::Untraceable& untraceable) {
      throw Stopped{Stopped::Cause::kUntraceable, std::move(untraceable.what), location};
    }
  }

 private:
  using Values = SmallVector<Value, 4>;
  using Types = SmallVector<syntax::Type, 4>;

  struct Call {
    Values values;
    Types types;

    Arguments as_arguments(syntax::Type result) const {
      return {"", {values.data(), values.size()}, {types.data(), types.size()}, result};
    }
  };
  // Counts of the jumps taken, which tell whether a guard can simply be restored.
  struct Jumps {
    std::uint64_t returns = 0;
    std::uint64_t breaks = 0;
    std::uint64_t continues = 0;

    bool operator==(const Jumps&) const = default;
  };
  struct Loop {
    Real broken = 0.0;
    Real continued = 0.0;
  };
  // The running function, or the blocks.
  struct Activation {
    std::span<Variable> variables;
    Loop* loop = nullptr;
    Jumps jumps = {};
    std::optional<Value> result = {};
  };

  // expressions.cpp
  Real scalar(const syntax::Expression& expression);
  Value value(const syntax::Expression& expression);
  Value compound(const syntax::Expression& expression);
  std::optional<Value> regrouped_product(const syntax::Expression& product);
  Real logical(const syntax::Expression& expression);
  Value conditional(const syntax::Expression& expression);
  Value literal_container(const syntax::Expression& expression);
  Value indexed(const syntax::Expression& expression);
  std::size_t position(const Value& in, const syntax::Expression& indexed);
  void pick(Selection& selection, const syntax::Expression& indexed);
  Call arguments_of(const syntax::Expression& call);
  Value invoke(syntax::Callee callee, const Call& call, syntax::Type result, syntax::NodeId id);
  Value call_function(std::uint32_t index, std::span<const Value> arguments);
  static Value chosen(Real condition, const Value& if_true, const Value& if_false);

  // statements.cpp
  void execute_all(const std::vector<syntax::Statement>& statements);
  void execute(const syntax::Statement& statement);
  void execute(const syntax::Block& block, const syntax::Statement& at);
  void execute(const syntax::Declaration& declaration, const syntax::Statement& at);
  void execute(const syntax::Assignment& assignment, const syntax::Statement& at);
  void execute(const syntax::VoidCall& call, const syntax::Statement& at);
  void execute(const syntax::Print& print, const syntax::Statement& at);

  // control_flow.cpp
  void execute(const syntax::If& branches, const syntax::Statement& at);
  void execute(const syntax::For& loop, const syntax::Statement& at);
  void execute(const syntax::Foreach& loop, const syntax::Statement& at);
  void execute(const syntax::While& loop, const syntax::Statement& at);
  void execute(const syntax::Break& jump, const syntax::Statement& at);
  void execute(const syntax::Continue& jump, const syntax::Statement& at);
  void execute(const syntax::Return& jump, const syntax::Statement& at);
  template <class Next>
  void repeat(const syntax::Statement& body, std::optional<std::size_t> trips, Next next);

  // densities.cpp
  void execute(const syntax::Increment& increment, const syntax::Statement& at);
  void execute(const syntax::Tilde& tilde, const syntax::Statement& at);
  void add_to_target(Real term, syntax::NodeId id);
  Real observed(const syntax::Expression& density, const Call& call);
  std::string element_name(const syntax::Expression& expression, const Value& whole,
                           std::size_t element);
  Real truncation(const syntax::Tilde& tilde, const Call& call);
  Real log_mass(const syntax::Tilde& tilde, Call call, Real lower, Real upper);

  // As `located`, but under a guard that is a node it stops only the points that get here. Returns
  // false then.
  template <class Work>
  bool attempt(syntax::Location location, Work work) {
    const Real guard = tracer_.guard;
    if (guard.is_constant()) {
      located(location, work);
      return true;
    }
    try {
      located(location, work);
      return true;
    } catch (const Stopped& stopped) {
      if (stopped.cause == Stopped::Cause::kUntraceable) throw;
      stop_points(guard, stopped);
      return false;
    }
  }
  void stop_points(Real guard, const Stopped& stopped);

  // Evaluates an operand that is reached only where `condition` holds.
  template <class Work>
  void under(Real condition, syntax::Location location, Work work) {
    if (condition.is(0)) return;
    if (condition.is_constant()) return work();
    const Scoped<Real> narrowed(tracer_.guard, graph::both(tracer_.guard, condition));
    attempt(location, work);
  }

  static std::uintptr_t stack_position() {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  }

  const HostedProgram& program_;
  Frame globals_;
  graph::Tracer tracer_;
  Activation outermost_;
  Activation* active_ = &outermost_;
  std::uintptr_t stack_start_ = stack_position();
  Real target_ = 0.0;
  Real trap_ = 0.0;
  bool lacks_gradient_ = false;
  bool silent_ = false;
  // The trips of the loops around the running code: of those that share sites, and those that do
  // not.
  double shared_trips_ = 1;
  double separate_trips_ = 1;
};

}  // namespace mixwell::language
