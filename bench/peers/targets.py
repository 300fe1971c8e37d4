"""The targets that are C callbacks."""

import numpy as np

from .job import Array, Callback

CORRELATION = 0.95
BEND = 0.5


def cheap() -> list[Callback]:
    """Independent normals, with standard deviations from 0.1 to 10."""
    return [
        Callback(f"normal_{n}", "independent_normal", np.geomspace(0.1, 10, n) ** -2, True)
        for n in (10, 100, 10_000)
    ]


def without_gradient() -> list[Callback]:
    """A random walk's cost grows with the dimension, so a chain has 1,000 draws for each."""
    targets = []
    for n in (2, 5, 10, 30):
        index = np.arange(n)
        later, odd = index > 0, index % 2 == 1
        # Each coordinate's slope, bend and standard deviation, given the one before it.
        shapes = {
            "correlated": (CORRELATION * later, 0, np.sqrt(1 - CORRELATION**2 * later)),
            "scaled": (0, 0, np.geomspace(0.01, 100, n)),
            "curved": (0, BEND * odd, np.where(odd, 0.5, 1)),
        }
        for shape, columns in shapes.items():
            links = np.column_stack([np.full(n, column, float) for column in columns])
            targets.append(Callback(f"{shape}_{n}", "normal_chain", links, False, draws=1000 * n))
    return targets


def exact_draws(target: Callback, count: int, seed: int) -> Array:
    """Independent draws from one of the targets without a gradient."""
    rng = np.random.default_rng(seed)
    columns = [np.zeros(count)]
    for slope, bend, sd in target.numbers:
        columns.append(rng.normal(slope * columns[-1] + bend * (columns[-1] ** 2 - 1), sd))
    return np.column_stack(columns[1:])
