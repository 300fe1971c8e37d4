"""Time for each gradient, and convergence, on posteriors drawn at random from posteriordb."""

import json
import random
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ..job import Program
from ..library import MixwellError, Model
from ..rows import Row
from ..session import MIXWELL, Session, median_of
from ..tables import Cell, met, ratio, table, verdict

COUNT = 30
SAMPLERS = [MIXWELL, "cmdstan"]


def loadable(session: Session, database: Path) -> Iterator[Program]:
    """In a random order that is fixed for all, so that one more model loading changes little."""
    settings = session.settings
    paths = sorted((database / "posteriors").glob("*.json"))
    random.Random(settings.posteriordb_seed).shuffle(paths)
    for path in (path for path in paths if session.wants(path.stem)):
        about = json.loads(path.read_text())
        name = f"{about['data_name']}.json"
        model = database / "models/stan" / f"{about['model_name']}.stan"
        try:
            with zipfile.ZipFile(database / "data/data" / f"{name}.zip") as archive:
                data = Path(archive.extract(name, settings.tools / "data/posteriordb"))
            program = Program(path.stem, model, data)
            Model.load(settings.build, program).free()
        except (OSError, KeyError, zipfile.BadZipFile, MixwellError) as error:
            session.omit(f"{path.stem} is passed over: {str(error).splitlines()[0]}")
        else:
            yield program


def posteriors(session: Session) -> list[Program]:
    database = session.settings.posteriordb
    if database is None or not (database / "posteriors").is_dir():
        session.omit("posteriordb is left out: give its folder posterior_database as --posteriordb")
        return []
    drawn = islice(loadable(session, database), None if session.settings.models else COUNT)
    return sorted(drawn, key=lambda program: program.name.lower())


def converged(rows: list[Row]) -> int:
    return sum(row.converged for row in rows)


def divergences(rows: list[Row]) -> int:
    return sum(row.divergences or 0 for row in rows)


def convergence(pairs: list[tuple[Row, Row]]) -> Iterator[str]:
    if not pairs:
        yield "**Runs that converge, and divergences:** not measured."
        return
    ours, theirs = (converged(list(side)) for side in zip(*pairs, strict=True))
    yield (
        f"**Runs that converge:** {ours} of {len(pairs)}, against CmdStan's {theirs} "
        f"(target at least as many: {met(ours >= theirs)})."
    )
    # A run that was cut off has no count, so its opposite's is left out too.
    whole = [pair for pair in pairs if not any(row.failure for row in pair)]
    ours, theirs = (divergences([pair[side] for pair in whole]) for side in range(2))
    yield (
        f"**Divergences, in the {len(whole)} runs that both finished:** {ours:,}, against "
        f"CmdStan's {theirs:,} (target no more: {met(ours <= theirs)})."
    )


def measure(session: Session) -> Iterator[str]:
    lines: list[list[Cell]] = []
    ratios = {}
    pairs: list[tuple[Row, Row]] = []
    for program in posteriors(session):
        sides = list(session.runs(program, SAMPLERS, 1).values())
        ours, theirs = (median_of(rows, session.microseconds_per_evaluation) for rows in sides)
        ratios[program.name] = ratio(theirs, ours)
        speeds = [median_of(rows, session.ess_per_second) for rows in sides]
        counts = [
            count(rows) if rows else None for count in (converged, divergences) for rows in sides
        ]
        lines.append([program.name, ours, theirs, ratios[program.name], ratio(*speeds), *counts])
        pairs += [(a, b) for a in sides[0] for b in sides[1] if a.seed == b.seed]
    if not lines:
        return
    header = ["Posterior", "mixwell µs a gradient", "cmdstan µs a gradient", "Ratio"]
    header += ["Ratio of ESS a second"]
    header += [f"{side} {count}" for count in ("converged", "divergences") for side in SAMPLERS]
    yield table(f"posteriordb ({session.clock(1)})", header, lines)
    yield verdict("Time for a gradient, against CmdStan", ratios, mean=8, least=1)
    yield from convergence(pairs)
