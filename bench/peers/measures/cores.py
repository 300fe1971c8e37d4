"""Mixwell on two cores against one. This is always wall time, and needs a quiet machine."""

import os
from collections.abc import Iterator

from .. import simulate
from ..job import Program
from ..session import MIXWELL, Session, median_of
from ..suite import model_file, simulated, suite
from ..tables import Cell, ratio, table, verdict

LARGE = "million_rows"


def measure(session: Session) -> Iterator[str]:
    if len(os.sched_getaffinity(0)) < 2:
        session.omit("Two cores against one is left out: this machine has one")
        return
    programs = session.chosen(suite(session.settings))
    if session.wants(LARGE):
        data = simulated(session.settings, LARGE, simulate.million_rows)
        programs.append(Program(LARGE, model_file("logistic"), data, chains=1))
    if not programs:
        return
    lines: list[list[Cell]] = []
    ratios = {}
    for program in programs:
        sides = (session.runs(program, [MIXWELL], cores)[MIXWELL] for cores in (1, 2))
        one, two = (median_of(rows, lambda row: row.wall_seconds) for rows in sides)
        ratios[program.name] = ratio(one, two)
        lines.append([program.name, program.chains, one, two, ratios[program.name]])
    header = ["Model", "Chains", "One core", "Two cores", "Ratio"]
    yield table("Two cores against one: seconds of wall time", header, lines)
    large = ratios.pop(LARGE, None)
    yield verdict("4 chains", ratios, mean=1.8)
    yield verdict("1 chain on a million rows", {LARGE: large}, least=1.5)
