"""Effective draws a second against nuts-rs, on the same cheap C callback."""

from collections.abc import Iterator

from ..session import MIXWELL, Session, ess_per_1000, median_of
from ..tables import Cell, ratio, table, verdict
from ..targets import cheap
from ..tools import native

SAMPLERS = [MIXWELL, "nuts-rs"]


def measure(session: Session) -> Iterator[str]:
    targets = session.chosen(cheap())
    if not targets:
        return
    native()
    details = {
        "ESS per 1,000 gradients": ess_per_1000,
        "µs a gradient": session.microseconds_per_evaluation,
    }
    header = ["Target", *SAMPLERS, "Ratio", *(f"{s} {name}" for name in details for s in SAMPLERS)]
    for cores in session.settings.cores:
        lines: list[list[Cell]] = []
        ratios = {}
        for target in targets:
            sides = session.runs(target, SAMPLERS, cores).values()
            ours, theirs = (median_of(rows, session.ess_per_second) for rows in sides)
            ratios[target.name] = ratio(ours, theirs)
            figures = [median_of(rows, figure) for figure in details.values() for rows in sides]
            lines.append([target.name, ours, theirs, ratios[target.name], *figures])
        yield table(f"A cheap C callback: ESS a second ({session.clock(cores)})", header, lines)
        yield verdict("Against nuts-rs", ratios, least=2)
