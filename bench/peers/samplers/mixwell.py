"""Mixwell with its defaults, from reading the text and data to having the draws."""

from ctypes import c_size_t

import numpy as np

from ..job import Callback, Job, Outcome, Program
from ..library import Model, library
from ..tools import native

HAS_GRADIENT = 1
THREAD_SAFE = 2
ALL_CHAINS = c_size_t(-1)


def load(job: Job[Program | Callback]) -> Model:
    problem = job.problem
    if isinstance(problem, Program):
        return Model.load(job.settings.build, problem)
    mw = library(job.settings.build)
    declarations = f"vector[{problem.dimension}] x;".encode()
    function = getattr(native(), problem.function)
    flags = THREAD_SAFE | (HAS_GRADIENT if problem.has_gradient else 0)
    return Model(
        mw, mw("model_from_callback", declarations, function, problem.numbers.ctypes, flags)
    )


def sample(job: Job[Program | Callback]) -> Outcome:
    mw = library(job.settings.build)
    chains, count = job.problem.chains, job.problem.draws
    # Loading once first pages the library in, as each peer's free compilation does for it.
    load(job).free()
    with job.timed():
        model = load(job)
        options = mw("options_new")
        for key, value in ((b"seed", job.seed), (b"chains", chains), (b"threads", job.cores)):
            mw("options_set_int", options, key, value)
        sampler = mw("sampler_new", model.handle, options)
        draws = mw("sampler_pull", sampler, count)

    columns = [
        np.ctypeslib.as_array(mw("draws_values", draws, name.encode()), (chains, count))
        for name in model.elements()
    ]
    evaluations = sum(mw("sampler_statistic", sampler, k, b"evaluations") for k in range(chains))
    divergences = mw("draws_diagnostic", draws, ALL_CHAINS, b"divergences")
    return Outcome(
        np.moveaxis(np.array(columns), 0, 2),
        int(evaluations),
        None if np.isnan(divergences) else int(divergences),
    )
