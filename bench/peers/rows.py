"""One row for each run, and the JSON file that holds them."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

Key = tuple[str, str, str, int, int]


@dataclass(frozen=True)
class Row:
    model: str
    digest: str  # of the model and its data, so that rows of other inputs are never compared
    sampler: str
    cores: int
    seed: int
    wall_seconds: float | None = None
    cpu_seconds: float | None = None
    ess: float | None = None
    rhat: float | None = None
    evaluations: int | None = None
    divergences: int | None = None
    failure: str | None = None

    @property
    def key(self) -> Key:
        return self.model, self.digest, self.sampler, self.cores, self.seed

    @property
    def converged(self) -> bool:
        return self.rhat is not None and self.rhat < 1.01 and (self.ess or 0) > 400


def read(path: Path) -> dict[Key, Row]:
    rows = (Row(**fields) for fields in json.loads(path.read_text())["rows"])
    return {row.key: row for row in rows}


def write(path: Path, about: dict[str, str], rows: Iterable[Row]) -> None:
    """Replaces the file in one step, since it is rewritten after each run."""
    lines = ",\n".join(json.dumps(asdict(row)) for row in rows)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_text(f'{{"about": {json.dumps(about)},\n"rows": [\n{lines}\n]}}\n')
    partial.replace(path)
