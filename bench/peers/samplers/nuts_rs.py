"""The nuts-rs crate on a C callback, with its default diagonal adaptation."""

import ctypes
from concurrent.futures import ThreadPoolExecutor
from ctypes import c_size_t, c_uint64, c_void_p

import numpy as np

from ..job import Callback, Job, Outcome
from ..tools import native, nuts_rs_library


def sample(job: Job[Callback]) -> Outcome:
    target = job.problem
    sample_chain = ctypes.CDLL(str(nuts_rs_library(job.settings.tools))).sample_chain
    sample_chain.argtypes = [c_void_p, c_void_p, c_size_t, c_uint64, c_size_t, c_void_p]
    sample_chain.restype = c_uint64
    density = (getattr(native(), target.function), target.numbers.ctypes, target.dimension)
    draws = np.empty((target.chains, target.draws, target.dimension))

    def run(chain: int) -> int:
        seed = job.seed * target.chains + chain
        return int(sample_chain(*density, seed, target.draws, draws[chain].ctypes))

    with job.timed(), ThreadPoolExecutor(job.cores) as pool:
        evaluations = sum(pool.map(run, range(target.chains)))
    return Outcome(draws, evaluations)
