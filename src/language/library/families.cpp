#include "language/library/families.h"

namespace mixwell::language {
namespace {

using distributions::Family;
using distributions::Operands;
using distributions::Tail;
using graph::OpKind;
using Kind = FamilyFunction::Kind;

// One result for each element. A draw has no variate, so its values start at operand 1.
Value each_term(OpKind op, const Family& family, std::span<const Value> values) {
  const std::size_t first = family.operand_count - values.size();
  const Sizes& sizes = common_sizes(values, family.signature.name);
  return generate(sizes, [&](std::size_t i) {
    Operands<Real> operands = {};
    for (std::size_t k = 0; k < values.size(); ++k) operands[first + k] = values[k][i];
    return graph::apply(op, family, std::span(operands).first(family.operand_count));
  });
}

Real summed(OpKind op, const Family& family, std::span<const Value> values) {
  const Value terms = each_term(op, family, values);
  return terms.size() == 1 ? terms[0] : graph::sum(terms.strided());
}

}  // namespace

bool FamilyFunction::exists() const {
  return kind == Kind::kLogDensity || kind == Kind::kDraw ||
         cdf_kernel(family, kind == Kind::kLogCcdf ? Tail::kUpper : Tail::kLower) != nullptr;
}

std::string FamilyFunction::name() const {
  constexpr const char* kSuffixes[kKinds] = {"_lpdf", "_lcdf", "_lccdf", "_cdf", "_rng"};
  const bool mass = kind == Kind::kLogDensity && family.domain(0).whole;
  return concat(family.signature.name, mass ? "_lpmf" : kSuffixes[static_cast<std::size_t>(kind)]);
}

std::string FamilyFunction::signatures() const {
  const auto plural = [&](std::size_t k) { return family.domain(k).whole ? "ints" : "reals"; };
  const auto operand = [&](std::size_t k) {
    return concat(plural(k), " ", family.signature.operands[k].name);
  };
  std::string text =
      kind == Kind::kDraw ? concat(plural(0), "(") : concat("real(", operand(0), " | ");
  for (std::size_t k = 1; k < family.operand_count; ++k)
    text += concat(k > 1 ? ", " : "", operand(k));
  return text + ")";
}

Value FamilyFunction::run(const Arguments& arguments) const {
  switch (kind) {
    case Kind::kLogDensity: return log_density(family, arguments.values);
    case Kind::kLogCdf: return summed(OpKind::kLogCdf, family, arguments.values);
    case Kind::kLogCcdf: return summed(OpKind::kLogCcdf, family, arguments.values);
    case Kind::kCdf: return graph::exp(summed(OpKind::kLogCdf, family, arguments.values));
    case Kind::kDraw: break;
  }
  return each_term(OpKind::kDraw, family, arguments.values);
}

std::size_t term_count(std::span<const Value> values, std::string_view name) {
  return element_count(common_sizes(values, name));
}

Real log_density(const Family& family, std::span<const Value> values) {
  return summed(OpKind::kDensity, family, values);
}

std::optional<ImpossibleObservation> find_impossible(const Family& family,
                                                     const Arguments& arguments) {
  const std::size_t count = term_count(arguments.values, family.signature.name);
  for (std::size_t i = 0; i < count && arguments[0][i].is_constant(); ++i) {
    Operands<double> x = {};
    for (std::size_t k = 0; k < arguments.size(); ++k)
      x[k] = graph::untagged(arguments[k][i].stored());
    if (!family.domain(0).contains(x[0])) {
      return {{i, concat("under ", family.signature.name, " it must be ",
                         family.domain(0).description)}};
    }
    if (const char* objection = family.objection(x))
      return {{i, concat("under ", family.signature.name, " ", objection)}};
  }
  return std::nullopt;
}

}  // namespace mixwell::language
