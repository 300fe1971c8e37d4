// Maps from unconstrained coordinates u to constrained values x, on contiguous arrays. Matrices are
// column-major. Maps, coordinate orders and log Jacobians are those of Stan 2.39.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace mixwell {

struct Shape {
  std::size_t rows = 1;
  std::size_t columns = 1;

  std::size_t size() const { return rows * columns; }
  std::size_t at(std::size_t row, std::size_t column) const { return row + rows * column; }
};

struct Constrained {
  double log_jacobian;  // accurate even where x has rounded onto a bound
  bool inside;          // whether x, as rounded, is finite and strictly inside
};

// The derivatives of some result with respect to the two outputs of Transform::constrain.
struct Adjoint {
  const double* x;
  double log_jacobian = 1;
};

// A broken constraint. It reads as a sentence: the element (or else the whole value), "must", the
// rule, the number.
struct Violation {
  std::optional<std::size_t> element;
  std::string_view rule;
  std::optional<double> number = std::nullopt;

  // "p must sum to 1, but it sums to 2", or with a value "s is 0, but it must be greater than 0".
  std::string sentence(std::string_view subject, std::string_view value = "") const;
};

// Immutable. No call allocates, and no two arrays of a call may overlap.
class Transform {
 public:
  virtual ~Transform() = default;

  std::size_t size() const { return sizes_.x; }
  std::size_t dimension() const { return sizes_.u; }
  std::size_t scratch_size() const { return sizes_.scratch; }

  virtual Constrained constrain(const double* u, double* x, double* scratch) const = 0;
  // Takes u, x and scratch as constrain left them, and never reads the adjoint of a constant.
  virtual void pull_back(const double* u, const double* x, Adjoint adjoint, double* scratch,
                         double* grad_u) const = 0;
  // The first way in which x is not finite and strictly inside.
  std::optional<Violation> check(const double* x, double* scratch) const;
  // The same by Stan's rules for data and computed values, which admit some edges.
  virtual std::optional<Violation> check_given(const double* x, double* scratch) const {
    return check(x, scratch);
  }
  // For an x that passes the first check, or misses only its equalities.
  virtual void unconstrain(const double* x, double* scratch, double* u) const = 0;

  virtual bool is_constant(std::size_t /*element*/) const { return dimension() == 0; }
  virtual bool has_equality() const { return dimension() < size(); }

 protected:
  struct Sizes {
    std::size_t x;
    std::size_t u;
    std::size_t scratch;
  };
  explicit Transform(Sizes sizes) : sizes_(sizes) {}

 private:
  virtual std::optional<Violation> check_finite_values(const double* x, double* scratch) const = 0;

  Sizes sizes_;
};

bool all_finite(const double* values, std::size_t count);

// Equal to Stan's 1e-8, or to the rounding error of numbers of this magnitude where that is more.
bool nearly_equal(double a, double b, double magnitude = 1);

}  // namespace mixwell
