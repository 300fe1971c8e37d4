"""Effective draws a second, and for each gradient, on the suite."""

from collections.abc import Iterator

from ..rows import Row
from ..session import MIXWELL, Session, ess_per_1000, median_of
from ..suite import suite
from ..tables import Cell, best, ratio, table, verdict
from ..tools import native

PEERS = ["cmdstan", "stanli", "nutpie diagonal", "nutpie low-rank", "numpyro"]
Runs = dict[str, dict[str, list[Row]]]


def per_second(session: Session, runs: Runs, cores: int) -> Iterator[str]:
    lines: list[list[Cell]] = []
    over_cmdstan, over_fastest = {}, {}
    for name, rows in runs.items():
        ours, *theirs = (median_of(rows[each], session.ess_per_second) for each in rows)
        over_cmdstan[name], over_fastest[name] = ratio(ours, theirs[0]), ratio(ours, best(theirs))
        lines.append([name, ours, *theirs, over_cmdstan[name], over_fastest[name]])
    header = ["Model", MIXWELL, *PEERS, "Over CmdStan", "Over the fastest"]
    yield table(f"The suite: ESS a second ({session.clock(cores)})", header, lines)
    yield verdict("Against CmdStan", over_cmdstan, mean=40, least=5)
    yield verdict("Against the fastest peer", over_fastest, mean=3, least=2)


def per_gradient(session: Session, runs: Runs, cores: int) -> Iterator[str]:
    lines: list[list[Cell]] = []
    ratios = {}
    for name, rows in runs.items():
        pair = rows[MIXWELL], rows["cmdstan"]
        ours, theirs = (median_of(each, ess_per_1000) for each in pair)
        costs = (median_of(each, session.microseconds_per_evaluation) for each in pair)
        ratios[name] = ratio(ours, theirs)
        lines.append([name, ours, theirs, ratios[name], *costs])
    header = [
        "Model",
        MIXWELL,
        "cmdstan",
        "Ratio",
        "mixwell µs a gradient",
        "cmdstan µs a gradient",
    ]
    title = f"The suite: ESS per 1,000 gradients, warm-up included ({session.clock(cores)})"
    yield table(title, header, lines)
    yield verdict("Against CmdStan", ratios, mean=4, least=1.5)


def measure(session: Session) -> Iterator[str]:
    programs = session.chosen(suite(session.settings))
    if not programs:
        return
    if session.has("nutpie"):
        native()
    for cores in session.settings.cores:
        runs = {each.name: session.runs(each, [MIXWELL, *PEERS], cores) for each in programs}
        yield from per_second(session, runs, cores)
        if cores == min(session.settings.cores):
            yield from per_gradient(session, runs, cores)
