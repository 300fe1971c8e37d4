"""Effective draws for each evaluation without a gradient, against emcee's better move set."""

from collections.abc import Iterator

from ..session import MIXWELL, Session, ess_per_1000, median_of
from ..tables import Cell, best, ratio, table, verdict
from ..targets import without_gradient
from ..tools import native

SAMPLERS = [MIXWELL, "emcee stretch", "emcee differential", "mcmc"]
RHATS = [MIXWELL, "emcee differential"]


def measure(session: Session) -> Iterator[str]:
    targets = session.chosen(without_gradient())
    if not targets:
        return
    native()
    lines: list[list[Cell]] = []
    ratios = {}
    for target in targets:
        runs = session.runs(target, SAMPLERS, 1)
        ours, *emcee, metrop = (median_of(rows, ess_per_1000) for rows in runs.values())
        ratios[target.name] = ratio(ours, best(emcee))
        rhats = [median_of(runs[each], lambda row: row.rhat) for each in RHATS]
        lines.append([target.name, ours, *emcee, metrop, ratios[target.name], *rhats])
    header = ["Target", *SAMPLERS[:-1], "mcmc, tuned for free", "Over emcee"]
    header += [f"{each} R-hat" for each in RHATS]
    yield table("Without a gradient: ESS per 1,000 evaluations, warm-up included", header, lines)
    yield verdict("Against emcee's better move set", ratios, mean=2)
