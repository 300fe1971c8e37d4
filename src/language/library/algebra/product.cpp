#include "language/library/algebra/product.h"

#include <algorithm>
#include <memory>

#include "language/library/algebra/dense.h"

namespace mixwell::language {
namespace {

using dense::ConstMatrix;

// One side of a product: either constants, which it holds, or a run of the block's inputs.
class Factor {
 public:
  Factor(const Value& value, std::vector<Real>& inputs)
      : rows_(rows_of(value)), columns_(columns_of(value)), first_(inputs.size()) {
    const graph::Strided elements = value.strided();
    if (elements.is_constant()) {
      constants_ = elements.lasting && elements.stride == 1 ? value : value.copy();
    } else {
      for (std::size_t i = 0; i < value.size(); ++i) inputs.push_back(value[i]);
    }
  }

  bool varies() const { return constants_.rank() == 0; }
  ConstMatrix values(const double* inputs) const {
    return {varies() ? inputs + first_ : constants_.strided().data, rows_, columns_};
  }
  dense::Matrix adjoints(double* all) const { return {all + first_, rows_, columns_}; }

 private:
  std::size_t rows_;
  std::size_t columns_;
  std::size_t first_;
  Value constants_;
};

class Product : public graph::Block {
 public:
  Product(const Value& a, const Value& b, std::vector<Real>& inputs)
      : a_(a, inputs), b_(b, inputs), rows_(rows_of(a)), columns_(columns_of(b)) {}

  std::size_t outputs() const override { return element_count({rows_, columns_}); }

  bool forward(const Arrays& arrays, bool /*backward_follows*/, mw_call& /*call*/) const override {
    std::fill(arrays.out.begin(), arrays.out.end(), 0.0);
    dense::add_ab({arrays.out.data(), rows_, columns_}, a_.values(arrays.in.data()),
                  b_.values(arrays.in.data()));
    return true;
  }

  void backward(const Arrays& arrays, const double* out_adjoints,
                double* in_adjoints) const override {
    const ConstMatrix given = {out_adjoints, rows_, columns_};
    if (a_.varies()) dense::add_abt(a_.adjoints(in_adjoints), given, b_.values(arrays.in.data()));
    if (b_.varies()) dense::add_atb(b_.adjoints(in_adjoints), a_.values(arrays.in.data()), given);
  }

 private:
  Factor a_;
  Factor b_;
  std::size_t rows_;
  std::size_t columns_;
};

bool suits_a_block(const Value& a, const Value& b) {
  if (columns_of(a) != rows_of(b)) {
    fault("a ", sizes_text(a.sizes()), " matrix cannot be multiplied by a ", sizes_text(b.sizes()),
          " one");
  }
  if (a.size() * columns_of(b) <= kSmallOrder * kSmallOrder * kSmallOrder) return false;
  const bool constant_a = a.is_constant();
  const bool constant_b = b.is_constant();
  if (constant_a && constant_b) return rows_of(a) >= kSmallOrder;
  // Data times a few vectors is better left as rows, which the compiler can merge and collapse.
  if (constant_a || constant_b) return std::min(rows_of(a), columns_of(b)) >= kSmallOrder;
  return rows_of(a) * columns_of(b) > 1;
}

Value block_product(const Value& a, const Value& b) {
  // The kernels run down columns, which should be long.
  if (rows_of(a) < std::min(kSmallOrder, columns_of(b)))
    return transposed(block_product(transposed(b), transposed(a)));
  std::vector<Real> inputs;
  const auto block = std::make_shared<const Product>(a, b, inputs);
  return {{rows_of(a), columns_of(b)}, graph::apply(block, inputs, "")};
}

}  // namespace

Value matrix_product(const Value& a, const Value& b) {
  if (suits_a_block(a, b)) return block_product(a, b);
  const std::size_t rows = rows_of(a);
  const std::size_t columns = columns_of(b);
  // The few rows or columns of a long result get an instruction each, whose operands are regular.
  constexpr std::size_t kFew = 32;
  const bool by_rows = rows < columns;
  const std::size_t outer = by_rows ? rows : columns;
  const std::size_t inner = by_rows ? columns : rows;
  Value result(Sizes{rows, columns});
  for (std::size_t k = 0; k < outer; ++k) {
    const graph::Subsite subsite(outer <= kFew && inner >= 4 * outer ? k : 0);
    for (std::size_t m = 0; m < inner; ++m) {
      const std::size_t i = by_rows ? k : m;
      const std::size_t j = by_rows ? m : k;
      result.set(i, j, graph::dot(a.item(i).strided(), b.column(j).strided()));
    }
  }
  return result;
}

Value symmetric_product(const Value& a, const Value& b) {
  if (suits_a_block(a, b)) return generate_symmetric(rows_of(a), block_product(a, b));
  return generate_symmetric(rows_of(a), [&](std::size_t i, std::size_t j) {
    return graph::dot(a.item(i).strided(), b.column(j).strided());
  });
}

Value times_own_transpose(const Value& a) { return symmetric_product(a, transposed(a)); }

}  // namespace mixwell::language
