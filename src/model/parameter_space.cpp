#include "model/parameter_space.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "model/transforms/array.h"
#include "model/transforms/elementwise.h"
#include "model/transforms/integers.h"
#include "model/transforms/varying.h"
#include "model/value_check.h"
#include "support/error.h"

namespace mixwell {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr Range kNoRange{.lower = kNan, .upper = kNan};

// An elementwise transform covers `size` elements; a structured one covers one item.
std::unique_ptr<Transform> make_transform(const Declaration& declaration, std::size_t size) {
  if (declaration.type->is_integer()) return make_integers(declaration.range, size);
  return declaration.type->is_structured() ? declaration.structure()
                                           : make_elementwise(declaration.range, size);
}

// Whether x and u correspond element by element, in the same order and by one map.
bool is_flat(const Declaration& declaration) {
  return !declaration.type->is_structured() && !declaration.varying &&
         !interleaves(declaration.array_sizes, declaration.shape.size());
}

std::unique_ptr<Transform> make_run_transform(const Declaration& declaration, std::size_t size) {
  if (declaration.varying) {
    return make_varying(declaration.varying->layout(), declaration.array_sizes,
                        declaration.shape.size());
  }
  std::unique_ptr<Transform> transform = make_transform(declaration, size);
  if (is_flat(declaration)) return transform;
  return make_array(declaration.array_sizes, declaration.shape.size(), std::move(transform));
}

// A varying range at x, element by element. If its expressions reject, each is invalid.
std::vector<Range> ranges_at(const Declaration& declaration, const double* x) {
  const VaryingRange& varying = *declaration.varying;
  const RangeLayout layout = varying.layout();
  std::vector<Range> ranges(declaration.size(), kNoRange);
  std::vector<double> fields(layout.size(ranges.size()));
  std::vector<double> scratch(varying.scratch_size());
  if (!varying.evaluate(x, fields.data(), scratch.data())) return ranges;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    ranges[i] = range_at(layout, fields.data(), ranges.size(), i);
  }
  return ranges;
}

std::string describe_invalid(const Declaration& declaration, std::size_t element,
                             const Range& range) {
  return concat("the range ", declaration.varying->text(), " of ",
                indexed_name(declaration.name, declaration.sizes(), element), " comes to ",
                range_text(range), ", which allows no value");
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

// A round trip through the coordinates gives a value that obeys the equalities.
void mend(const Transform& transform, std::vector<double>& x) {
  constexpr double kPrintingError = 1e-4;
  std::vector<double> scratch(transform.scratch_size());
  if (!transform.check(x.data(), scratch.data())) return;
  std::vector<double> u(transform.dimension());
  std::vector<double> mended(x.size());
  transform.unconstrain(x.data(), scratch.data(), u.data());
  if (!transform.constrain(u.data(), mended.data(), scratch.data()).inside) return;
  double largest = 0;
  for (const double value : mended) largest = std::max(largest, std::abs(value));
  const auto close = [&](double a, double b) {
    return std::abs(a - b) <= kPrintingError * largest;
  };
  if (std::equal(x.begin(), x.end(), mended.begin(), close)) x = mended;
}

}  // namespace

ParameterSpace::ParameterSpace(std::vector<Declaration> declarations)
    : declared_(std::move(declarations)) {
  add_variables();
  add_runs();
}

