"""The fourteen models, with their data as files."""

import json
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from . import simulate
from .flags import HERE, Settings
from .job import Program
from .tools import digest

SEED = 20270102
REAL = ("sunspots", "mixture")
# The mixture has a second mode with the labels swapped, in which a peer's chain could stay.
STARTS = {"mixture": {"centers": [120.0, 190.0]}}


def simulated(
    settings: Settings, name: str, make: Callable[[np.random.Generator], simulate.Data]
) -> Path:
    """Each name has its own stream. The file is made again when the generator's code changes."""
    version = digest(Path(simulate.__file__).read_bytes())
    path = settings.tools / "data" / version / f"{name}.json"
    if not path.exists():
        data = make(np.random.default_rng([SEED, zlib.crc32(name.encode())]))
        lists = {key: np.asarray(value).tolist() for key, value in data.items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps(lists, separators=(",", ":")) + "\n")
        partial.replace(path)
    return path


def model_file(name: str) -> Path:
    return HERE / "models" / f"{name}.stan"


def suite(settings: Settings) -> list[Program]:
    programs = []
    for make in simulate.SUITE:
        name = make.__name__
        if settings.real_data and name in REAL:
            data = settings.real_data / f"{name}.json"
            if not data.exists():
                raise SystemExit(f"--real-data: {data} does not exist")
        else:
            data = simulated(settings, name, make)
        programs.append(Program(name, model_file(name), data, STARTS.get(name, {})))
    return programs
