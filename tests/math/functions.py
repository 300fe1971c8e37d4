"""The elementwise functions in mpmath, and where the tests evaluate them."""

import operator
from collections.abc import Callable, Sequence

from mpmath import mp, mpf
from tails import beta_tails, gamma_tails, softplus


def inv_logit(x: mpf) -> mpf:
    return 1 / (1 + mp.exp(-x))


def inv_erfc(p: mpf) -> mpf:
    if p > 1e-5:
        return mp.erfinv(1 - p)
    return mp.findroot(lambda x: mp.log(mp.erfc(x) / p), mp.sqrt(-mp.log(p)))


def owens_t(h: mpf, a: mpf) -> mpf:
    area = mp.quad(lambda x: mp.exp(-((h * x) ** 2) / 2) / (1 + x * x), [0, a])
    return mp.exp(-h * h / 2) * area / (2 * mp.pi)


def lgamma(x: mpf) -> mpf:
    return mp.loggamma(x).real


def lmgamma(k: mpf, x: mpf) -> mpf:
    return k * (k - 1) / 4 * mp.log(mp.pi) + sum(lgamma(x - j / 2) for j in range(int(k)))


def lbeta(a: mpf, b: mpf) -> mpf:
    return lgamma(a) + lgamma(b) - lgamma(a + b)


def each(*values: float) -> list[Sequence[float]]:
    return [(x,) for x in values]


# fmt: off
PAIRS = [(1.7, -0.6), (-3e100, 7e95)]
REALS = each(0.7, -2.3, 1e-9, 19)
LOGITS = each(0.7, -2.3, 1e-9, 45, -45, 720, -800)
POSITIVE = each(0.3, 1.000000001, 47, 1e-100, 1.7e308)
SIGNED_UNIT = each(0.3, -0.999999999, 1e-12)
LOGS = [(0.4, -1.1), (-1000, -1000.5), (800, -3), (2.000000001, 2)]
SHAPES = [(2.5, 0.7), (1e-9, 3), (30, 45), (1e15, 2.5), (1e-200, 1e-150)]
GAMMAS = [(2.5, 0.7), (3, 9), (1e-9, 0.5), (400, 390), (0.5, 600)]
BESSELS = [(0, 0.7), (1, 25), (5, 2.5)]