void ParameterSpace::add_variables() {
  for (std::size_t i = 0; i < declarations().size(); ++i) {
    const Declaration& declaration = declarations()[i];
    const std::size_t size = declaration.size();
    if (size == 0) continue;
    variables_.push_back({i, size_, dimension_, make_transform(declaration, 1), {}});
    if (declaration.varying && declaration.varying->inputs().empty()) {
      variables_.back().data_ranges = ranges_at(declaration, std::vector(size_, kNan).data());
    }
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
      return is_flat(declaration) && is_flat(neighbour) && neighbour.range == declaration.range &&
             neighbour.type->is_integer() == declaration.type->is_integer();
    });
    const std::size_t end = next == variables_.end() ? size_ : next->x_at;
    const VaryingRange* varying = declaration.varying.get();
    runs_.push_back({first->x_at, first->u_at, scratch_size_,
                     make_run_transform(declaration, end - first->x_at), varying});
    scratch_size_ += runs_.back().transform->scratch_size();
    first = next;
    if (varying == nullptr) continue;
    scratch_size_ += varying->scratch_size();
    for (const std::size_t input : varying->inputs()) {
      const Run& read = part_holding(runs_, &Run::x_at, input);
      read_by_ranges_ = std::max(read_by_ranges_, read.x_at + read.transform->size());
    }
  }
  scratch_size_ += read_by_ranges_;
}

// Puts a run's varying range, if it has one, where its transform looks for it.
bool ParameterSpace::evaluate_range(const Run& run, const double* x, double* scratch) {
  double* ranges = scratch + run.scratch_at;
  return run.varying == nullptr ||
         run.varying->evaluate(x, ranges, ranges + run.transform->scratch_size());
}

double ParameterSpace::constrain(std::span<const double> u, std::span<double> x,
                                 std::span<double> scratch) const {
  double log_jacobian = 0;
  for (const Run& run : runs_) {
    if (!evaluate_range(run, x.data(), scratch.data())) return -kInfinity;
    const Constrained part = run.transform->constrain(u.data() + run.u_at, x.data() + run.x_at,
                                                      scratch.data() + run.scratch_at);
    if (!part.inside) return -kInfinity;
    log_jacobian += part.log_jacobian;
  }
  return log_jacobian;
}

void ParameterSpace::constrain_or_nan(std::span<const double> u, std::span<double> x,
                                      std::span<double> scratch) const {
  if (constrain(u, x, scratch) == -kInfinity) std::fill(x.begin(), x.end(), kNan);
}

// Goes backwards, so that a variable has heard from every range that reads it before its own turn.
void ParameterSpace::pull_back(std::span<const double> u, std::span<const double> x,
                               std::span<const double> grad_x, std::span<double> scratch,
                               std::span<double> grad_u, double jacobian_weight) const {
  double* grad_read = scratch.data() + (scratch_size_ - read_by_ranges_);
  std::copy_n(grad_x.data(), read_by_ranges_, grad_read);
  for (std::size_t i = runs_.size(); i-- > 0;) {
    const Run& run = runs_[i];
    const Transform& transform = *run.transform;
    const double* gradient = run.x_at < read_by_ranges_ ? grad_read : grad_x.data();
    double* own = scratch.data() + run.scratch_at;
    transform.pull_back(u.data() + run.u_at, x.data() + run.x_at,
                        {gradient + run.x_at, jacobian_weight}, own, grad_u.data() + run.u_at);
    if (run.varying == nullptr || run.varying->inputs().empty()) continue;
    run.varying->pull_back(own + run.varying->layout().size(transform.size()),
                           own + transform.scratch_size(), grad_read);
  }
}

bool ParameterSpace::holds(const Run& run, const double* x, double* scratch) {
  return evaluate_range(run, x, scratch) &&
         !run.transform->check(x + run.x_at, scratch + run.scratch_at);
}

bool ParameterSpace::contains(std::span<const double> x, std::span<double> scratch) const {
  return std::all_of(runs_.begin(), runs_.end(),
                     [&](const Run& run) { return holds(run, x.data(), scratch.data()); });
}

std::string ParameterSpace::why_no_range(std::span<const double> x) const {
  std::vector<double> scratch(scratch_size_);
  const auto outside = std::find_if_not(runs_.begin(), runs_.end(), [&](const Run& run) {
    return holds(run, x.data(), scratch.data());
  });
  if (outside == runs_.end() || outside->varying == nullptr) return "";
  const Declaration& declaration =
      declaration_of(part_holding(variables_, &Variable::x_at, outside->x_at));
  const std::vector<Range> ranges = ranges_at(declaration, x.data());
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    if (!ranges[i].is_valid()) return describe_invalid(declaration, i, ranges[i]);
  }
  return "";
}

