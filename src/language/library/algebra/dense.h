// Matrices of numbers, for the insides of blocks. Nothing here allocates.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "simd/linear.h"

namespace mixwell::language::dense {

// Columns lie one after another.
template <class Number>
struct View {
  Number* data;
  std::size_t rows;
  std::size_t columns;

  std::size_t size() const { return rows * columns; }
  Number* end() const { return data + size(); }
  Number& operator()(std::size_t i, std::size_t j) const { return data[i + j * rows]; }
  operator View<const Number>() const { return {data, rows, columns}; }
};
using Matrix = View<double>;
using ConstMatrix = View<const double>;

constexpr std::size_t triangle_size(std::size_t n) { return n * (n + 1) / 2; }

// A lower triangle: each column from the diagonal down, one after another.
template <class Number>
struct Triangle {
  Number* data;
  std::size_t n;

  Number& operator()(std::size_t i, std::size_t j) const {
    return data[i + j * n - triangle_size(j)];
  }
};

// A rectangle of a matrix.
struct Window {
  std::size_t row;
  std::size_t column;
  std::size_t rows;
  std::size_t columns;
};

constexpr std::size_t kColumnsAtOnce = 64;

// Calls visit(columns, number of the first) for a few of the window's columns at a time.
template <class Visit>
void for_each_panel(ConstMatrix matrix, Window window, Visit visit) {
  std::array<const double*, kColumnsAtOnce> starts;
  for (std::size_t done = 0; done < window.columns; done += kColumnsAtOnce) {
    const std::size_t count = std::min(kColumnsAtOnce, window.columns - done);
    const std::size_t first = window.column + done;
    for (std::size_t k = 0; k < count; ++k) starts[k] = &matrix(window.row, first + k);
    visit(simd::Columns{.count = count, .starts = starts.data()}, first);
  }
}

// Adds to `inout` the window's part of each column j, times weight(j).
template <class Weight>
void add_columns(double* inout, ConstMatrix matrix, Window window, Weight weight) {
  for_each_panel(matrix, window, [&](const simd::Columns& columns, std::size_t first) {
    std::array<double, kColumnsAtOnce> weights;
    for (std::size_t k = 0; k < columns.count; ++k) weights[k] = weight(first + k);
    simd::linear_kernels().add_columns(inout, columns, weights.data(), window.rows);
  });
}

// Calls take(j, product) with the product of `vector` and the window's part of each column j.
template <class Take>
void project(ConstMatrix matrix, Window window, const double* vector, Take take) {
  for_each_panel(matrix, window, [&](const simd::Columns& columns, std::size_t first) {
    std::array<double, kColumnsAtOnce> products;
    simd::linear_kernels().project(products.data(), columns, vector, window.rows);
    for (std::size_t k = 0; k < columns.count; ++k) take(first + k, products[k]);
  });
}

inline void scale(double* inout, double factor, std::size_t n) {
  for (std::size_t i = 0; i < n; ++i) inout[i] *= factor;
}

void add_ab(Matrix sum, ConstMatrix a, ConstMatrix b);   // sum += a b
void add_abt(Matrix sum, ConstMatrix a, ConstMatrix b);  // sum += a b'
void add_atb(Matrix sum, ConstMatrix a, ConstMatrix b);  // sum += a' b

}  // namespace mixwell::language::dense
