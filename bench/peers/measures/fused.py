"""The time of a gradient from model text, against a hand-fused SIMD loop."""

import json
import time
from collections.abc import Callable, Iterator
from ctypes import c_size_t, c_void_p
from dataclasses import replace
from functools import partial

import numpy as np

from ..job import Array, Job, Program, cpu_seconds
from ..library import Model
from ..rows import Row
from ..samplers import mixwell
from ..session import MIXWELL, Session, median_of
from ..suite import suite
from ..tables import Cell, ratio, table, verdict
from ..tools import native

MODELS = ("logistic", "robust", "mixture")
POINTS = 500
ROUNDS = 25
Gradients = Callable[[Array], tuple[Array, Array]]


def make(program: Program) -> c_void_p:
    data = json.loads(program.data.read_text())
    y, x = np.array(data["y"], float), np.array(data.get("X", [[]]), float)
    function = getattr(native(), f"fused_{program.name}")
    function.restype = c_void_p
    loop = c_void_p(function(y.ctypes, x.ctypes, c_size_t(len(y)), c_size_t(x.shape[1])))
    if not loop:
        raise SystemExit(f"The fused {program.name} loop is for another number of predictors")
    return loop


def by_hand(loop: c_void_p, points: Array) -> tuple[Array, Array]:
    lps, gradients = np.empty(len(points)), np.empty_like(points)
    count, dimension = map(c_size_t, points.shape)
    native().fused_gradients(loop, points.ctypes, dimension, count, lps.ctypes, gradients.ctypes)
    return lps, gradients


def check(name: str, ours: Gradients, fused: Gradients, points: Array) -> None:
    (lps, gradients), (fused_lps, fused_gradients) = ours(points), fused(points)
    same_lps = np.ptp(lps - fused_lps) <= 1e-11 * np.abs(lps).max()
    same_gradients = np.abs(gradients - fused_gradients).max() <= 1e-9 * np.abs(gradients).max()
    if not (same_lps and same_gradients):
        raise SystemExit(f"The fused {name} loop and Mixwell disagree")


def timed(blank: Row, gradients: Gradients, points: Array) -> Row:
    wall, cpu = time.perf_counter(), cpu_seconds()
    gradients(points)
    wall, cpu = time.perf_counter() - wall, cpu_seconds() - cpu
    return replace(blank, wall_seconds=wall, cpu_seconds=cpu, evaluations=len(points))


def compare(session: Session, program: Program) -> list[float | None]:
    """Microseconds for Mixwell and for the loop, at posterior draws: the best of many turns."""
    model, loop = Model.load(session.settings.build, program), make(program)
    sides: dict[str, Gradients] = {
        f"{MIXWELL} gradient": model.log_density,
        "fused gradient": partial(by_hand, loop),
    }
    rows: dict[str, list[Row]] = {side: [] for side in sides}
    for seed in session.settings.seeds:
        job = Job(
            replace(program, chains=1, draws=POINTS), MIXWELL, seed, 1, session.settings, True
        )
        points = model.unconstrain(mixwell.sample(job).draws[0])
        check(program.name, model.log_density, partial(by_hand, loop), points)
        blanks = [Row(program.name, program.digest, side, 1, seed) for side in sides]
        rounds = [[timed(row, sides[row.sampler], points) for row in blanks] for _ in range(ROUNDS)]
        for turns in zip(*rounds, strict=True):
            fastest = min(turns, key=lambda row: session.seconds(row) or 0)
            session.keep(fastest)
            rows[fastest.sampler].append(fastest)
    native().fused_free(loop)
    model.free()
    return [median_of(each, session.microseconds_per_evaluation) for each in rows.values()]


def measure(session: Session) -> Iterator[str]:
    lines: list[list[Cell]] = []
    ratios = {}
    for program in session.chosen(each for each in suite(session.settings) if each.name in MODELS):
        ours, fused = compare(session, program)
        ratios[program.name] = ratio(ours, fused)
        lines.append([program.name, ours, fused, ratios[program.name]])
    if lines:
        title = f"Microseconds a gradient, against a hand-fused loop ({session.clock(1)})"
        yield table(title, ["Model", MIXWELL, "By hand", "Ratio"], lines)
        yield verdict("Time over the loop's", ratios, most=1.5)