void ParameterSpace::mend_rounding(std::span<double> x) const {
  for (const Variable& variable : variables_) {
    if (!variable.piece->has_equality()) continue;
    std::vector<double> values(variable.piece->size());
    for (std::size_t piece = 0; piece < declaration_of(variable).items(); ++piece) {
      for (std::size_t k = 0; k < values.size(); ++k) values[k] = x[element_of(variable, piece, k)];
      mend(*variable.piece, values);
      for (std::size_t k = 0; k < values.size(); ++k) x[element_of(variable, piece, k)] = values[k];
    }
  }
}

std::size_t ParameterSpace::unconstrain(std::span<const double> x, std::span<double> u) const {
  return unconstrain(x, u, OnInvalid::kFail);
}

std::size_t ParameterSpace::unconstrain_where_valid(std::span<const double> x,
                                                    std::span<double> u) const {
  return unconstrain(x, u, OnInvalid::kSkip);
}

std::size_t ParameterSpace::unconstrain(std::span<const double> x, std::span<double> u,
                                        OnInvalid on_invalid) const {
  std::vector<double> usable(x.begin(), x.end());
  std::size_t count = 0;
  for (const Variable& variable : variables_) count += unconstrain(variable, usable, u, on_invalid);
  return count;
}

// The elements' varying ranges. Without all that they read, none is valid.
std::vector<Range> ParameterSpace::given_ranges(const Variable& variable, std::span<const double> x,
                                                OnInvalid on_invalid) const {
  const Declaration& declaration = declaration_of(variable);
  const auto inputs = declaration.varying->inputs();
  const auto gap =
      std::find_if(inputs.begin(), inputs.end(), [&](std::size_t i) { return is_missing(x[i]); });
  if (gap == inputs.end()) return ranges_at(declaration, x.data());
  const auto own = x.subspan(variable.x_at, declaration.size());
  if (on_invalid == OnInvalid::kFail && !std::all_of(own.begin(), own.end(), is_missing)) {
    fail(MW_ERROR_ARGUMENT, declaration.name, " is given, but its range ",
         declaration.varying->text(), " depends on ", element_names()[*gap],
         ", which is not. Give ",
         declaration_of(part_holding(variables_, &Variable::x_at, *gap)).name, " as well.");
  }
  return {own.size(), kNoRange};
}

// Makes what it skips NaN in x, since no later range can rest on that.
std::size_t ParameterSpace::unconstrain(const Variable& variable, std::span<double> x,
                                        std::span<double> u, OnInvalid on_invalid) const {
  const Declaration& declaration = declaration_of(variable);
  const std::vector<Range> ranges =
      declaration.varying ? given_ranges(variable, x, on_invalid) : std::vector<Range>();
  std::shared_ptr<const Transform> transform = variable.piece;
  std::vector<double> values(transform->size());
  std::vector<double> coordinates(transform->dimension());
  std::vector<double> scratch;
  const std::size_t pieces = declaration.size() / values.size();
  std::size_t count = 0;
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    for (std::size_t k = 0; k < values.size(); ++k) values[k] = x[element_of(variable, piece, k)];
    if (std::all_of(values.begin(), values.end(), is_missing)) continue;
    if (declaration.varying) {
      const std::size_t i = element_of(variable, piece, 0) - variable.x_at;
      if (on_invalid == OnInvalid::kFail && !ranges[i].is_valid()) {
        fail(MW_ERROR_ARGUMENT, "At these values ", describe_invalid(declaration, i, ranges[i]),
             ". Change the values that it depends on.");
      }
      transform = make_elementwise(ranges[i], 1);
    }
    scratch.resize(transform->scratch_size());
    if (const auto violation = try_unconstrain(*transform, values, scratch.data(), coordinates)) {
      if (on_invalid == OnInvalid::kFail) {
        fail(MW_ERROR_ARGUMENT, describe(variable, piece, *violation, x),
             ". Give values that fit \"", declaration_text(declaration), "\".");
      }
      for (std::size_t k = 0; k < values.size(); ++k) x[element_of(variable, piece, k)] = kNan;
      continue;
    }
    std::copy(coordinates.begin(), coordinates.end(),
              u.data() + variable.u_at + piece * coordinates.size());
    count += coordinates.size();
  }
  return count;
}

