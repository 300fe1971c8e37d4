// Parts of containers, and containers joined from parts.
#include <algorithm>
#include <array>

#include "language/library/algebra/matrix.h"
#include "language/library/argument_checks.h"
#include "language/library/function.h"

namespace mixwell::language {
namespace {

// The value whose item k, of `count`, is item source(k) of x.
template <class Source>
Value picked(const Value& x, std::size_t count, Source source) {
  Sizes sizes = x.sizes();
  sizes[0] = count;
  return generate(sizes, [&](std::size_t i) { return x(source(i % count), i / count); });
}

// Along the first index.
Value run_of(const Value& x, Real first, Real length, std::string_view function) {
  const std::size_t count = known_size(length);
  const std::size_t start = run_start(first, count, x.sizes()[0], function);
  if (x.rank() == 1) return x.view(start, 1, {count});
  return count == x.sizes()[0] ? x : picked(x, count, [&](std::size_t k) { return start + k; });
}

Value head(const Arguments& arguments) {
  return run_of(arguments[0], 1, arguments[1][0], arguments.name);
}

Value tail(const Arguments& arguments) {
  const std::size_t size = arguments[0].sizes()[0];
  const std::size_t skipped = size - std::min(size, known_size(arguments[1][0]));
  return run_of(arguments[0], skipped + 1, arguments[1][0], arguments.name);
}

Value segment(const Arguments& arguments) {
  return run_of(arguments[0], arguments[1][0], arguments[2][0], arguments.name);
}

Value row_at(const Arguments& arguments, std::size_t index) {
  const Value& matrix = arguments[0];
  return matrix.item(run_start(arguments[index][0], 1, matrix.sizes()[0], arguments.name));
}

Value column_at(const Arguments& arguments, std::size_t index) {
  const Value& matrix = arguments[0];
  return matrix.column(run_start(arguments[index][0], 1, matrix.sizes()[1], arguments.name));
}

Value sub_row(const Arguments& arguments) {
  return run_of(row_at(arguments, 1), arguments[2][0], arguments[3][0], arguments.name);
}

Value sub_col(const Arguments& arguments) {
  return run_of(column_at(arguments, 2), arguments[1][0], arguments[3][0], arguments.name);
}

Value block(const Arguments& arguments) {
  const Value& matrix = arguments[0];
  const std::size_t rows = matrix.sizes()[0];
  const std::size_t columns = known_size(arguments[4][0]);
  const std::size_t start = run_start(arguments[2][0], columns, matrix.sizes()[1], arguments.name);
  return run_of(matrix.view(start * rows, 1, {rows, columns}), arguments[1][0], arguments[3][0],
                arguments.name);
}

Value reverse(const Arguments& arguments) {
  const std::size_t count = arguments[0].sizes()[0];
  return picked(arguments[0], count, [&](std::size_t k) { return count - 1 - k; });
}

// Along `axis`, which is the first or the last.
Value joined(const Value& a, const Value& b, std::size_t axis, std::string_view function) {
  Sizes sizes = a.sizes();
  sizes[axis] = b.sizes()[axis];
  if (sizes != b.sizes()) {
    fault(function, " cannot join the sizes ", sizes_text(a.sizes()), " and ",
          sizes_text(b.sizes()));
  }
  sizes[axis] += a.sizes()[axis];
  const std::size_t from_a = axis == 0 ? a.sizes()[0] : a.size();
  const std::size_t from_b = axis == 0 ? b.sizes()[0] : b.size();
  return generate(sizes, [&](std::size_t i) {
    const std::size_t turn = i / (from_a + from_b);
    const std::size_t k = i % (from_a + from_b);
    return k < from_a ? a[turn * from_a + k] : b[turn * from_b + k - from_a];
  });
}

template <std::size_t kAxis>
Value append(const Arguments& arguments) {
  const auto part = [&](std::size_t k) { return as_matrix(arguments[k], arguments.types[k]); };
  const Value whole = joined(part(0), part(1), kAxis, arguments.name);
  return arguments.result == syntax::kMatrix ? whole : whole.reshaped({whole.size()});
}

// The items of an empty array have no sizes to match.
Value append_array(const Arguments& arguments) {
  if (arguments[0].sizes()[0] == 0) return arguments[1];
  if (arguments[1].sizes()[0] == 0) return arguments[0];
  return joined(arguments[0], arguments[1], 0, arguments.name);
}

constexpr std::string_view kEnd =
    "vector(vector, int); row_vector(row_vector, int); array[] T(array[] T, int)";

constexpr auto kFunctions = std::to_array<Function>({
    {"head", kEnd, head},
    {"tail", kEnd, tail},
    {"segment",
     "vector(vector, int first, int size); row_vector(row_vector, int first, int size); "
     "array[] T(array[] T, int first, int size)",
     segment},
    {"row", "row_vector(matrix, int)", [](const Arguments& x) { return row_at(x, 1); }},
    {"col", "vector(matrix, int)", [](const Arguments& x) { return column_at(x, 1); }},
    {"sub_row", "row_vector(matrix, int i, int j, int size)", sub_row},
    {"sub_col", "vector(matrix, int i, int j, int size)", sub_col},
    {"block", "matrix(matrix, int i, int j, int rows, int columns)", block},
    {"reverse", "vector(vector); row_vector(row_vector); array[] T(array[] T)", reverse},
    {"append_row",
     "vector(vector, vector or real); vector(real, vector); "
     "matrix(matrix or row_vector, matrix or row_vector)",
     append<0>},
    {"append_col",
     "row_vector(row_vector, row_vector or real); row_vector(real, row_vector); "
     "matrix(matrix or vector, matrix or vector)",
     append<1>},
    {"append_array", "array[] T(array[] T, array[] T)", append_array},
});

}  // namespace

std::span<const Function> slice_functions() { return kFunctions; }

}  // namespace mixwell::language
