"""The same judge for everyone's draws: ArviZ, on the worst parameter."""

# mypy: disable-error-code="import-not-found, import-untyped"

import warnings
from collections.abc import Callable

import numpy as np

from .job import Array

with warnings.catch_warnings():
    warnings.simplefilter("ignore", FutureWarning)
    import arviz


def of_each(statistic: Callable[..., float], draws: Array, method: str) -> list[float]:
    """Leaves out the constants of a type, such as the zeros of a Cholesky factor."""
    columns = (np.ascontiguousarray(column) for column in np.moveaxis(draws, 2, 0))
    return [float(statistic(column, method=method)) for column in columns if np.ptp(column) != 0]


def worst_ess(draws: Array) -> float:
    sizes = of_each(arviz.ess, draws, "bulk") + of_each(arviz.ess, draws, "tail")
    return float(np.nan_to_num(sizes).min()) if sizes else 0.0


def worst_rhat(draws: Array) -> float | None:
    rhats = of_each(arviz.rhat, draws, "rank") if len(draws) > 1 else []
    return max(rhats) if rhats and np.isfinite(rhats).all() else None
