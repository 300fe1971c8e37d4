"""Each family's log CDF and log complementary CDF in mpmath, and where the tests evaluate them."""

from collections.abc import Callable, Sequence
from itertools import count

from mpmath import mp, mpf

Tails = tuple[mpf, mpf]


def softplus(x: mpf) -> mpf:
    return max(x, 0) + mp.log1p(mp.exp(-abs(x)))


def from_lower(log: mpf) -> Tails:
    if log < -1e6:
        return log, mpf(0)
    return log, mp.log(-mp.expm1(log)) if log > -1 else mp.log1p(-mp.exp(log))


def from_upper(log: mpf) -> Tails:
    return from_lower(log)[::-1]


def symmetric(z: mpf, log_beyond: mpf) -> Tails:
    return from_lower(log_beyond) if z < 0 else from_upper(log_beyond)


def fraction(numerator: Callable[[int], mpf], denominator: Callable[[int], mpf]) -> mpf:
    """denominator(0) + numerator(1) / (denominator(1) + ...), by Lentz's method."""
    value = above = denominator(0)
    below = mpf(0)
    for m in count(1):
        top, bottom = numerator(m), denominator(m)
        below, above = 1 / (bottom + top * below), bottom + top / above
        value *= above * below
        if abs(above * below - 1) < mp.eps**0.9:
            break
    return value


# mpmath's own incomplete functions give up at large shapes.
def gamma_tails(a: mpf, x: mpf) -> Tails:
    kernel = a * mp.log(x) - x - mp.loggamma(a)
    if x < a + 5 * mp.sqrt(a) + 30:
        return from_lower(kernel + mp.log(mp.hyp1f1(1, a + 1, x, maxterms=10**7) / a))
    return from_upper(kernel - mp.log(fraction(lambda m: m * (a - m), lambda m: x - a + 1 + 2 * m)))


def beta_tails(a: mpf, b: mpf, x: mpf, y: mpf) -> Tails:
    if x * (b + 1) > y * (a + 1):
        return beta_tails(b, a, y, x)[::-1]

    def numerator(j: int) -> mpf:
        m = j // 2
        top = -(a + m) * (a + b + m) if j % 2 else m * (b - m)
        return top * x / ((a + j - 1) * (a + j))

    kernel = a * mp.log(x) + b * mp.log(y) - mp.log(mp.beta(a, b))
    return from_lower(kernel - mp.log(a * fraction(numerator, lambda _: mpf(1))))


def normal(y: mpf, mu: mpf, sigma: mpf) -> Tails:
    z = (y - mu) / sigma
    return symmetric(z, gamma_tails(mpf(0.5), z * z / 2)[1] - mp.ln2 if z else -mp.ln2)


def student_t(y: mpf, nu: mpf, mu: mpf, sigma: mpf) -> Tails:
    z = (y - mu) / sigma
    total = nu + z * z
    both_sides = beta_tails(nu / 2, mpf(0.5), nu / total, z * z / total)[0] if z else 0
    return symmetric(z, both_sides - mp.ln2)


def neg_binomial(y: mpf, alpha: mpf, beta: mpf) -> Tails:
    return beta_tails(alpha, y + 1, beta / (1 + beta), 1 / (1 + beta))


def beta_binomial(y: mpf, n: mpf, a: mpf, b: mpf) -> Tails:
    """Sums the side with fewer terms."""
    if 2 * y > n:
        return beta_binomial(n - y - 1, n, b, a)[::-1]
    masses = [mp.beta(a, n + b) / mp.beta(a, b)]
    for k in range(int(y)):
        masses.append(masses[-1] * (n - k) * (a + k) / ((k + 1) * (b + n - k - 1)))
    return from_lower(mp.log(mp.fsum(masses)))


# fmt: off
LOCATED = [(1.3, -0.4, 2.5), (-7, 2, 0.9), (2, 2, 3), (25, 1, 2), (-89, 1, 2), (1e9 + 1, 1e9, 0.5),
           (900, 0, 1), (3e-100, 1e-100, 1e-100), (1.5e308, -1e308, 1e308)]
GAMMAS = [(2.2, 3.5, 0.7), (9, 3, 1.1), (0.01, 0.3, 12), (900, 2.5, 1), (1e-90, 4, 1),
          (0.5, 1e-12, 1), (3, 1e-12, 1), (1.001, 2e6, 2e6), (1.0001, 4e7, 4e7), (0.9, 1e12, 1e12)]

