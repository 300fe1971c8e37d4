"""Writes reference.json: log densities and their partials, from the textbook formulas in mpmath.

Run it from anywhere after changing CASES. A partial is null where there is none.
"""

import json
import math
from collections.abc import Callable, Sequence
from pathlib import Path

from mpmath import exp, fabs, log, log1p, loggamma, mp, mpf, pi

Formula = Callable[..., mpf]


def log_beta(a: mpf, b: mpf) -> mpf:
    return loggamma(a) + loggamma(b) - loggamma(a + b)


def log_choose(n: mpf, k: mpf) -> mpf:
    return loggamma(n + 1) - loggamma(k + 1) - loggamma(n - k + 1)


def log_power(base: mpf, power: mpf) -> mpf:
    return mpf(0) if power == 0 else power * log(base)


def softplus(x: mpf) -> mpf:
    return max(x, 0) + log1p(exp(-fabs(x)))


def normal(y: mpf, mu: mpf, sigma: mpf) -> mpf:
    return -(((y - mu) / sigma) ** 2) / 2 - log(sigma) - log(2 * pi) / 2


def student_t(y: mpf, nu: mpf, mu: mpf, sigma: mpf) -> mpf:
    growth = log1p(((y - mu) / sigma) ** 2 / nu)
    return -(nu + 1) / 2 * growth - log_beta(nu / 2, mpf(0.5)) - log(nu) / 2 - log(sigma)


def gamma(y: mpf, alpha: mpf, beta: mpf) -> mpf:
    return alpha * log(beta) - loggamma(alpha) + log_power(y, alpha - 1) - beta * y


def binomial(y: mpf, n: mpf, theta: mpf) -> mpf:
    return log_choose(n, y) + log_power(theta, y) + log_power(1 - theta, n - y)


def binomial_logit(y: mpf, n: mpf, alpha: mpf) -> mpf:
    return log_choose(n, y) - y * softplus(-alpha) - (n - y) * softplus(alpha)


def neg_binomial(y: mpf, alpha: mpf, beta: mpf) -> mpf:
    return log_choose(y + alpha - 1, y) - alpha * log1p(1 / beta) - y * log1p(beta)


DENSITIES: dict[str, Formula] = {
    "normal": normal,
    "lognormal": lambda y, mu, s: normal(log(y), mu, s) - log(y),
    "student_t": student_t,
    "cauchy": lambda y, mu, s: student_t(y, mpf(1), mu, s),
    "double_exponential": lambda y, mu, s: -fabs(y - mu) / s - log(2 * s),
    "logistic": lambda y, mu, s: -softplus((y - mu) / s) - softplus((mu - y) / s) - log(s),
    "gumbel": lambda y, mu, b: (mu - y) / b - exp((mu - y) / b) - log(b),
    "exponential": lambda y, b: log(b) - b * y,
    "gamma": gamma,
    "inv_gamma": lambda y, a, b: gamma(1 / y, a, b) - 2 * log(y),
    "chi_square": lambda y, nu: gamma(y, nu / 2, mpf(0.5)),
    "weibull": lambda y, a, s: log(a / s) + log_power(y / s, a - 1) - (y / s) ** a,
    "pareto": lambda y, low, a: log(a / y) + a * log(low / y),
    "beta": lambda y, a, b: log_power(y, a - 1) + log_power(1 - y, b - 1) - log_beta(a, b),
    "uniform": lambda _, a, b: -log(b - a),
}

MASSES: dict[str, Formula] = {
    "bernoulli": lambda y, theta: binomial(y, mpf(1), theta),
    "bernoulli_logit": lambda y, alpha: binomial_logit(y, mpf(1), alpha),
    "binomial": binomial,
    "binomial_logit": binomial_logit,
    "beta_binomial": lambda y, n, a, b: (
        log_choose(n, y) + log_beta(y + a, n - y + b) - log_beta(a, b)
    ),
    "poisson": lambda y, rate: log_power(rate, y) - rate - loggamma(y + 1),
    "poisson_log": lambda y, alpha: y * alpha - exp(alpha) - loggamma(y + 1),
    "neg_binomial": neg_binomial,
    "neg_binomial_2": lambda y, mu, phi: neg_binomial(y, phi, phi / mu),
    "neg_binomial_2_log": lambda y, eta, phi: neg_binomial(y, phi, phi / exp(eta)),
}

