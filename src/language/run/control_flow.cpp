#include <algorithm>

#include "language/run/evaluator.h"

namespace mixwell::language {

using graph::Subsite;
using syntax::Statement;

void Evaluator::execute(const syntax::If& branches, const Statement& /*at*/) {
  const Real entry = tracer_.guard;
  const Jumps jumps = active_->jumps;
  std::vector<Real> exits;  // where the branches on nodes run out at their ends
  for (std::size_t k = 0; k < branches.bodies.size() && !tracer_.guard.is(0); ++k) {
    Real condition = 1;
    if (k < branches.conditions.size()) {
      const syntax::Expression& test = branches.conditions[k];
      if (!attempt(test.location, [&] { condition = scalar(test); })) tracer_.guard = condition = 0;
    }
    if (condition.is(0)) continue;
    if (condition.is_constant()) {
      execute(branches.bodies[k]);
      break;
    }
    const Subsite subsite(tracer_, branches.bodies[k].id);
    const Real reached = tracer_.guard;
    const Jumps before = active_->jumps;
    tracer_.guard = graph::both(reached, condition);
    execute(branches.bodies[k]);
    // After a branch that stops all its points, the rest need not tell theirs apart.
    const bool stopped = tracer_.guard.is(0) && active_->jumps == before;
    exits.push_back(
        std::exchange(tracer_.guard, stopped ? reached : graph::both(reached, !condition)));
  }
  if (exits.empty()) return;
  // Points that a branch rejected are lost anyway, so only jumps keep the guard from coming back.
  if (active_->jumps == jumps) {
    tracer_.guard = entry;
    return;
  }
  const Subsite subsite(tracer_, branches.conditions[0].id);
  for (const Real exit : exits) tracer_.guard = graph::either(tracer_.guard, exit);
  // Points that have returned never read this function's variables again.
  if (active_->jumps.breaks != jumps.breaks || active_->jumps.continues != jumps.continues) return;
  for (Variable& variable : active_->variables) {
    if (variable.guard.same_as(entry)) variable.guard = tracer_.guard;
  }
}

// next(trip) sets up that trip, or returns false to end the loop.
template <class Next>
void Evaluator::repeat(const Statement& body, std::optional<std::size_t> trips, Next next) {
  // Each trip of a short loop inside a long one gets its own instructions. Their operands are then
  // regular, as if the program had been written with one vector for each trip.
  constexpr double kShort = 32;
  constexpr double kMostSeparate = 256;
  const auto count = static_cast<double>(trips.value_or(0));
  const bool is_short = trips && count <= kShort && separate_trips_ * count <= kMostSeparate;
  bool separate = is_short && shared_trips_ >= std::max(kShort, 4 * count);
  double& nesting = separate ? separate_trips_ : shared_trips_;
  const Scoped<double> deeper(nesting, nesting * std::max(count, 1.0));
  // So does each trip of a short loop around long ones, which its first trip shows.
  constexpr std::size_t kLongTrip = 2000;
  const std::size_t lanes_before = tracer_.lanes_recorded();

  Loop loop;
  const Scoped<Loop*> inside(active_->loop, &loop);
  Jumps& jumps = active_->jumps;
  const Jumps at_entry = jumps;
  const Real entry = tracer_.guard;
  for (std::size_t trip = 0; !tracer_.guard.is(0) && next(trip); ++trip) {
    if (trip == 1 && is_short)
      separate = separate || tracer_.lanes_recorded() - lanes_before >= kLongTrip;
    const Subsite subsite(tracer_, separate ? trip : 0);
    const Real reached = tracer_.guard;
    const Jumps before = jumps;
    execute(body);
    const bool continued = std::exchange(jumps.continues, before.continues) != before.continues;
    if (continued)
      tracer_.guard = jumps == before ? reached : graph::either(tracer_.guard, loop.continued);
    loop.continued = 0;
  }
  jumps.breaks = at_entry.breaks;
  if (!loop.broken.is(0))
    tracer_.guard = jumps == at_entry ? entry : graph::either(tracer_.guard, loop.broken);
}

void Evaluator::execute(const syntax::For& loop, const Statement& /*at*/) {
  const std::int64_t first = known(scalar(loop.first), "a loop's bound");
  const std::int64_t last = known(scalar(loop.last), "a loop's bound");
  Value& counter = active_->variables[loop.variable.slot].value;
  repeat(*loop.body, std::max<std::int64_t>(last - first + 1, 0), [&](std::size_t trip) {
    const std::int64_t index = first + static_cast<std::int64_t>(trip);
    counter.set(0, static_cast<double>(index));
    // Stan reads the upper bound anew on each trip.
    return index <= (trip == 0 ? last : known(scalar(loop.last), "a loop's bound"));
  });
}

void Evaluator::execute(const syntax::Foreach& loop, const Statement& /*at*/) {
  const Value container = value(loop.container);
  const bool items = loop.container.type.is_array();
  const std::size_t count = items ? container.sizes()[0] : container.size();
  repeat(*loop.body, count, [&](std::size_t trip) {
    if (trip == count) return false;
    active_->variables[loop.variable.slot].value =
        items ? container.item(trip).copy() : Value(container[trip]);
    return true;
  });
}

void Evaluator::execute(const syntax::While& loop, const Statement& /*at*/) {
  const Real entry = tracer_.guard;
  repeat(*loop.body, std::nullopt, [&](std::size_t /*trip*/) {
    bool goes_on = false;
    const bool tested = attempt(loop.condition.location, [&] {
      goes_on = known(scalar(loop.condition), "a loop's condition") != 0;
    });
    if (!tested) tracer_.guard = 0;
    // Once only some points are left in the loop, nothing says when the last of them will leave.
    if (goes_on && !tracer_.guard.same_as(entry)) {
      throw graph::Untraceable{"the end of a loop"};
    }
    return goes_on;
  });
}

void Evaluator::execute(const syntax::Break& /*jump*/, const Statement& at) {
  const Subsite subsite(tracer_, at.id);
  active_->loop->broken = graph::either(active_->loop->broken, std::exchange(tracer_.guard, 0));
  ++active_->jumps.breaks;
}

void Evaluator::execute(const syntax::Continue& /*jump*/, const Statement& at) {
  const Subsite subsite(tracer_, at.id);
  active_->loop->continued =
      graph::either(active_->loop->continued, std::exchange(tracer_.guard, 0));
  ++active_->jumps.continues;
}

void Evaluator::execute(const syntax::Return& jump, const Statement& at) {
  if (jump.value) {
    const Value result = value(*jump.value);
    const Subsite subsite(tracer_, at.id);
    // A copy, because the other points go on, and may assign to the variable that it is a view of.
    const bool others_go_on = !tracer_.guard.is_constant();
    std::optional<Value>& earlier = active_->result;
    earlier = earlier        ? chosen(tracer_.guard, result, *earlier)
              : others_go_on ? result.copy()
                             : result;
  }
  tracer_.guard = 0;
  ++active_->jumps.returns;
}

}  // namespace mixwell::language
