// Matrices in compressed rows: the nonzero elements w, their columns v, and where each row starts
// in them, u. All count from 1.
#include <array>
#include <cstdint>
#include <vector>

#include "language/library/argument_checks.h"
#include "language/library/function.h"

namespace mixwell::language {
namespace {

// The arguments m, n, w, v and u.
class CompressedRows {
 public:
  explicit CompressedRows(const Arguments& arguments)
      : arguments_(arguments), sizes_{known_size(arguments[0][0]), known_size(arguments[1][0])} {
    const Value& starts = arguments[4];
    require_same_sizes(arguments[2].sizes(), arguments[3].sizes(), arguments.name);
    require_same_sizes({sizes_[0] + 1}, starts.sizes(), arguments.name);
    bool valid = start(0) == 0 && start(sizes_[0]) == std::ssize(arguments[2]);
    for (std::size_t i = 0; i < sizes_[0]; ++i) valid = valid && start(i) <= start(i + 1);
    if (!valid) {
      fault("the argument u of ", arguments.name, " must rise from 1 to ", arguments[2].size() + 1);
    }
  }

  const Sizes& sizes() const { return sizes_; }
  Value elements(std::size_t row) const {
    const std::size_t count = start(row + 1) - start(row);
    return arguments_[2].view(start(row), 1, {count});
  }
  // Of a row's element k.
  std::size_t column(std::size_t row, std::size_t k) const {
    return run_start(arguments_[3][start(row) + k], 1, sizes_[1], arguments_.name);
  }

 private:
  std::int64_t start(std::size_t row) const { return known(arguments_[4][row], "an index") - 1; }

  const Arguments& arguments_;
  Sizes sizes_;
};

Value times_vector(const Arguments& arguments) {
  const CompressedRows matrix(arguments);
  const Value& vector = arguments[5];
  require_same_sizes({matrix.sizes()[1]}, vector.sizes(), arguments.name);
  return generate({matrix.sizes()[0]}, [&](std::size_t i) {
    const Value elements = matrix.elements(i);
    const Value met =
        generate(elements.sizes(), [&](std::size_t k) { return vector[matrix.column(i, k)]; });
    return graph::dot(elements.strided(), met.strided());
  });
}

Value to_dense(const Arguments& arguments) {
  const CompressedRows matrix(arguments);
  Value result(matrix.sizes(), 0);
  for (std::size_t i = 0; i < matrix.sizes()[0]; ++i) {
    const Value elements = matrix.elements(i);
    for (std::size_t k = 0; k < elements.size(); ++k)
      result.set(i, matrix.column(i, k), elements[k]);
  }
  return result;
}

struct Extracted {
  std::vector<Real> w;
  std::vector<Real> v;
  std::vector<Real> u = {1};
};

template <std::vector<Real> Extracted::*kPart>
Value extract(const Arguments& arguments) {
  const Value& matrix = arguments[0];
  if (!matrix.is_constant()) throw graph::Untraceable{"the pattern of a sparse matrix"};
  Extracted parts;
  for (std::size_t i = 0; i < matrix.sizes()[0]; ++i) {
    for (std::size_t j = 0; j < matrix.sizes()[1]; ++j) {
      if (matrix(i, j).is(0)) continue;
      parts.w.push_back(matrix(i, j));
      parts.v.emplace_back(j + 1);
    }
    parts.u.emplace_back(parts.w.size() + 1);
  }
  return {Sizes{(parts.*kPart).size()}, parts.*kPart};
}

constexpr auto kFunctions = std::to_array<Function>({
    {"csr_matrix_times_vector",
     "vector(int m, int n, vector w, array[] int v, array[] int u, vector b)", times_vector},
    {"csr_to_dense_matrix", "matrix(int m, int n, vector w, array[] int v, array[] int u)",
     to_dense},
    {"csr_extract_w", "vector(matrix)", extract<&Extracted::w>},
    {"csr_extract_v", "array[] int(matrix)", extract<&Extracted::v>},
    {"csr_extract_u", "array[] int(matrix)", extract<&Extracted::u>},
});

}  // namespace

std::span<const Function> sparse_functions() { return kFunctions; }

}  // namespace mixwell::language
