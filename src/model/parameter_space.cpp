#include "model/parameter_space.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <optional>
#include <utility>

#include "model/transforms/array.h"
#include "model/transforms/elementwise.h"
#include "support/error.h"

namespace mixwell {
namespace {

// An elementwise transform covers `size` elements; a structured one covers one item.
std::unique_ptr<Transform> make_transform(const Declaration& declaration, std::size_t size) {
  return declaration.type->is_structured() ? declaration.type->make_transform(declaration.shape)
                                           : make_elementwise(declaration.range, size);
}

// Whether x and u correspond element by element, in the same order.
bool is_flat(const Declaration& declaration) {
  return !declaration.type->is_structured() &&
         !interleaves(declaration.array_sizes, declaration.shape.size());
}

// The last of `parts` to start at or before i.
template <class Part>
const Part& part_holding(const std::vector<Part>& parts, std::size_t Part::*start, std::size_t i) {
  return *std::prev(std::partition_point(parts.begin(), parts.end(),
                                         [&](const Part& part) { return part.*start <= i; }));
}

bool is_missing(double value) { return std::isnan(value); }

std::optional<Violation> try_unconstrain(const Transform& transform, const std::vector<double>& x,
                                         double* scratch, std::vector<double>& u) {
  if (const auto gap = std::find_if(x.begin(), x.end(), is_missing); gap != x.end()) {
    return Violation{gap - x.begin(), "be given along with the rest of its vector or matrix"};
  }
  if (auto violation = transform.check(x.data(), scratch)) return violation;
  transform.unconstrain(x.data(), scratch, u.data());
  if (all_finite(u.data(), u.size())) return std::nullopt;
  return Violation{std::nullopt, "be less extreme: it overflows on the unconstrained scale"};
}

}  // namespace

ParameterSpace::ParameterSpace(std::vector<Declaration> declarations)
    : declarations_(std::move(declarations)),
      element_names_(mixwell::element_names(declarations_)) {
  add_variables();
  add_runs();
}

void ParameterSpace::add_variables() {
  for (std::size_t i = 0; i < declarations_.size(); ++i) {
    const std::size_t size = declarations_[i].size();
    if (size == 0) continue;
    variables_.push_back({i, size_, dimension_, make_transform(declarations_[i], 1)});
    const Transform& piece = *variables_.back().piece;
    size_ += size;
    dimension_ += size / piece.size() * piece.dimension();
  }
}

void ParameterSpace::add_runs() {
  for (auto first = variables_.begin(); first != variables_.end();) {
    const Declaration& declaration = declaration_of(*first);
    const auto next = std::find_if_not(first + 1, variables_.end(), [&](const Variable& variable) {
      const Declaration& neighbour = declaration_of(variable);
      return is_flat(declaration) && is_flat(neighbour) && neighbour.range == declaration.range;
    });
    const std::size_t end = next == variables_.end() ? size_ : next->x_at;
    std::unique_ptr<Transform> transform = make_transform(declaration, end - first->x_at);
    if (!is_flat(declaration)) {
      transform =
          make_array(declaration.array_sizes, declaration.shape.size(), std::move(transform));
    }
    runs_.push_back({first->x_at, first->u_at, scratch_size_, std::move(transform)});
    scratch_size_ += runs_.back().transform->scratch_size();
    first = next;
  }
}

double ParameterSpace::constrain(std::span<const double> u, std::span<double> x,
                                 std::span<double> scratch) const {
  double log_jacobian = 0;
  for (const Run& run : runs_) {
    const Constrained part = run.transform->constrain(u.data() + run.u_at, x.data() + run.x_at,
                                                      scratch.data() + run.scratch_at);
    if (!part.inside) return -std::numeric_limits<double>::infinity();
    log_jacobian += part.log_jacobian;
  }
  return log_jacobian;
}

void ParameterSpace::pull_back(std::span<const double> u, std::span<const double> x,
                               std::span<const double> grad_x, std::span<double> scratch,
                               std::span<double> grad_u) const {
  for (const Run& run : runs_) {
    run.transform->pull_back(u.data() + run.u_at, x.data() + run.x_at, {grad_x.data() + run.x_at},
                             scratch.data() + run.scratch_at, grad_u.data() + run.u_at);
  }
}

bool ParameterSpace::contains(std::span<const double> x, std::span<double> scratch) const {
  return std::none_of(runs_.begin(), runs_.end(), [&](const Run& run) {
    return run.transform->check(x.data() + run.x_at, scratch.data() + run.scratch_at).has_value();
  });
}

std::size_t ParameterSpace::unconstrain(std::span<const double> x, std::span<double> u) const {
  std::size_t count = 0;
  for (const Variable& variable : variables_)
    count += unconstrain(variable, x, u, OnInvalid::kFail);
  return count;
}

std::size_t ParameterSpace::unconstrain_where_valid(std::span<const double> x,
                                                    std::span<double> u) const {
  std::size_t count = 0;
  for (const Variable& variable : variables_)
    count += unconstrain(variable, x, u, OnInvalid::kSkip);
  return count;
}

std::size_t ParameterSpace::unconstrain(const Variable& variable, std::span<const double> x,
                                        std::span<double> u, OnInvalid on_invalid) const {
  const Transform& transform = *variable.piece;
  std::vector<double> values(transform.size());
  std::vector<double> coordinates(transform.dimension());
  std::vector<double> scratch(transform.scratch_size());
  const std::size_t pieces = declaration_of(variable).size() / values.size();
  std::size_t count = 0;
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    for (std::size_t k = 0; k < values.size(); ++k) values[k] = x[element_of(variable, piece, k)];
    if (std::all_of(values.begin(), values.end(), is_missing)) continue;
    if (const auto violation = try_unconstrain(transform, values, scratch.data(), coordinates)) {
      if (on_invalid == OnInvalid::kFail) fail_for(variable, piece, *violation, x);
      continue;
    }
    std::copy(coordinates.begin(), coordinates.end(),
              u.data() + variable.u_at + piece * coordinates.size());
    count += coordinates.size();
  }
  return count;
}