FUNCTIONS: dict[str, Formula] = {
    "log": log,
    "exp": exp,
    "log_sum_exp": lambda a, b: log(exp(a) + exp(b)),
    "log_mix": lambda weight, a, b: log(weight * exp(a) + (1 - weight) * exp(b)),
}

# fmt: off
LOCATED = [(1.3, -0.4, 2.5), (-7, 2, 0.3), (3e-9, 0, 3e-9), (1e-22, 0, 1e-9), (1e9 + 1, 1e9, 0.5),
           (1.5e308, -1e308, 1e308), (3e-300, 1e-300, 1e-300)]
SHAPED = [(2.2, 3.5, 0.7), (0.01, 0.3, 12), (5, 1e-12, 1e-9), (1.00001, 1e10, 1e10),
          (1.00000001, 1e16, 1e16), (1e-200, 2.5, 1e-200)]
CASES: dict[str, Sequence[Sequence[float]]] = {
    "normal": [*LOCATED, (1e150, 0, 1)],
    "lognormal": [(2.5, 0.3, 0.8), (1e-310, -700, 5), (22026.47, 10, 1e-7)],
    "student_t": [(0.3, 4, -1, 1.5), (9, 0.02, 1, 0.1), (1.75, 1e7, 0.25, 2), (1.75, 1e18, 0.25, 2),
                  (1e170, 3, 0, 1), (1e6, 1e30, 0, 1), (2, 1e-200, 0, 1), (2, 1e300, 0, 1)],
    "cauchy": [*LOCATED, (1e200, 0, 1e-100)],
    "double_exponential": LOCATED,
    "logistic": [*LOCATED, (-900, 0, 1), (900, 0, 1)],
    "gumbel": [*LOCATED, (-709, 0, 1), (900, 0, 1)],
    "exponential": [(1.5, 0.4), (0, 3), (1e300, 1e-305)],
    "gamma": [*SHAPED, (0, 1, 2.5), (0, 3, 2.5), (1e-30, 1, 2)],
    "inv_gamma": SHAPED,
    "chi_square": [(3.3, 5), (0.2, 0.5), (0, 2), (1.00001e10, 1e10)],
    "weibull": [(1.4, 2.5, 2), (30, 0.4, 0.2), (0, 1, 4), (1e-30, 1, 2), (3.000000001, 1e9, 3),
                (1e-300, 0.5, 1e300), (1e-7, 1e15, 1e-7)],
    "pareto": [(3, 1.2, 2.5), (2, 2, 0.1), (7.000000001, 7, 1e10), (1e300, 1e-300, 0.01)],
    "beta": [(0.3, 2.5, 4), (0.999, 0.4, 0.2), (0, 1, 3.5), (1, 2.5, 1), (0.25001, 1e10, 3e10),
             (1 - 1e-12, 1e12, 2), (0.5, 1e-9, 1e-20), (1e-300, 0.5, 1e200)],
    "uniform": [(0.5, -1, 3), (3, -1, 3), (0, -1e308, 1e308), (0, 0, 1e-305)],
    "bernoulli": [(1, 0.3), (0, 0.3), (0, 1e-20), (1, 1e-300), (0, 0), (1, 1), (1, 0)],
    "bernoulli_logit": [(1, 0.7), (0, 0.7), (1, 31), (0, -45), (1, 700), (1, -900), (0, 1e200)],
    "binomial": [(3, 10, 0.4), (0, 7, 0.1), (0, 0, 0.5), (0, 5, 0), (5, 5, 1), (2, 5, 1),
                 (600020000, 2e9, 0.3), (2, 1e15, 1e-15), (1e15 + 3e7, 4e15, 0.25)],
    "binomial_logit": [(3, 10, -0.4), (6, 6, 900), (2, 6, 900), (2, 6, -1e5), (1, 6, 1e200),
                       (1000020000, 2e9, 1e-5)],
    "beta_binomial": [(3, 10, 1.5, 4), (0, 10, 1e-12, 2), (10, 10, 0.3, 1e-12), (4, 9, 1e14, 3e14),
                      (7e8, 2e9, 2, 5), (4, 9, 1e200, 1e-200)],
    "poisson": [(4, 2.5), (0, 0.3), (0, 0), (3, 0), (2e9, 2000030000), (5, 1e-300), (4e15, 4.0000001e15)],
    "poisson_log": [(4, 0.9), (0, -800), (3, -1e5), (9999, 9.2), (10000, 9.2), (2e9, 21.41642),
                    (2e9, -900), (2, 709.5)],
    "neg_binomial": [(4, 2.5, 0.7), (0, 1e-12, 0.5), (7, 3.5e12, 1e12), (2e9, 5, 1e-9), (3, 1e-200, 1e200)],
    "neg_binomial_2": [(4, 2.5, 0.7), (0, 3, 1e-12), (7, 3.5, 2e5), (7, 3.5, 1e11), (7, 3.5, 1e300),
                       (2e9, 2000030000, 1e10), (5, 1e-300, 2), (1, 1e-23, 1e-12)],
    "neg_binomial_2_log": [(4, 0.9, 0.7), (0, -900, 2), (3, -1e5, 2), (3, 900, 2), (3, 1e5, 1e-100),
                           (7, 1.25, 1e11)],
    "log": [(1e-310,), (5e-324,), (1.7e308,)],
    "exp": [(709.5,), (-700,)],
    "log_sum_exp": [(-1.5, 2), (-math.inf, -2.5), (-math.inf, -math.inf), (-2000, -2001)],
    "log_mix": [(0.3, -1, -2), (0.25, -math.inf, -1200), (1e-300, -5, -700), (0, -1, -3)],
}
# fmt: on


