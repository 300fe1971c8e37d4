"""Writes reference.json from functions.py and tails.py. A partial is null where there is none."""

import json
import math
from collections.abc import Callable, Sequence
from pathlib import Path

from functions import FUNCTIONS
from mpmath import mp, mpf
from tails import TAILS

Formula = Callable[..., Sequence[mpf]]


def is_whole(name: str, operand: int) -> bool:
    if name.endswith("_kind") or name in ("lmgamma", "binary_log_loss"):
        return operand == 0
    if name in ("rising_factorial", "falling_factorial"):
        return operand == 1
    if name in ("binomial", "beta_binomial"):
        return operand < 2
    return operand == 0 and name.startswith(("bernoulli", "poisson", "neg_binomial"))


def rounded(x: mpf) -> float | None:
    return float(x) if mp.im(x) == 0 and math.isfinite(float(x)) else None


def rows(
    name: str, suffixes: Sequence[str], formula: Formula, operands: Sequence[float]
) -> list[dict[str, object]]:
    """One row for each of the formula's results."""
    # Terms as large as the operands cancel, and a difference then loses as many digits again.
    digits = 25 + max(round(abs(math.log10(abs(x) or 1))) for x in operands)
    with mp.workdps(2 * digits + 20):
        point = [mpf(x) for x in operands]
        values = formula(*point)

        def slopes(index: int) -> list[float | None]:
            if is_whole(name, index):
                return [None] * len(values)
            step = mpf(10) ** -digits * (abs(point[index]) or 1)
            moved = formula(*(x + step if k == index else x for k, x in enumerate(point)))
            return [rounded((after - before) / step) for after, before in zip(moved, values)]

        partials = zip(*(slopes(index) for index in range(len(point))))
        return [
            {"function": name + suffix, "args": operands, "value": float(value), "partials": own}
            for suffix, value, own in zip(suffixes, values, partials)
        ]


def main() -> None:
    table = []
    for name, (function, cases) in FUNCTIONS.items():
        for case in cases:
            table += rows(name, [""], lambda *x, f=function: [f(*x)], case)
    for name, (tails, cases) in TAILS.items():
        for case in cases:
            table += rows(name, ["_lcdf", "_lccdf"], tails, case)
    lines = ",\n".join(json.dumps(row, allow_nan=False) for row in table)
    Path(__file__).with_name("reference.json").write_text(f"[\n{lines}\n]\n")


if __name__ == "__main__":
    main()