void ParameterSpace::fail_for(const Variable& variable, std::size_t piece,
                              const Violation& violation, std::span<const double> x) const {
  std::string subject = piece_name(variable, piece);
  if (violation.element || !declaration_of(variable).type->is_structured()) {
    const std::size_t i = element_of(variable, piece, violation.element.value_or(0));
    subject =
        concat(element_names_[i], " is ", is_missing(x[i]) ? "missing" : concat(x[i]), ", but it");
  }
  fail(MW_ERROR_ARGUMENT, subject, " must ", violation.rule,
       violation.number ? concat(" ", *violation.number) : "", ". Give values that fit \"",
       declaration_text(declaration_of(variable)), "\".");
}

std::string ParameterSpace::coordinate_name(std::size_t i) const {
  const Variable& variable = part_holding(variables_, &Variable::u_at, i);
  return piece_name(variable, (i - variable.u_at) / variable.piece->dimension());
}

std::string ParameterSpace::coordinate_key(std::size_t i) const {
  const Variable& variable = part_holding(variables_, &Variable::u_at, i);
  const Declaration& declaration = declaration_of(variable);
  if (!declaration.type->is_structured()) return coordinate_name(i) + range_text(declaration.range);
  return concat(coordinate_name(i), " ", item_type_text(declaration), " ",
                (i - variable.u_at) % variable.piece->dimension() + 1);
}

bool ParameterSpace::is_unbounded(std::size_t i) const {
  const Declaration& declaration = declaration_of(part_holding(variables_, &Variable::u_at, i));
  return !declaration.type->is_structured() && !declaration.range.is_bounded();
}

bool ParameterSpace::is_constant(std::size_t i) const {
  const Run& run = part_holding(runs_, &Run::x_at, i);
  return run.transform->is_constant(i - run.x_at);
}

std::string ParameterSpace::first_tied_variable() const {
  for (const Variable& variable : variables_) {
    if (variable.piece->has_equality()) return declaration_of(variable).name;
  }
  return "";
}

std::string ParameterSpace::signature() const {
  std::string text;
  for (const Declaration& declaration : declarations_) {
    text += concat(text.empty() ? "" : " ", declaration_text(declaration), ";");
  }
  return text;
}

const Declaration& ParameterSpace::declaration_of(const Variable& variable) const {
  return declarations_[variable.declaration];
}

// The index in x of a piece's kth value.
std::size_t ParameterSpace::element_of(const Variable& variable, std::size_t piece,
                                       std::size_t k) const {
  const Declaration& declaration = declaration_of(variable);
  return variable.x_at + declared_position(declaration.array_sizes, declaration.shape.size(),
                                           piece * variable.piece->size() + k);
}

std::string ParameterSpace::piece_name(const Variable& variable, std::size_t piece) const {
  const Declaration& declaration = declaration_of(variable);
  const std::size_t first = element_of(variable, piece, 0);
  if (!declaration.type->is_structured()) return element_names_[first];
  return indexed_name(declaration.name, declaration.array_sizes, first - variable.x_at);
}

}  // namespace mixwell