TAILS: dict[str, tuple[Callable[..., Tails], Sequence[Sequence[float]]]] = {
    "normal": (normal, [*LOCATED, (-1e60, 0, 1)]),
    "lognormal": (lambda y, mu, s: normal(mp.log(y), mu, s),
                  [(2.5, 0.3, 0.8), (1e-30, 0, 1), (1e-100, -220, 5), (22026.47, 10, 1e-7)]),
    "student_t": (student_t,
                  [(0.3, 4, -1, 1.5), (-9, 3, 1, 2), (1, 5, 1, 2), (9, 1e-6, 1, 0.1),
                   (1.75, 1e18, 0.25, 2), (-45, 1e7, 0, 1), (1e170, 3, 0, 1)]),
    "cauchy": (lambda y, mu, s: student_t(y, mpf(1), mu, s), [*LOCATED, (-1e200, 0, 1e-150)]),
    "double_exponential": (lambda y, mu, s: symmetric(y - mu, -abs(y - mu) / s - mp.ln2), LOCATED),
    "logistic": (lambda y, mu, s: from_lower(-softplus((mu - y) / s)), LOCATED),
    "gumbel": (lambda y, mu, b: from_lower(-mp.exp((mu - y) / b)), LOCATED),
    "exponential": (lambda y, b: from_upper(-b * y),
                    [(1.5, 0.4), (1e-20, 3), (90, 1), (1e-200, 1e-200)]),
    "gamma": (lambda y, a, b: gamma_tails(a, b * y), GAMMAS),
    "inv_gamma": (lambda y, a, b: gamma_tails(a, b / y)[::-1], GAMMAS[:4]),
    "chi_square": (lambda y, nu: gamma_tails(nu / 2, y / 2), [(3.3, 5), (2000, 1)]),
    "weibull": (lambda y, a, s: from_upper(-((y / s) ** a)),
                [(1.4, 2.5, 2), (30, 0.4, 0.002), (1e-30, 40, 2), (3.000000001, 1e9, 3)]),
    "pareto": (lambda y, low, a: from_upper(a * mp.log(low / y)),
               [(3, 1.2, 2.5), (7.000000001, 7, 2), (1e100, 1e-100, 0.1)]),
    "beta": (lambda y, a, b: beta_tails(a, b, y, 1 - y),
             [(0.3, 2.5, 4), (0.9, 2, 3), (0.999, 0.4, 0.2), (0.01, 200, 3), (0.3, 1e-12, 2),
              (0.6, 1e-9, 1e-20), (0.250015, 1e8, 3e8), (0.2501, 1e8, 3e8), (3e-15, 2, 1e15)]),
    "uniform": (lambda y, a, b: from_lower(mp.log((y - a) / (b - a))),
                [(0.5, -1, 3), (1e-20, 0, 3), (-1e-100, -2, 0), (1, -1e308, 1e308)]),
    "bernoulli": (lambda _, p: from_upper(mp.log(p)), [(0, 0.3), (0, 1e-20), (0, 1e-100)]),
    "binomial": (lambda y, n, p: beta_tails(y + 1, n - y, p, 1 - p)[::-1],
                 [(3, 10, 0.4), (0, 7, 0.1), (5, 2000, 0.5), (2, 1e15, 1e-15),
                  (600015000, 2e9, 0.3)]),
    "beta_binomial": (beta_binomial,
                      [(3, 10, 1.5, 4), (0, 10, 1e-12, 2), (9, 10, 0.3, 1e-12), (4, 9, 1e14, 3e14),
                       (2, 900, 2000, 3), (150, 1e5, 2, 500), (40, 1e15, 0.3, 2),
                       (310, 3e4, 1e4, 1e6), (40, 2e4, 1e60, 4e62)]),
    "poisson": (lambda y, rate: gamma_tails(y + 1, rate)[::-1],
                [(4, 2.5), (0, 0.3), (3, 900), (200, 0.5), (5e7, 50003000)]),
    "neg_binomial": (neg_binomial, [(4, 2.5, 0.7), (0, 1e-12, 0.5), (2e9, 5, 1e-9), (900, 2, 3)]),
    "neg_binomial_2": (lambda y, mu, phi: neg_binomial(y, phi, phi / mu),
                       [(4, 2.5, 0.7), (0, 3, 1e-12), (7, 3.5, 2e5), (2, 3.5, 1e11),
                        (7, 3.5, 1e100)]),
}
# fmt: on
