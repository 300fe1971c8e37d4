"""The suite's models in NumPyro, with the same parameters and coordinates as their Stan text."""

# mypy: disable-error-code="import-not-found, import-untyped"

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import numpyro.distributions as dist
from numpy.typing import NDArray
from numpyro import factor, sample
from numpyro.distributions import constraints

Data = dict[str, NDArray[Any]]


def flat(name: str, support: Any, *shape: int) -> Any:
    return sample(name, dist.ImproperUniform(support, (), shape))


def normal(name: str, sd: float, *shape: Any) -> Any:
    return sample(name, dist.Normal(0, sd).expand([int(size) for size in shape]))


def recur(slope: Any, first: Any, shocks: Any) -> Any:
    """The series that begins with `first`, and goes on as slope * previous + shock."""
    _, rest = jax.lax.scan(lambda last, shock: (slope * last + shock,) * 2, first, shocks)
    return jnp.append(first, rest)


def normal_sigma(data: Data) -> None:
    sample("y", dist.Normal(data["mu"], flat("sigma", constraints.positive)), obs=data["y"])


def sunspots(data: Data) -> None:
    a, b = flat("a", constraints.positive), flat("b", constraints.positive)
    sample("y", dist.Gamma(a, 1 / b), obs=data["y"])


def mixture(data: Data) -> None:
    p = sample("p", dist.Uniform(0, 1))
    centers = sample("centers", dist.Normal(np.array([120.0, 190.0]), 10))
    sds = sample("sds", dist.Uniform(0, 100).expand([2]))
    first, second = (dist.Normal(centers[k], sds[k]).log_prob(data["y"]) for k in range(2))
    factor("y", jnp.logaddexp(jnp.log(p) + first, jnp.log1p(-p) + second))


def eight_schools(data: Data) -> None:
    effects = normal("mu", 5) + sample("tau", dist.HalfCauchy(5)) * normal("z", 1, data["J"])
    sample("y", dist.Normal(effects, data["sigma"]), obs=data["y"])


def linear(data: Data) -> None:
    mean = normal("alpha", 10) + data["X"] @ normal("beta", 10, data["K"])
    sample("y", dist.Normal(mean, sample("sigma", dist.Exponential(0.5))), obs=data["y"])


def logistic(data: Data) -> None:
    logits = normal("alpha", 5) + data["X"] @ normal("beta", 2.5, data["K"])
    sample("y", dist.BernoulliLogits(logits), obs=data["y"])


def robust(data: Data) -> None:
    mean = normal("alpha", 5) + data["X"] @ normal("beta", 2.5, data["K"])
    nu = flat("nu", constraints.greater_than(1))
    factor("nu_prior", dist.Gamma(2, 0.1).log_prob(nu))
    sigma = sample("sigma", dist.Exponential(1))
    # A location for each row would have StudentT work out its constant for each row too.
    factor("y", dist.StudentT(nu, 0, sigma).log_prob(data["y"] - mean))


def multilevel(data: Data) -> None:
    tau = sample("tau", dist.Exponential(1).expand([2]))
    scaled = tau[:, None] * sample("L", dist.LKJCholesky(2, 2.0))
    a, b = normal("mu", 5, 2)[:, None] + scaled @ normal("z", 1, 2, data["J"])
    mean = a[data["g"] - 1] + b[data["g"] - 1] * data["x"]
    sample("y", dist.Normal(mean, sample("sigma", dist.Exponential(1))), obs=data["y"])


def counts(data: Data) -> None:
    a = normal("alpha", 5) + sample("tau", dist.Exponential(1)) * normal("z", 1, data["J"])
    eta = a[data["g"] - 1] + data["X"] @ normal("beta", 1, data["K"])
    phi = sample("phi", dist.Gamma(2, 0.1))
    sample("y", dist.NegativeBinomialLogits(phi, eta - jnp.log(phi)), obs=data["y"])


def irt(data: Data) -> None:
    theta, b = normal("theta", 1, data["P"]), normal("b", 2, data["I"])
    a = sample("a", dist.LogNormal(0, 0.5).expand(b.shape))
    person, item = data["person"] - 1, data["item"] - 1
    sample("y", dist.BernoulliLogits(a[item] * (theta[person] - b[item])), obs=data["y"])


def ordinal(data: Data) -> None:
    cuts = flat("c", constraints.ordered_vector, int(data["C"]) - 1)
    factor("c_prior", dist.Normal(0, 5).log_prob(cuts))
    eta = data["X"] @ normal("beta", 2.5, data["K"])
    # Each row needs only its own two cut points, where OrderedLogistic would work out them all.
    edges = jnp.concatenate([np.array([-np.inf]), cuts, np.array([np.inf])])
    below, above = (jax.nn.sigmoid(edges[data["y"] + side] - eta) for side in (-1, 0))
    factor("y", jnp.log(above - below))


def garch(data: Data) -> None:
    mu, alpha0 = normal("mu", 1), sample("alpha0", dist.HalfNormal(1))
    alpha1 = sample("alpha1", dist.Uniform(0, 1))
    beta1 = sample("beta1", dist.Uniform(0, 1 - alpha1))
    factor("flat_on_the_triangle", jnp.log1p(-alpha1))
    variance = recur(beta1, data["sigma1"] ** 2, alpha0 + alpha1 * (data["y"][:-1] - mu) ** 2)
    sample("y", dist.Normal(mu, jnp.sqrt(variance)), obs=data["y"])


def volatility(data: Data) -> None:
    phi = sample("phi", dist.Uniform(-1, 1))
    factor("phi_prior", dist.Beta(20, 1.5).log_prob(0.5 * (phi + 1)))
    shocks = sample("sigma", dist.HalfNormal(1)) * normal("z", 1, data["T"])
    log_variance = normal("mu", 2) + recur(phi, shocks[0] / jnp.sqrt(1 - phi**2), shocks[1:])
    sample("y", dist.Normal(0, jnp.exp(0.5 * log_variance)), obs=data["y"])


def gp(data: Data) -> None:
    rho = sample("rho", dist.InverseGamma(5, 5))
    alpha, sigma = sample("alpha", dist.HalfNormal(2)), sample("sigma", dist.HalfNormal(1))
    squares = (data["x"][:, None] - data["x"]) ** 2
    covariance = alpha**2 * jnp.exp(-0.5 * squares / rho**2) + sigma**2 * np.eye(len(squares))
    sample("y", dist.MultivariateNormal(covariance_matrix=covariance), obs=data["y"])
