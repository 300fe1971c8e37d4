"""NumPyro in float64, with a whole chain under one jit. Compiling is free, and takes in the data."""

# mypy: disable-error-code="import-not-found, import-untyped"

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import jax
import numpy as np
from numpyro.infer import NUTS, init_to_value
from numpyro.infer.util import log_density

from ..job import Job, Outcome, Program
from ..library import AT_DECLARED, Model
from . import numpyro_models

WARMUP = 1000


def check(model: Any, reference: Model) -> None:
    """Holds a model that was written by hand to the text's log density, up to a constant."""
    points = np.random.default_rng(0).uniform(-1, 1, (4, reference.dimension))
    values = reference.constrain(points)
    # A variable's last element, such as z[2,200], tells its shape.
    shapes = {
        name: json.loads(bracket + indices or "[]")
        for name, bracket, indices in (element.partition("[") for element in reference.elements())
    }
    columns = {name: reference.columns(name) for name in shapes}
    evaluate = jax.jit(lambda named: log_density(model, (), {}, named)[0])
    found = [
        evaluate({name: row[columns[name]].reshape(shapes[name], order="F") for name in shapes})
        for row in values
    ]
    expected, _ = reference.log_density(values, AT_DECLARED)
    if not np.ptp(np.array(found) - expected) <= 1e-8 * np.abs(expected).max():
        raise ValueError(f"log densities of {np.array(found)}, where the text gives {expected}")


def run_chain(model: Any, program: Program, key: Any) -> Any:
    start = {name: np.array(values) for name, values in program.start.items()}
    kernel = NUTS(model, init_strategy=init_to_value(values=start))

    def step(state: Any, _: None) -> Any:
        state = kernel.sample(state, (), {})
        return state, (state.z, state.num_steps, state.diverging)

    first = kernel.init(key, WARMUP, None, (), {})
    _, (points, steps, diverging) = jax.lax.scan(step, first, length=WARMUP + program.draws)
    kept = {name: values[WARMUP:] for name, values in points.items()}
    return jax.vmap(kernel.postprocess_fn((), {}))(kept), steps.sum(), diverging[WARMUP:].sum()


def sample(job: Job[Program]) -> Outcome:
    jax.config.update("jax_enable_x64", True)
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    jax.config.update("jax_compilation_cache_dir", str(job.settings.tools / "jax"))
    program = job.problem
    data = {name: np.array(value) for name, value in json.loads(program.data.read_text()).items()}
    model = partial(getattr(numpyro_models, program.name), data)
    check(model, Model.load(job.settings.build, program))

    keys = list(jax.random.split(jax.random.PRNGKey(job.seed), program.chains))
    compiled = jax.jit(partial(run_chain, model, program)).lower(keys[0]).compile()
    with job.timed(), ThreadPoolExecutor(job.cores) as pool:
        chains = list(pool.map(lambda key: jax.block_until_ready(compiled(key)), keys))
    named, steps, divergences = zip(*chains, strict=True)
    draws = [np.hstack([v.reshape(program.draws, -1) for v in chain.values()]) for chain in named]
    return Outcome(np.array(draws), int(sum(steps)), int(sum(divergences)))
