"""What a sampler is asked to do, and what it hands back."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from .flags import Settings
from .tools import digest

Array = NDArray[np.float64]
CAP_SIGNALS = (signal.SIGALRM, signal.SIGPROF)


@dataclass(frozen=True)
class Program:
    """A model in the Stan language. Peers start the unbounded vectors in `start` there."""

    name: str
    model: Path
    data: Path
    start: dict[str, list[float]] = field(default_factory=dict)
    chains: int = 4
    draws: int = 1000

    @cached_property
    def digest(self) -> str:
        return digest(self.model.read_bytes() + self.data.read_bytes())


@dataclass(frozen=True)
class Callback:
    """A function in native/targets.cpp, and the numbers that it takes for each coordinate."""

    name: str
    function: str
    numbers: Array
    has_gradient: bool
    chains: int = 4
    draws: int = 1000

    @property
    def dimension(self) -> int:
        return len(self.numbers)

    @cached_property
    def digest(self) -> str:
        return digest(f"{self.function} {self.draws}".encode() + self.numbers.tobytes())


Problem_co = TypeVar("Problem_co", bound=Program | Callback, covariant=True)


@dataclass(frozen=True)
class Outcome:
    draws: Array  # chains x draws x the parameters' values
    evaluations: int | None = None  # with warm-up
    divergences: int | None = None  # after warm-up


def cpu_seconds() -> float:
    """With finished children. time.process_time would move only in ticks while the cap is set."""
    return sum(
        use.ru_utime + use.ru_stime for use in map(getrusage, (RUSAGE_SELF, RUSAGE_CHILDREN))
    )


@dataclass
class Job(Generic[Problem_co]):
    problem: Problem_co
    sampler: str
    seed: int
    cores: int
    settings: Settings
    counts_cpu: bool
    wall: float = 0
    cpu: float = 0

    def pin(self) -> None:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-self.cores :])

    def start_cap(self) -> int:
        """Has the system end this process at the time cap, even inside foreign code."""
        timer = signal.ITIMER_PROF if self.counts_cpu else signal.ITIMER_REAL
        signal.setitimer(timer, self.settings.cap)
        return timer

    @contextmanager
    def timed(self) -> Iterator[None]:
        timer = self.start_cap()
        wall, cpu = time.perf_counter(), cpu_seconds()
        yield
        self.wall, self.cpu = time.perf_counter() - wall, cpu_seconds() - cpu
        signal.setitimer(timer, 0)
