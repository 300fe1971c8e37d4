// Families of scalars that are a change of variables or of parameters away from the core's.
#include <array>
#include <numbers>
#include <tuple>

#include "language/library/argument_checks.h"
#include "language/library/families.h"
#include "language/library/family_terms.h"

namespace mixwell::language {
namespace {

using distributions::Domain;
using distributions::kInfinity;
using distributions::kPositive;
using distributions::kReal;
using distributions::Signature;
using graph::log;
using Kind = FamilyFunction::Kind;

constexpr Domain kProportion = {
    "strictly between 0 and 1", {distributions::kSmallest, 1 - 0x1p-53}, {}};
constexpr Domain kNumber = distributions::kLogScale;

struct Rayleigh {
  static constexpr Signature kSignature = {"rayleigh", {{"y", kPositive}, {"sigma", kPositive}}};
  static Real density(Real y, Real sigma) {
    return density_term("weibull", {y, 2, sigma * std::numbers::sqrt2});
  }
  static Real sample(Real sigma) { return draw("weibull", {2, sigma * std::numbers::sqrt2}); }
};

struct Frechet {
  static constexpr Signature kSignature = {
      "frechet", {{"y", kPositive}, {"alpha", kPositive}, {"sigma", kPositive}}};
  static Real density(Real y, Real alpha, Real sigma) {
    const Real log_y = log(y);
    return density_term("gumbel", {log_y, log(sigma), 1 / alpha}) - log_y;
  }
  static Real sample(Real alpha, Real sigma) { return sigma / draw("weibull", {alpha, 1}); }
};

struct Loglogistic {
  static constexpr Signature kSignature = {
      "loglogistic", {{"y", kPositive}, {"alpha", kPositive}, {"beta", kPositive}}};
  static Real density(Real y, Real alpha, Real beta) {
    const Real log_y = log(y);
    return density_term("logistic", {log_y, log(alpha), 1 / beta}) - log_y;
  }
  static Real sample(Real alpha, Real beta) {
    return alpha * graph::exp(draw("logistic", {0, 1 / beta}));
  }
};

struct InvChiSquare {
  static constexpr Signature kSignature = {"inv_chi_square", {{"y", kNumber}, {"nu", kPositive}}};
  static Real density(Real y, Real nu) { return density_term("inv_gamma", {y, nu / 2, 0.5}); }
  static Real sample(Real nu) { return 1 / draw("chi_square", {nu}); }
};

struct ScaledInvChiSquare {
  static constexpr Signature kSignature = {"scaled_inv_chi_square",
                                           {{"y", kNumber}, {"nu", kPositive}, {"s", kPositive}}};
  static Real density(Real y, Real nu, Real s) {
    const Real shape = nu / 2;
    return density_term("inv_gamma", {y, shape, shape * graph::square(s)});
  }
  static Real sample(Real nu, Real s) { return nu * graph::square(s) / draw("chi_square", {nu}); }
};

struct BetaProportion {
  static constexpr Signature kSignature = {
      "beta_proportion", {{"y", kNumber}, {"mu", kProportion}, {"kappa", kPositive}}};
  static std::array<Real, 2> shapes(Real mu, Real kappa) {
    const Real complement = 1 - mu;
    const Real first = mu * kappa;
    return {first, complement * kappa};
  }
  static Real density(Real y, Real mu, Real kappa) {
    const auto [alpha, beta] = shapes(mu, kappa);
    return density_term("beta", {y, alpha, beta});
  }
  static Real sample(Real mu, Real kappa) {
    const auto [alpha, beta] = shapes(mu, kappa);
    return draw("beta", {alpha, beta});
  }
};

struct ParetoType2 {
  static constexpr Signature kSignature = {
      "pareto_type_2",
      {{"y", kNumber}, {"mu", kReal}, {"lambda", kPositive}, {"alpha", kPositive}}};
  static Real density(Real y, Real mu, Real lambda, Real alpha) {
    if (!graph::holds(y >= mu)) {
      graph::reject("the argument y of pareto_type_2 is ", y.stored(), ", but must be at least ",
                    mu.stored());
    }
    const Real decay = graph::apply("log1p", {(y - mu) / lambda});
    const Real power = alpha + 1;
    return log(alpha / lambda) - power * decay;
  }
  static Real sample(Real mu, Real lambda, Real alpha) {
    return mu + lambda * graph::apply("expm1", {draw("exponential", {alpha})});
  }
};

struct SkewNormal {
  static constexpr Signature kSignature = {
      "skew_normal", {{"y", kNumber}, {"xi", kReal}, {"omega", kPositive}, {"alpha", kReal}}};
  static Real density(Real y, Real xi, Real omega, Real alpha) {
    const Real z = (y - xi) / omega;
    const Real skew = log_normal_cdf(alpha * z) + std::numbers::ln2;
    return density_term("normal", {y, xi, omega}) + skew;
  }
  static Real sample(Real xi, Real omega, Real alpha) {
    const Real z = draw("normal", {0, 1});
    const Real kept = draw("normal", {0, 1}) < alpha * z;
    return xi + omega * graph::select(kept, z, -z);
  }
};

struct ExpModNormal {
  static constexpr Signature kSignature = {
      "exp_mod_normal",
      {{"y", kNumber}, {"mu", kReal}, {"sigma", kPositive}, {"lambda", kPositive}}};
  static Real density(Real y, Real mu, Real sigma, Real lambda) {
    const Real z = (y - mu) / sigma;
    const Real rate = lambda * sigma;
    const Real exponent = rate * (rate / 2 - z);
    const Real tail = log_normal_cdf(z - rate);
    return log(lambda) + exponent + tail;
  }
  static Real sample(Real mu, Real sigma, Real lambda) {
    const Real normal = draw("normal", {mu, sigma});
    return normal + draw("exponential", {lambda});
  }
};

struct DiscreteRange {
  static constexpr Signature kSignature = {
      "discrete_range", {{"y", kNumber}, {"lower", kNumber}, {"upper", kNumber}}};
  static Real width(Real lower, Real upper) {
    if (!graph::holds(lower <= upper)) {
      graph::reject("the argument upper of discrete_range is ", upper.stored(),
                    ", but must be at least ", lower.stored());
    }
    return upper - lower + 1;
  }
  static Real density(Real y, Real lower, Real upper) {
    const Real inside = graph::both(lower <= y, y <= upper);
    return graph::select(inside, -log(width(lower, upper)), -kInfinity);
  }
  static Real sample(Real lower, Real upper) {
    const Real offset = graph::apply("floor", {draw("uniform", {0, 1}) * width(lower, upper)});
    return lower + offset;
  }
};

// Applies `formula` to each element. Its operands are the signature's last.
template <class... Operands>
Value each(const Signature& signature, Real (*formula)(Operands...), const Arguments& arguments) {
  const std::size_t first = signature.size() - arguments.size();
  for (std::size_t k = 0; k < arguments.size(); ++k) {
    const graph::Subsite subsite(k);
    const distributions::Operand& operand = signature.operands[first + k];
    require_in(operand.domain, arguments[k], {signature.name, operand.name});
  }
  return generate(common_sizes(arguments.values, arguments.name), [&](std::size_t i) {
    std::array<Real, sizeof...(Operands)> operands;
    for (std::size_t k = 0; k < operands.size(); ++k) operands[k] = arguments[k][i];
    return std::apply(formula, operands);
  });
}

template <class F>
Value density(const Arguments& arguments) {
  return graph::sum(each(F::kSignature, F::density, arguments).strided());
}

template <class F>
Value draws(const Arguments& arguments) {
  return each(F::kSignature, F::sample, arguments);
}

template <Kind kKind>
Value std_normal(const Arguments& arguments) {
  const std::array values = {kKind == Kind::kDraw ? Value() : arguments[0], Value(0), Value(1)};
  const FamilyFunction function = {distributions::family_named("normal"), kKind};
  return function.run({arguments.name, std::span(values).last(arguments.size() + 2), {}, {}});
}

// A family's two rows.
#define MIXWELL_CONTINUOUS(name, F, arguments)                   \
  {name "_lpdf", "real(reals y | " arguments ")", density<F>}, { \
    name "_rng", "reals(" arguments ")", draws<F>                \
  }

constexpr auto kFunctions = std::to_array<Function>({
    {"std_normal_lpdf", "real(reals y)", std_normal<Kind::kLogDensity>},
    {"std_normal_lcdf", "real(reals y)", std_normal<Kind::kLogCdf>},
    {"std_normal_lccdf", "real(reals y)", std_normal<Kind::kLogCcdf>},
    {"std_normal_cdf", "real(reals y)", std_normal<Kind::kCdf>},
    {"std_normal_rng", "real()", std_normal<Kind::kDraw>},
    MIXWELL_CONTINUOUS("rayleigh", Rayleigh, "reals sigma"),
    MIXWELL_CONTINUOUS("frechet", Frechet, "reals alpha, reals sigma"),
    MIXWELL_CONTINUOUS("loglogistic", Loglogistic, "reals alpha, reals beta"),
    MIXWELL_CONTINUOUS("inv_chi_square", InvChiSquare, "reals nu"),
    MIXWELL_CONTINUOUS("scaled_inv_chi_square", ScaledInvChiSquare, "reals nu, reals s"),
    MIXWELL_CONTINUOUS("beta_proportion", BetaProportion, "reals mu, reals kappa"),
    MIXWELL_CONTINUOUS("pareto_type_2", ParetoType2, "reals mu, reals lambda, reals alpha"),
    MIXWELL_CONTINUOUS("skew_normal", SkewNormal, "reals xi, reals omega, reals alpha"),
    MIXWELL_CONTINUOUS("exp_mod_normal", ExpModNormal, "reals mu, reals sigma, reals lambda"),
    {"discrete_range_lpmf", "real(ints y | ints lower, ints upper)", density<DiscreteRange>},
    {"discrete_range_rng", "ints(ints lower, ints upper)", draws<DiscreteRange>},
});

}  // namespace

std::span<const Function> derived_family_functions() { return kFunctions; }

}  // namespace mixwell::language
