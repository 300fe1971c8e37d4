"""emcee with four walkers a dimension, keeping as many draws in all as the other samplers.

It has no warm-up of its own, so it gets the best of several lengths, chosen with hindsight. The
time is that of the longest, and no table uses it.
"""

# mypy: disable-error-code="import-not-found, import-untyped"

from ctypes import byref, c_int

import emcee
import numpy as np

from ..diagnostics import worst_ess
from ..job import Array, Callback, Job, Outcome
from ..tools import native

MOVES = {
    "emcee stretch": [(emcee.moves.StretchMove(), 1.0)],
    "emcee differential": [(emcee.moves.DEMove(), 0.8), (emcee.moves.DESnookerMove(), 0.2)],
}
WARMUPS = (1 / 16, 1 / 4, 1, 3)  # as shares of the kept steps


def sample(job: Job[Callback]) -> Outcome:
    target = job.problem
    batch = getattr(native(), f"{target.function}_batch")

    def log_densities(points: Array) -> Array:
        points, lps = np.ascontiguousarray(points), np.empty(len(points))
        sizes = byref(c_int(target.dimension)), byref(c_int(len(points)))
        batch(target.numbers.ctypes, points.ctypes, *sizes, lps.ctypes)
        return lps

    walkers = 4 * target.dimension
    kept = target.chains * target.draws // walkers
    warmups = [int(share * kept) for share in WARMUPS]
    start = emcee.State(
        np.random.default_rng(job.seed).uniform(-2, 2, (walkers, target.dimension)),
        random_state=np.random.RandomState(job.seed).get_state(),
    )
    sampler = emcee.EnsembleSampler(
        walkers, target.dimension, log_densities, moves=MOVES[job.sampler], vectorize=True
    )
    with job.timed():
        sampler.run_mcmc(start, max(warmups) + kept)
    walks = sampler.get_chain().swapaxes(0, 1)
    best = max(warmups, key=lambda n: worst_ess(walks[:, n : n + kept]) / (n + kept))
    return Outcome(walks[:, best : best + kept], walkers * (1 + best + kept))
