// Stan's products, divisions and decompositions of matrices.
#include <array>

#include "language/library/algebra/cholesky.h"
#include "language/library/algebra/product.h"
#include "language/library/algebra/spectrum.h"

namespace mixwell::language {
namespace {

MatrixOperand matrix_of(const Arguments& arguments, std::size_t k = 0) {
  return {arguments.name, "matrix", arguments[k]};
}

constexpr std::string_view kMatrixToMatrix = "matrix(matrix)";

constexpr auto kFunctions = std::to_array<Function>({
    {"cholesky_decompose", kMatrixToMatrix,
     [](const Arguments& a) { return cholesky_factor(matrix_of(a)); }},
    {"eigenvalues_sym", "vector(matrix)",
     [](const Arguments& a) { return spectrum_of(matrix_of(a)).values; }},
    {"eigenvectors_sym", kMatrixToMatrix,
     [](const Arguments& a) { return spectrum_of(matrix_of(a)).vectors; }},
    {"crossprod", kMatrixToMatrix,
     [](const Arguments& a) { return symmetric_product(transposed(a[0]), a[0]); }},
    {"tcrossprod", kMatrixToMatrix, [](const Arguments& a) { return times_own_transpose(a[0]); }},
    {"multiply_lower_tri_self_transpose", kMatrixToMatrix,
     [](const Arguments& a) { return times_own_transpose(lower_part(a[0])); }},
});

}  // namespace

std::span<const Function> linear_algebra_functions() { return kFunctions; }

}  // namespace mixwell::language