std::string ParameterSpace::describe(const Variable& variable, std::size_t piece,
                                     const Violation& violation, std::span<const double> x) const {
  if (!violation.element && declaration_of(variable).type->is_structured()) {
    return violation.sentence(piece_name(variable, piece));
  }
  const std::size_t i = element_of(variable, piece, violation.element.value_or(0));
  return violation.sentence(element_names()[i], is_missing(x[i]) ? "missing" : concat(x[i]));
}

void ParameterSpace::follow(std::span<const double> from, std::span<const double> to,
                            std::span<double> u, std::span<double> scratch) const {
  const auto same = [&](std::size_t i) { return from[i] == to[i]; };
  for (const Run& run : runs_) {
    const auto own = to.subspan(run.x_at, run.transform->size());
    if (std::ranges::equal(own, from.subspan(run.x_at, own.size())) &&
        (run.varying == nullptr || std::ranges::all_of(run.varying->inputs(), same))) {
      continue;
    }
    // A unit vector's coordinates have a length, of which its values say nothing.
    const Transform& piece = *part_holding(variables_, &Variable::x_at, run.x_at).piece;
    const bool has_length = piece.has_equality() && piece.dimension() == piece.size();
    double* const coordinates = u.data() + run.u_at;
    std::vector<double> lengths;
    for (std::size_t at = 0; has_length && at < own.size(); at += piece.size()) {
      const double* first = coordinates + at;
      lengths.push_back(std::sqrt(std::inner_product(first, first + piece.size(), first, 0.0)));
    }
    evaluate_range(run, to.data(), scratch.data());
    run.transform->unconstrain(own.data(), scratch.data() + run.scratch_at, coordinates);
    for (std::size_t i = 0; has_length && i < own.size(); ++i) {
      coordinates[i] *= lengths[i / piece.size()];
    }
  }
}

std::string ParameterSpace::broken_rule(std::span<const double> x, bool reals) const {
  for (const Variable& variable : variables_) {
    const Declaration& declaration = declaration_of(variable);
    if (!reals && !declaration.type->is_integer()) continue;
    const bool only_bounds = !declaration.type->is_structured() && !declaration.type->is_integer();
    const std::vector<Range> ranges =
        declaration.varying ? ranges_at(declaration, x.data()) : std::vector<Range>();
    std::vector<double> values(variable.piece->size());
    std::vector<double> scratch(variable.piece->scratch_size());
    for (std::size_t piece = 0; piece < declaration.size() / values.size(); ++piece) {
      for (std::size_t k = 0; k < values.size(); ++k) {
        const std::size_t i = element_of(variable, piece, k);
        if (std::isnan(x[i])) return concat(element_names()[i], " is NaN");
        values[k] = x[i];
      }
      const Range& range = ranges.empty() ? declaration.range
                                          : ranges[element_of(variable, piece, 0) - variable.x_at];
      const std::optional<Violation> violation =
          only_bounds ? check_bounds(values[0], range.lower, range.upper, 0)
                      : variable.piece->check_given(values.data(), scratch.data());
      if (violation) return describe(variable, piece, *violation, x);
    }
  }
  return "";
}

