// What the checker needs to know of the function library.
//
// A built-in's signatures are text, which is read only if a program uses the function. Overloads
// are separated by semicolons, arguments may have names, and a bar may replace a comma:
//
//   "real(real, real); vector(matrix, vector); array[,] real(matrix m)"
//   "real(reals y | reals mu, reals sigma)"
//
// An int may stand for a real, in arrays too. The overload with the fewest such promotions wins,
// and of equals the first. Beside Stan's own types, an argument may be
//
//   reals         int, real, array[] int, array[] real, vector or row_vector
//   ints          int or array[] int
//   vectors       vector or array[] vector
//   row_vectors   row_vector or array[] row_vector
//   any           any type
//   any_int       int, or an array of ints of any rank
//   T             any type, but the same (after promotion) throughout the overload
//   A or B        either, as in "vectors or row_vectors"
//
// and a result may be
//
//   T                 what T stood for
//   reals, ints,      one value, or an array of them if any argument of these four plural types
//   vectors, ...      is given more than one: the rule of _rng functions
//   elementwise       the type of the arguments that are containers, with reals for ints; real if
//                     there are none. Containers must agree in type, except that an any_int
//                     goes with anything of the same number of indices.
//   elementwise_int   the same with ints
//
// `array[]` may precede T, any and any_int, and then asks for at least that rank. For example:
//
//   exp           elementwise(any)
//   abs           T(T)
//   pow           elementwise(any, any)
//   ldexp         elementwise(any, any_int)
//   size          int(any)
//   rep_array     array[] T(T, int); array[,] T(T, int, int)
//   head          vector(vector, int); row_vector(row_vector, int); array[] T(array[] T, int)
//   poisson_rng   ints(reals)
//
// Operators call add, subtract, multiply, divide, mdivide_right (`/` with a matrix on the right and
// no scalar on the left), int_divide, modulus, mdivide_left, elt_multiply, elt_divide, pow (`^` and
// `.^`), logical_lt, logical_lte, logical_gt, logical_gte, logical_eq, logical_neq, minus, plus,
// logical_negation and transpose, whose signatures must cover scalars too.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mixwell::syntax {

struct Builtin {
  std::uint32_t index = 0;  // the library's own, which calls in the tree keep
  std::string signatures;
};

class Builtins {
 public:
  virtual ~Builtins() = default;

  // Never asked for a _lupdf or _lupmf, which the checker reads as _lpdf and _lpmf.
  virtual std::optional<Builtin> find(std::string_view name) const = 0;

  // Asked only to suggest a name in an error.
  virtual std::vector<std::string> names() const = 0;
};

}  // namespace mixwell::syntax
