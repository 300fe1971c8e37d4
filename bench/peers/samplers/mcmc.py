"""R's mcmc::metrop, which does not adapt, as if it had been tuned by hand for nothing.

Its proposal comes from the true covariance, and its chains start at exact draws. The time includes
starting R, and no table uses it.
"""

import tempfile
from pathlib import Path

import numpy as np

from ..job import Callback, Job, Outcome
from ..targets import exact_draws
from ..tools import NATIVE, run


def sample(job: Job[Callback]) -> Outcome:
    target = job.problem
    exact = exact_draws(target, 100_000, job.seed)
    scale = 2.38 / np.sqrt(target.dimension) * np.linalg.cholesky(np.cov(exact.T))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        np.savetxt(folder / "numbers", target.numbers)
        np.savetxt(folder / "starts", exact[: target.chains])
        np.savetxt(folder / "scale", scale)
        arguments = (NATIVE, f"{target.function}_batch", folder, str(target.draws), str(job.seed))
        with job.timed():
            run("Rscript", Path(__file__).with_suffix(".R"), *arguments)
        draws = np.fromfile(folder / "draws").reshape(target.chains, target.draws, -1)
    return Outcome(draws, target.chains * (1 + target.draws))