std::vector<ParameterSpace::Piece> ParameterSpace::pieces_by_element() const {
  std::vector<Piece> pieces(size_);
  for (const Variable& variable : variables_) {
    const Transform& transform = *variable.piece;
    Piece piece{&declaration_of(variable), &transform, variable.u_at, 0};
    for (std::size_t k = 0; k < transform.size(); ++k)
      piece.free += transform.is_constant(k) ? 0 : 1;
    for (std::size_t n = 0; n * transform.size() < piece.declaration->size(); ++n) {
      for (std::size_t k = 0; k < transform.size(); ++k) pieces[element_of(variable, n, k)] = piece;
      piece.coordinate += transform.dimension();
    }
  }
  return pieces;
}

std::string ParameterSpace::coordinate_name(std::size_t i) const {
  const Variable& variable = part_holding(variables_, &Variable::u_at, i);
  return piece_name(variable, (i - variable.u_at) / variable.piece->dimension());
}

std::string ParameterSpace::coordinate_key(std::size_t i) const {
  const Variable& variable = part_holding(variables_, &Variable::u_at, i);
  const Declaration& declaration = declaration_of(variable);
  if (declaration.type->is_integer()) return coordinate_name(i) + " int";
  if (const auto range = fixed_range(i)) return coordinate_name(i) + range_text(*range);
  if (declaration.varying) return coordinate_name(i) + declaration.varying->text();
  return concat(coordinate_name(i), " ", item_type_text(declaration), " ",
                (i - variable.u_at) % variable.piece->dimension() + 1);
}

bool ParameterSpace::is_unbounded(std::size_t i) const {
  if (const auto range = fixed_range(i)) return !range->is_bounded();
  const Declaration& declaration = declaration_of(part_holding(variables_, &Variable::u_at, i));
  return declaration.varying && !declaration.varying->layout().bounds;
}

std::optional<Range> ParameterSpace::integer_range(std::size_t i) const {
  const Declaration& declaration = declaration_of(part_holding(variables_, &Variable::u_at, i));
  return declaration.type->is_integer() ? std::optional(declaration.range) : std::nullopt;
}

bool ParameterSpace::is_integer(std::size_t i) const {
  return declaration_of(part_holding(variables_, &Variable::x_at, i)).type->is_integer();
}

ColumnTraits ParameterSpace::traits(std::size_t i) const {
  using enum ColumnTraits::Role;
  ColumnTraits traits{is_constant(i), is_integer(i) ? kInteger : kReal};
  const std::optional<Range> range = fixed_range(part_holding(variables_, &Variable::x_at, i), i);
  if (range && std::isfinite(range->lower) && std::isfinite(range->upper)) {
    traits.lower = range->lower;
    traits.upper = range->upper;
    traits.constant = range->lower == range->upper;  // an integer with one value
  }
  return traits;
}

std::string ParameterSpace::first_integer() const {
  for (const Variable& variable : variables_) {
    if (declaration_of(variable).type->is_integer()) return declaration_of(variable).name;
  }
  return "";
}

// None for a structured value, or where the range depends on parameters.
std::optional<Range> ParameterSpace::fixed_range(std::size_t coordinate) const {
  const Variable& variable = part_holding(variables_, &Variable::u_at, coordinate);
  if (declaration_of(variable).type->is_structured()) return std::nullopt;
  return fixed_range(variable, element_of(variable, coordinate - variable.u_at, 0));
}

std::optional<Range> ParameterSpace::fixed_range(const Variable& variable,
                                                 std::size_t element) const {
  const Declaration& declaration = declaration_of(variable);
  if (!variable.data_ranges.empty()) return variable.data_ranges[element - variable.x_at];
  if (declaration.varying || declaration.type->is_structured()) return std::nullopt;
  return declaration.range;
}

std::string ParameterSpace::first_tied_variable() const {
  for (const Variable& variable : variables_) {
    if (variable.piece->has_equality()) return declaration_of(variable).name;
  }
  return "";
}

const Declaration& ParameterSpace::declaration_of(const Variable& variable) const {
  return declarations()[variable.declaration];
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
  if (!declaration.type->is_structured()) return element_names()[first];
  return indexed_name(declaration.name, declaration.array_sizes, first - variable.x_at);
}

}  // namespace mixwell