def encoded(x: mpf) -> float | str:
    return float(x) if math.isfinite(float(x)) else str(float(x))


def partial(formula: Formula, point: Sequence[mpf], index: int, step: mpf) -> float | None:
    """A one-sided difference, taken into the domain at its edges."""
    if mp.isinf(point[index]):
        return 0.0
    size = step * (fabs(point[index]) or 1) * (-1 if point[index] == 1 else 1)
    moved = [x + size if k == index else x for k, x in enumerate(point)]
    slope = float((formula(*moved) - formula(*point)) / size)
    return slope if math.isfinite(slope) else None


def reference(family: str, operands: Sequence[float]) -> dict[str, object]:
    discrete = family in MASSES
    formula = (DENSITIES | MASSES | FUNCTIONS)[family]
    suffix = "_lpmf" if discrete else "_lpdf" if family in DENSITIES else ""
    counts = 2 if "binomial" in family and "neg" not in family else int(discrete)
    # Products of the operands cancel, and a difference then loses as many digits again.
    decades = [abs(round(math.log10(abs(x)))) for x in operands if 0 < abs(x) < math.inf]
    digits = 40 + 5 * max(decades, default=0)
    with mp.workdps(2 * digits):
        point = [mpf(x) for x in operands]
        value = formula(*point)
        smooth = [k >= counts and math.isfinite(float(value)) for k in range(len(point))]
        step = mpf(10) ** -digits
        return {
            "function": family + suffix,
            "args": [encoded(x) for x in point],
            "value": encoded(value),
            "partials": [
                partial(formula, point, k, step) if wanted else None
                for k, wanted in enumerate(smooth)
            ],
        }


def main() -> None:
    rows = [json.dumps(reference(family, case)) for family in CASES for case in CASES[family]]
    Path(__file__).with_name("reference.json").write_text("[\n" + ",\n".join(rows) + "\n]\n")


if __name__ == "__main__":
    main()
