#include "distributions/family.h"

#include <cmath>
#include <vector>

#include "distributions/parts.h"
#include "distributions/table.h"
#include "support/error.h"

namespace mixwell::distributions {
namespace {

Operands<Wide> widened(const Operands<double>& x) { return {x[0], x[1], x[2], x[3]}; }

// A term is infinite only at an edge or outside the support. The core accounts for it there.
template <class F>
Density<Wide> finite_terms(const Operands<Wide>& x, TermSet terms) {
  Density<Wide> sum = {};
  for_each_term<F>([&](auto term, TermSet own) {
    if ((terms & own) == 0) return;
    Density<Wide> part = {};
    term.add(x, part);
    if (std::isfinite(part.value)) sum.add(part, 1);
  });
  return sum;
}

template <class F>
Density<Wide> density(const Operands<double>& operands, TermSet terms) {
  const Operands<Wide> x = widened(operands);
  if ((terms & kCore) == 0) return finite_terms<F>(x, terms);
  if constexpr (requires { F::at_edge; }) {
    if (auto whole = with_operands<F, 0>(x, F::at_edge)) {
      whole->add(finite_terms<F>(x, ~terms), -1);
      return *whole;
    }
  }
  Density<Wide> sum = finite_terms<F>(x, terms);
  sum.add(core_of<F>(x, [&] { return std::log(x[0]); }), 1);
  return sum;
}

template <class F>
double draw(Random& random, const Operands<double>& x) {
  return static_cast<double>(
      with_operands<F, 1>(x, [&](auto... arguments) { return F::draw(random, arguments...); }));
}

template <class F>
const char* objection([[maybe_unused]] const Operands<double>& x) {
  if constexpr (requires { F::objection; }) return with_operands<F, 0>(x, F::objection);
  return nullptr;
}

template <class F>
Density<Wide> spread(const Summary& summary, const Operands<double>& x) {
  return with_operands<F, 1>(x,
                             [&](auto... arguments) { return F::spread(summary, arguments...); });
}

template <class F>
constexpr Family row_of() {
  Family family = {F::kSignature,
                   kOperandCount<F>,
                   F::kSignature.observed(),
                   kUsesLogVariate<F>,
                   {},
                   density<F>,
                   draw<F>,
                   objection<F>,
                   nullptr,
                   nullptr};
  for (OperandSet set = 0; set <= kAllOperands; ++set)
    family.terms_within[set] = terms_within<F>(set);
  if constexpr (requires { F::summarise; }) {
    family.summarise = F::summarise;
    family.spread = spread<F>;
  }
  return family;
}

template <class... F>
constexpr std::array<Family, sizeof...(F)> rows_of(std::tuple<F...> /*families*/) {
  return {row_of<F>()...};
}

constexpr auto kFamilies = rows_of(AllFamilies());

}  // namespace

std::span<const Family> families() { return kFamilies; }

const Family* find_family(std::string_view name) {
  for (const Family& family : kFamilies) {
    if (family.signature.name == name) return &family;
  }
  return nullptr;
}

const Family& family_named(std::string_view name) {
  if (const Family* family = find_family(name)) return *family;
  std::vector<std::string_view> names;
  names.reserve(kFamilies.size());
  for (const Family& family : kFamilies) names.push_back(family.signature.name);
  fail(MW_ERROR_ARGUMENT, "There is no family \"", name, "\".", suggestion(name, names),
       " mw_family_name lists them all.");
}

}  // namespace mixwell::distributions
