"""stanli in its fast mode, from reading the data to having the draws. Translating is free."""

# mypy: disable-error-code="import-not-found, import-untyped"

from collections.abc import Callable
from typing import Any

import stanli

from ..job import Job, Outcome, Program
from ..library import Model


def translate(program: Program) -> str:
    return str(stanli.stan_to_mir(program.model.read_text(), fast_math=True))


def loader(program: Program, seed: int) -> Callable[[], Any]:
    """Translates the model, and loads it once to page the library in."""
    translated = translate(program)

    def load() -> Any:
        return stanli.Model(mir=translated, data=program.data, seed=seed, fast_math=True)

    load()
    return load


def sample(job: Job[Program]) -> Outcome:
    program = job.problem
    shapes = Model.load(job.settings.build, program)
    starts = shapes.starts(program, job.seed) if program.start else None
    load = loader(program, job.seed)
    with job.timed():
        fit = load().sample(
            chains=program.chains,
            samples=program.draws,
            seed=job.seed,
            inits=starts,
            parallel_chains=job.cores,
            refresh=0,
        )
    return Outcome(fit.draws()[:, :, : shapes.size], divergences=int(fit.divergences.sum()))
