"""Data for the suite's models."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from .job import Array

Data = dict[str, ArrayLike]


def five_digits(values: ArrayLike) -> Array:
    array = np.asarray(values, float)
    return np.array([float(f"{value:.5g}") for value in array.ravel()]).reshape(array.shape)


def design(rng: Generator, n: int, k: int, rho: float) -> Array:
    i = np.arange(k)
    return rng.standard_normal((n, k)) @ np.linalg.cholesky(rho ** np.abs(i[:, None] - i)).T


def bernoulli_logit(rng: Generator, eta: Array) -> ArrayLike:
    return (rng.random(eta.shape) < 1 / (1 + np.exp(-eta))).astype(int)


def normal_sigma(rng: Generator, n: int = 1000) -> Data:
    y = five_digits(rng.normal(10, 3, n))
    return {"N": n, "y": y, "mu": round(float(y.mean()), 10)}


def sunspots(rng: Generator, n: int = 3238) -> Data:
    """Like the monthly sunspot numbers, plus 0.1."""
    return {"N": n, "y": five_digits(np.round(rng.gamma(0.99, 84, n), 1) + 0.1)}


def mixture(rng: Generator, n: int = 300) -> Data:
    """Like the two clusters in chapter 3 of Bayesian Methods for Hackers."""
    first = rng.random(n) < 0.375
    return {
        "N": n,
        "y": five_digits(rng.normal(np.where(first, 120, 200), np.where(first, 30, 23))),
    }


def eight_schools(_: Generator) -> Data:
    """Rubin's (1981) published estimates."""
    return {"J": 8, "y": [28, 8, -3, 7, -1, 1, 18, 12], "sigma": [15, 10, 16, 11, 9, 11, 10, 18]}


def linear(rng: Generator, n: int = 5000, k: int = 20) -> Data:
    scale = rng.permutation(np.geomspace(0.1, 10, k))
    x = five_digits(design(rng, n, k, 0.9) * scale)
    beta = rng.normal(0, 0.5, k) / scale
    return {"N": n, "K": k, "X": x, "y": five_digits(1.5 + x @ beta + rng.normal(0, 2, n))}


def logistic(rng: Generator, n: int = 10000, k: int = 25) -> Data:
    x = five_digits(design(rng, n, k, 0.3))
    return {"N": n, "K": k, "X": x, "y": bernoulli_logit(rng, -0.5 + x @ rng.normal(0, 0.3, k))}


def million_rows(rng: Generator) -> Data:
    return logistic(rng, 1_000_000, 5)


def robust(rng: Generator, n: int = 5000, k: int = 5) -> Data:
    x = five_digits(design(rng, n, k, 0.3))
    y = five_digits(1 + x @ rng.normal(0, 1, k) + 1.5 * rng.standard_t(4, n))
    return {"N": n, "K": k, "X": x, "y": y}


def multilevel(rng: Generator, n: int = 6000, groups: int = 200) -> Data:
    factor = np.diag([0.5, 0.3]) @ np.linalg.cholesky([[1, 0.4], [0.4, 1]])
    lines = np.array([[1.0], [0.5]]) + factor @ rng.standard_normal((2, groups))
    g = rng.integers(0, groups, n)
    x = five_digits(rng.standard_normal(n))
    y = five_digits(lines[0, g] + lines[1, g] * x + rng.normal(0, 1.5, n))
    return {"N": n, "J": groups, "g": g + 1, "x": x, "y": y}


def counts(rng: Generator, n: int = 4000, k: int = 4, groups: int = 100) -> Data:
    x = five_digits(design(rng, n, k, 0.3))
    g = rng.integers(0, groups, n)
    mean = np.exp(1 + x @ rng.normal(0, 0.3, k) + rng.normal(0, 0.3, groups)[g])
    phi = 3.0
    y = rng.negative_binomial(phi, phi / (phi + mean))
    return {"N": n, "K": k, "J": groups, "X": x, "g": g + 1, "y": y}


def irt(rng: Generator, people: int = 200, items: int = 25) -> Data:
    theta = rng.standard_normal(people)
    a, b = rng.lognormal(0, 0.3, items), rng.standard_normal(items)
    p, i = np.repeat(np.arange(people), items), np.tile(np.arange(items), people)
    y = bernoulli_logit(rng, a[i] * (theta[p] - b[i]))
    return {"N": people * items, "P": people, "I": items, "person": p + 1, "item": i + 1, "y": y}


def ordinal(rng: Generator, n: int = 2000, k: int = 5) -> Data:
    x = five_digits(design(rng, n, k, 0.3))
    latent = x @ rng.normal(0, 0.6, k) + rng.logistic(size=n)
    y = np.searchsorted([-1.5, -0.5, 0.6, 1.8], latent) + 1
    return {"N": n, "K": k, "C": 5, "X": x, "y": y}


def garch(rng: Generator, n: int = 1000) -> Data:
    mu, alpha0, alpha1, beta1, variance = 0.05, 0.1, 0.2, 0.7, 1.0
    y = np.empty(n)
    for t in range(n):
        y[t] = rng.normal(mu, np.sqrt(variance))
        variance = alpha0 + alpha1 * (y[t] - mu) ** 2 + beta1 * variance
    return {"T": n, "y": five_digits(y), "sigma1": 1.0}


def volatility(rng: Generator, n: int = 300) -> Data:
    mu, phi, sigma = -1.0, 0.95, 0.25
    d = sigma * rng.standard_normal(n)
    d[0] /= np.sqrt(1 - phi**2)
    for t in range(1, n):
        d[t] += phi * d[t - 1]
    return {"T": n, "y": five_digits(rng.normal(0, np.exp(0.5 * (mu + d))))}


def gp(rng: Generator, n: int = 60) -> Data:
    x = five_digits(np.sort(rng.uniform(0, 10, n)))
    covariance = 1.5**2 * np.exp(-0.5 * (x[:, None] - x) ** 2) + 0.3**2 * np.eye(n)
    y = five_digits(np.linalg.cholesky(covariance) @ rng.standard_normal(n))
    return {"N": n, "x": x, "y": y}


SUITE: list[Callable[[Generator], Data]] = [
    normal_sigma,
    sunspots,
    mixture,
    eight_schools,
    linear,
    logistic,
    robust,
    multilevel,
    counts,
    irt,
    ordinal,
    garch,
    volatility,
    gp,
]
