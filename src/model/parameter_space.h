// The declared values x of a model's parameters, and the unconstrained coordinates u that samplers
// move in. x has the variables in order, each with its first index fastest; u has Stan's order.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draws/columns.h"
#include "model/declaration.h"
#include "model/transforms/transform.h"
#include "model/variables.h"

namespace mixwell {

// Immutable, so threads may share one if each brings its own scratch.
class ParameterSpace {
 public:
  explicit ParameterSpace(std::vector<Declaration> declarations);

  std::size_t size() const { return size_; }
  std::size_t dimension() const { return dimension_; }
  std::size_t scratch_size() const { return scratch_size_; }
  const Variables& declared() const { return declared_; }
  const std::vector<Declaration>& declarations() const { return declared_.declarations(); }
  const std::vector<std::string>& element_names() const { return declared_.element_names(); }

  // Fills x and returns the log Jacobian. Returns -inf, with x filled only as far as the variable
  // at fault, unless x as rounded is finite and strictly inside its constraints. Does not allocate.
  double constrain(std::span<const double> u, std::span<double> x, std::span<double> scratch) const;
  // The same, but makes all of x NaN in that case.
  void constrain_or_nan(std::span<const double> u, std::span<double> x,
                        std::span<double> scratch) const;

  // The gradient of lp(x(u)) + weight * log Jacobian, given that of lp. Takes u, x and scratch as a
  // successful constrain left them, and ignores grad_x at constant elements. Does not allocate.
  void pull_back(std::span<const double> u, std::span<const double> x,
                 std::span<const double> grad_x, std::span<double> scratch,
                 std::span<double> grad_u, double jacobian_weight = 1) const;

  // Whether x is strictly inside its constraints, with equalities to 1e-8. Overwrites scratch and
  // does not allocate.
  bool contains(std::span<const double> x, std::span<double> scratch) const;
  // For an x that is outside because a varying range is invalid there, says so. Otherwise "".
  std::string why_no_range(std::span<const double> x) const;
  // Restores the equalities of structured values that miss them by no more than printing would.
  void mend_rounding(std::span<double> x) const;

  // Sets the coordinates that x determines and returns their number. NaN in x means "not given".
  // Fails with MW_ERROR_ARGUMENT for a broken constraint, a structured value given in part, or a
  // value given without those that its range reads.
  std::size_t unconstrain(std::span<const double> x, std::span<double> u) const;
  // The same, but skips such values.
  std::size_t unconstrain_where_valid(std::span<const double> x, std::span<double> u) const;

  // Changes `u`, which arrives as the coordinates of `from`, to those of `to`, which must be
  // inside. Coordinates that the change does not bear on stay as they are. Overwrites scratch.
  void follow(std::span<const double> from, std::span<const double> to, std::span<double> u,
              std::span<double> scratch) const;
  // "p must sum to 1, but it sums to 2", or "" if x is inside or has only rounded onto a bound or
  // overflowed. It looks at integers alone unless `reals` is set.
  std::string broken_rule(std::span<const double> x, bool reals) const;

  // The least that has coordinates of its own: an element, or a whole structured value.
  struct Piece {
    const Declaration* declaration;
    const Transform* transform;
    std::size_t coordinate;  // its first
    std::size_t free;        // how many of its elements are not constant
  };
  std::vector<Piece> pieces_by_element() const;

  // The element ("beta[2]") or structured value ("L", "p[2]") that coordinate i belongs to.
  std::string coordinate_name(std::size_t i) const;
  // Unique, and equal in two spaces only where the coordinate means the same.
  std::string coordinate_key(std::size_t i) const;
  // Whether coordinate i maps to its value by identity, or by offset and multiplier.
  bool is_unbounded(std::size_t i) const;
  // The bounds of coordinate i, if it is an integer.
  std::optional<Range> integer_range(std::size_t i) const;
  // The first integer variable, or "".
  std::string first_integer() const;
  // Whether element i of x is the same at every u.
  bool is_constant(std::size_t i) const { return declared_.is_constant(i); }
  bool is_integer(std::size_t i) const;
  ColumnTraits traits(std::size_t i) const;
  // The first variable whose values obey an equality, which no random walk on x can keep; or "".
  std::string first_tied_variable() const;
  // The declarations as canonical text.
  std::string signature() const { return declared_.signature(); }

 private:
  // A variable that has values, seen as a row of pieces: elements, or whole structured values.
  struct Variable {
    std::size_t declaration;
    std::size_t x_at;
    std::size_t u_at;
    std::shared_ptr<const Transform> piece;
    std::vector<Range> data_ranges;  // by element, for a varying range that reads only data
  };

  // One call for constrain and pull_back: a variable, or neighbours with one elementwise range.
  struct Run {
    std::size_t x_at;
    std::size_t u_at;
    std::size_t scratch_at;
    std::shared_ptr<const Transform> transform;
    const VaryingRange* varying;  // if any, its own scratch follows the transform's
  };

  enum class OnInvalid { kFail, kSkip };

  void add_variables();
  void add_runs();
  static bool evaluate_range(const Run& run, const double* x, double* scratch);
  static bool holds(const Run& run, const double* x, double* scratch);
  std::optional<Range> fixed_range(std::size_t coordinate) const;
  std::optional<Range> fixed_range(const Variable& variable, std::size_t element) const;
  std::size_t unconstrain(std::span<const double> x, std::span<double> u,
                          OnInvalid on_invalid) const;
  std::size_t unconstrain(const Variable& variable, std::span<double> x, std::span<double> u,
                          OnInvalid on_invalid) const;
  std::vector<Range> given_ranges(const Variable& variable, std::span<const double> x,
                                  OnInvalid on_invalid) const;
  std::string describe(const Variable& variable, std::size_t piece, const Violation& violation,
                       std::span<const double> x) const;
  const Declaration& declaration_of(const Variable& variable) const;
  std::size_t element_of(const Variable& variable, std::size_t piece, std::size_t k) const;
  std::string piece_name(const Variable& variable, std::size_t piece) const;

  Variables declared_;
  std::vector<Variable> variables_;
  std::vector<Run> runs_;
  std::size_t size_ = 0;
  std::size_t dimension_ = 0;
  std::size_t scratch_size_ = 0;
  // Ranges read only this many values from the start of x. Their gradient ends the scratch.
  std::size_t read_by_ranges_ = 0;
};

}  // namespace mixwell
