"""nutpie on stanli's gradients, from reading the data to having its raw trace.

It goes through the C function pointers that nutpie takes for PyMC, so no Python runs for a
gradient. Mapping its draws to the declared values is not timed.
"""

# mypy: disable-error-code="import-not-found, import-untyped"

import itertools
from dataclasses import dataclass
from typing import Any

import numpy as np
import nutpie
from nutpie import _lib
from nutpie.sample import CompiledModel

from ..job import Array, Job, Outcome, Program
from ..library import Model
from ..tools import native
from .stanli_gradients import Gradient, address, gradient_loader


@dataclass(frozen=True)
class Compiled(CompiledModel):  # type: ignore[misc]
    dims: dict[str, Any]
    gradient: Gradient
    starts: Array

    @property
    def n_dim(self) -> int:
        return int(self.starts.shape[1])

    def _make_sampler(self, settings: Any, _: Any, cores: int, progress: Any, store: Any) -> Any:
        n, sizes = self.n_dim, dict[str, int]()
        starts = itertools.cycle(self.starts)
        model = _lib.PyMcModel(
            _lib.LogpFunc(address(self.gradient.function), address(self.gradient.user), self),
            _lib.ExpandFunc(n, n, address(native().keep_point), 0, self),
            _lib.PyVariable.new_variables(["point"], ["float64"], [(n,)], sizes, self.dims),
            n,
            sizes,
            {},
            lambda _: next(starts).copy(),
            None,
        )
        return _lib.PySampler.from_pymc(settings, cores, model, progress, store)


def column(batches: Any, name: str, last: int | None = None) -> Array:
    chains = [batch.column(name).to_pylist() for batch in batches]
    return np.array([chain[-last:] if last else chain for chain in chains], float)


def sample(job: Job[Program]) -> Outcome:
    program = job.problem
    shapes = Model.load(job.settings.build, program)
    starts = shapes.starts(program, job.seed)
    load = gradient_loader(program, job.seed, job.cores)
    with job.timed():
        trace = nutpie.sample(
            Compiled({}, load(), starts),
            chains=program.chains,
            draws=program.draws,
            cores=job.cores,
            seed=job.seed,
            low_rank_modified_mass_matrix=job.sampler == "nutpie low-rank",
            progress_bar=False,
            return_raw_trace=True,
        )
    draws, statistics = trace.get_arrow_trace()
    return Outcome(
        shapes.constrain(column(draws, "point", program.draws)),
        int(column(statistics, "n_steps").sum()),
        int(column(statistics, "diverging", program.draws).sum()),
    )
