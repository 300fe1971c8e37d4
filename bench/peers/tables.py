"""Markdown tables, and verdicts on targets. None stands for a figure that was not measured."""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import geometric_mean

Cell = str | int | float | None


def show(cell: Cell) -> str:
    if cell is None:
        return "–"
    if isinstance(cell, str):
        return cell
    if isinstance(cell, int) or cell >= 100:
        return f"{cell:,.0f}"
    return f"{cell:#.3g}".rstrip(".")


def table(title: str, header: Sequence[str], lines: Iterable[Sequence[Cell]]) -> str:
    rule = ["---"] + ["--:"] * (len(header) - 1)
    text = ["| " + " | ".join(map(show, line)) + " |" for line in (header, rule, *lines)]
    return "\n".join([f"## {title}", "", *text])


def ratio(over: float | None, under: float | None) -> float | None:
    return over / under if over is not None and under else None


def best(figures: Iterable[float | None]) -> float | None:
    return max((figure for figure in figures if figure is not None), default=None)


def met(condition: bool) -> str:
    return "met" if condition else "MISSED"


def verdict(
    what: str,
    ratios: Mapping[str, float | None],
    *,
    mean: float | None = None,
    least: float | None = None,
    most: float | None = None,
) -> str:
    """Holds each model's ratio to targets for their geometric mean, the lowest and the highest."""
    known = {name: value for name, value in ratios.items() if value is not None}
    if not known:
        return f"**{what}:** not measured."
    parts = []
    if mean is not None:
        value = geometric_mean(known.values()) if math.prod(known.values()) > 0 else 0.0
        parts.append(f"geometric mean {show(value)}x (target {mean}x: {met(value >= mean)})")
    if least is not None:
        value, name = min((value, name) for name, value in known.items())
        parts.append(f"lowest {show(value)}x, on {name} (target {least}x: {met(value >= least)})")
    if most is not None:
        value, name = max((value, name) for name, value in known.items())
        parts.append(f"highest {show(value)}x, on {name} (target {most}x: {met(value <= most)})")
    if len(known) < len(ratios):
        parts.append(f"from only {len(known)} of the {len(ratios)} models")
    return f"**{what}:** {'; '.join(parts)}."
