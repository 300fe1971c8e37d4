#include <algorithm>
#include <array>

#include "language/syntax/checker.h"

namespace mixwell::syntax {
namespace {

class StatementChecker {
 public:
  explicit StatementChecker(Context& context) : context_(context) {}

  void check(Statement& statement, Role role = Role::kLocal) {
    statement.id = context_.next_id++;
    location_ = statement.location;
    role_ = role;
    std::visit(*this, statement.node);
  }

  void operator()(Declaration& declaration) { check_declaration(context_, declaration, role_); }

  void operator()(Block& block) {
    const std::size_t mark = context_.scope.mark();
    for (Statement& statement : block.statements) check(statement);
    context_.scope.close(mark);
  }

  void operator()(Assignment& assignment) {
    check_expression(context_, assignment.target);
    require_writable(assignment.target);
    check_expression(context_, assignment.value);
    Type stored = assignment.value.type;
    if (assignment.op != Operator::kNone) {
      const std::array operands = {assignment.target.type, stored};
      const auto [callee, result] = context_.overloads.resolve(assignment.op, operands, location_);
      assignment.callee = callee;
      stored = result;
    }
    require_assignable(context_, stored, assignment.target.type, assignment.value.location);
  }

  void operator()(If& chain) {
    for (std::size_t i = 0; i < chain.bodies.size(); ++i) {
      if (i < chain.conditions.size()) check_int(context_, chain.conditions[i], "A condition");
      check(chain.bodies[i]);
    }
  }

  void operator()(For& loop) {
    check_int(context_, loop.first, "The start of a loop");
    check_int(context_, loop.last, "The end of a loop");
    check_counted_body(loop.variable, std::max(loop.first.dependence, loop.last.dependence),
                       *loop.body);
  }

  void operator()(Foreach& loop) {
    check_expression(context_, loop.container);
    const Type type = loop.container.type;
    if (type.is_scalar()) {
      context_.source.fail_at(
          loop.container.location,
          "A loop runs over a container or a range such as 1:N, but this has type ",
          to_string(type), ".");
    }
    loop.variable.type = type.is_array() ? Type{type.element, type.array_rank - 1} : kReal;
    check_counted_body(loop.variable, loop.container.dependence, *loop.body);
  }

  void operator()(While& loop) {
    check_int(context_, loop.condition, "A condition");
    check_loop_body(*loop.body);
  }

  void operator()(Break& /*jump*/) const { require_loop("break"); }
  void operator()(Continue& /*jump*/) const { require_loop("continue"); }

  void operator()(Return& statement) {
    if (context_.function == nullptr) refuse("\"return\" may be used only in a function.");
    if (statement.value) check_expression(context_, *statement.value);
    const Type type = statement.value ? statement.value->type : kVoid;
    if (converts(type, context_.function->result)) return;
    refuse(in_quotes(context_.function->name), " is declared to return ",
           to_string(context_.function->result), ", but this returns ", to_string(type), ".");
  }

  void operator()(VoidCall& statement) {
    check_call(context_, statement.call);
    if (statement.call.type == kVoid) return;
    refuse("The result of ", in_quotes(statement.call.name),
           " is not used. Assign it, or add it with \"target +=\".");
  }

  void operator()(Increment& increment) {
    require_increment("target +=");
    check_expression(context_, increment.value);
  }

  void operator()(Tilde& tilde) {
    require_increment("~");
    check_distribution(context_, tilde.density);
    tilde.is_discrete = tilde.density.name.ends_with("_lpmf");
    if (tilde.lower) check_bound(tilde, *tilde.lower);
    if (tilde.upper) check_bound(tilde, *tilde.upper);
  }

  void operator()(Print& print) {
    for (Expression& item : print.items) check_expression(context_, item);
  }

 private:
  // At the statement that was entered last.
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... message) const {
    context_.source.fail_at(location_, message...);
  }

  void require_loop(std::string_view word) const {
    if (loop_depth_ == 0) refuse(in_quotes(word), " may be used only in a loop.");
  }

  void require_increment(std::string_view symbol) const {
    if (context_.may_increment()) return;
    refuse(in_quotes(symbol),
           " may be used only in the model block and in functions whose names end in _lp.");
  }

  void require_writable(const Expression& target) const {
    const Expression& base =
        target.kind == ExpressionKind::kIndexed ? target.children.front() : target;
    if (base.kind == ExpressionKind::kIndexed) {
      refuse(
          "Indices cannot follow a range or a multiple index on the left of an assignment. Write "
          "one list, as in x[2:3, j].");
    }
    if (base.kind != ExpressionKind::kVariable)
      refuse("Only a variable, or a part of one, can be assigned to.");
    const Binding& binding = context_.scope.find(base.name, base.location);
    if (binding.role == Role::kLoop)
      refuse("The loop variable ", in_quotes(base.name), " cannot be assigned to.");
    if (binding.role == Role::kArgument) {
      refuse("The argument ", in_quotes(base.name),
             " cannot be assigned to. Copy it to a local variable.");
    }
    if (binding.role == Role::kTopLevel && !context_.in(binding.block)) {
      refuse(in_quotes(base.name), " belongs to the ", block_name(binding.block),
             " block, so it cannot be assigned to here.");
    }
  }

  void check_loop_body(Statement& body) {
    ++loop_depth_;
    check(body);
    --loop_depth_;
  }

  void check_counted_body(Variable& variable, Dependence dependence, Statement& body) {
    const std::size_t mark = context_.scope.mark();
    variable.slot = context_.scope.declare({&variable, Role::kLoop, dependence});
    check_loop_body(body);
    context_.scope.close(mark);
  }

  void check_bound(const Tilde& tilde, TruncationBound& bound) {
    check_expression(context_, bound.value);
    const Location location = bound.value.location;
    if (!converts(bound.value.type, tilde.is_discrete ? kInt : kReal)) {
      context_.source.fail_at(location, "This truncation bound must be ",
                              tilde.is_discrete ? "an int" : "a scalar", ", but it has type ",
                              to_string(bound.value.type), ".");
    }
    std::vector<Type> arguments = types_of(tilde.density.children);
    arguments.front() = bound.value.type;
    const auto resolve = [&](std::string_view suffix) {
      const std::string name = concat(without_suffix(tilde.density.name), suffix);
      if (!context_.overloads.exists(name)) {
        context_.source.fail_at(location, "Truncation needs the function ", in_quotes(name),
                                ", and there is none.");
      }
      return context_.overloads.resolve(name, arguments, location).callee;
    };
    bound.lcdf = resolve("_lcdf");
    bound.lccdf = resolve("_lccdf");
  }

  Context& context_;
  Location location_ = 0;
  Role role_ = Role::kLocal;
  int loop_depth_ = 0;
};

}  // namespace

void check_statements(Context& context, std::vector<Statement>& statements, Role role) {
  StatementChecker checker(context);
  for (Statement& statement : statements) checker.check(statement, role);
}

}  // namespace mixwell::syntax