FUNCTIONS: dict[str, tuple[Callable[..., mpf], Sequence[Sequence[float]]]] = {
    "add": (operator.add, PAIRS),
    "subtract": (operator.sub, PAIRS),
    "multiply": (operator.mul, PAIRS),
    "divide": (operator.truediv, PAIRS),
    "abs": (abs, REALS),
    "fdim": (lambda x, y: max(x - y, mpf(0)), PAIRS),
    "fmin": (min, PAIRS),
    "fmax": (max, PAIRS),
    "fmod": (lambda x, y: x - y * int(x / y), [(7.3, 2), (-7.3, 2), (1, 0.1)]),
    "fma": (lambda x, y, z: x * y + z, [(1.7, -0.6, 4), (0.1, 10, -1)]),
    "square": (lambda x: x * x, REALS),
    "sqrt": (mp.sqrt, POSITIVE),
    "cbrt": (lambda x: mp.sign(x) * mp.cbrt(abs(x)), REALS),
    "inv": (lambda x: 1 / x, REALS),
    "inv_sqrt": (lambda x: 1 / mp.sqrt(x), POSITIVE),
    "inv_square": (lambda x: x**-2, REALS),
    "hypot": (mp.hypot, [*PAIRS, (3e200, 4e200)]),
    "pow": (mp.power, [(1.7, -0.6), (0.93, 41), (-1.3, 3), (-1.3, 2), (10, 300), (1e-310, 0.3),
                       (1.000000001, 1e10)]),
    "exp": (mp.exp, [*REALS, *each(709.5, -700, -744)]),
    "exp2": (lambda x: 2**x, REALS),
    "expm1": (mp.expm1, [*REALS, *each(0.36, 709.5, -50, 1e-310)]),
    "log": (mp.log, [*POSITIVE, *each(1e-310)]),
    "log2": (lambda x: mp.log(x, 2), POSITIVE),
    "log10": (mp.log10, POSITIVE),
    "log1p": (mp.log1p, [*SIGNED_UNIT, *each(1e-310, 1.7e308)]),
    "log1m": (lambda x: mp.log1p(-x), [*SIGNED_UNIT, *each(0.999999999, -1.7e308)]),
    "lmultiply": (lambda x, y: x * mp.log(y), [(1.7, 0.6), (0, 3), (-2, 1e-305)]),
    "lambert_w0": (mp.lambertw, each(0, -0.3, 2, 1e300)),
    "lambert_wm1": (lambda x: mp.lambertw(x, -1).real, each(-0.3, -1e-100)),
    "sin": (mp.sin, [*REALS, *each(1e22)]),
    "cos": (mp.cos, REALS),
    "tan": (mp.tan, REALS),
    "asin": (mp.asin, SIGNED_UNIT),
    "acos": (mp.acos, SIGNED_UNIT),
    "atan": (mp.atan, REALS),
    "atan2": (mp.atan2, [*PAIRS, (3e200, -4e200)]),
    "sinh": (mp.sinh, REALS),
    "cosh": (mp.cosh, REALS),
    "tanh": (mp.tanh, LOGITS),
    "asinh": (mp.asinh, [*REALS, *each(1e200)]),
    "acosh": (mp.acosh, each(1.000000001, 3, 1e200)),
    "atanh": (mp.atanh, SIGNED_UNIT),
    "logit": (lambda p: mp.log(p / (1 - p)), each(0.3, 0.500000001, 0.999999999, 1e-305)),
    "inv_logit": (inv_logit, LOGITS),
    "inv_cloglog": (lambda x: -mp.expm1(-mp.exp(x)), each(0.7, -2.3, 4, -700, 9)),
    "log1p_exp": (softplus, LOGITS),
    "log1m_exp": (lambda x: mp.log1p(-mp.exp(x)), each(-0.2, -0.7, -45, -1e-20, -1e-305, -700)),
    "log_inv_logit": (lambda x: -softplus(-x), LOGITS),
    "log1m_inv_logit": (lambda x: -softplus(x), LOGITS),
    "log_inv_logit_diff": (lambda x, y: mp.log(inv_logit(x) - inv_logit(y)), LOGS),
    "log_sum_exp": (lambda x, y: x + softplus(y - x), [*LOGS, (-3, 5), (0, -45)]),
    "log_diff_exp": (lambda x, y: x + mp.log1p(-mp.exp(y - x)), LOGS),
    "log_mix": (lambda p, x, y: mp.log(p * mp.exp(x) + (1 - p) * mp.exp(y)),
                [(0.3, 0.4, -1.1), (0.9, -1200, -1190), (0, 5, -3), (1e-300, 0, -700),
                 (0, -3, 5), (1e-20, -50, 0)]),
    "binary_log_loss": (lambda y, p: -mp.log(p if y else 1 - p), [(1, 0.3), (0, 0.3), (0, 1e-20)]),
    "erf": (mp.erf, REALS),
    "erfc": (mp.erfc, [*REALS, *each(2.5, 26)]),
    "inv_erfc": (inv_erfc, each(0.3, 1.9, 1e-200)),
    "Phi": (mp.ncdf, [*REALS, *each(-37)]),
    "inv_Phi": (lambda p: -mp.sqrt(2) * inv_erfc(2 * p), each(0.3, 0.999999999, 1e-200)),
    "Phi_approx": (lambda x: inv_logit(0.07056 * x**3 + 1.5976 * x), REALS),
    "owens_t": (owens_t, [(0.7, 0.4), (-2, 3)]),
    "tgamma": (mp.gamma, [*REALS, *each(170.5)]),
    "lgamma": (lgamma, [*REALS, *each(1.000000001, 1.9, 2.01, 7.9, 1e-200, 1e200)]),
    "digamma": (mp.digamma, REALS),
    "trigamma": (lambda x: mp.psi(1, x), REALS),
    "lmgamma": (lmgamma, [(1, 0.3), (4, 2.7)]),
    "beta": (mp.beta, SHAPES),
    "lbeta": (lbeta, [*SHAPES, (1e306, 1e306)]),
    "lchoose": (lambda n, k: -mp.log1p(n) - lbeta(k + 1, n - k + 1),
                [(10, 3), (4.5, 4.9), (1e15, 2), (2e9, 1e9), (7, 1e-12)]),
    "rising_factorial": (mp.rf, [(2.5, 4), (-3, 6), (0.3, 0)]),
    "falling_factorial": (mp.ff, [(2.5, 5), (3, 6), (170, 170)]),
    "log_rising_factorial": (lambda x, n: lgamma(x + n) - lgamma(x), SHAPES),
    "log_falling_factorial": (lambda x, n: lgamma(x + 1) - lgamma(x - n + 1),
                              [(2.5, 0.7), (1e15, 2.5), (3, 5.5)]),
    "gamma_p": (lambda a, x: mp.exp(gamma_tails(a, x)[0]), GAMMAS),
    "gamma_q": (lambda a, x: mp.exp(gamma_tails(a, x)[1]), GAMMAS),
    "inc_beta": (lambda a, b, x: mp.exp(beta_tails(a, b, x, 1 - x)[0]),
                 [(2.5, 4, 0.2), (2, 3, 0.9), (300, 0.5, 0.2)]),
    "bessel_first_kind": (mp.besselj, BESSELS),
    "bessel_second_kind": (mp.bessely, BESSELS),
    "modified_bessel_first_kind": (mp.besseli, BESSELS),
    "modified_bessel_second_kind": (mp.besselk, BESSELS),
}
# fmt: on
