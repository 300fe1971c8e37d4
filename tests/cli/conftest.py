"""Runs the command that the environment variable MIXWELL names, in an empty folder."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import pytest

MODEL = """
data { int N; vector[N] y; }
parameters { real mu; real<lower=0> sigma; matrix[2, 3] B; }
model { y ~ normal(mu, sigma); sigma ~ exponential(1); for (b in B) b ~ normal(0, 1); }
generated quantities { real y_new = normal_rng(mu, sigma); }
"""
DATA = "y\n1.5\n0.5\n2.5\n1\n2\n1.5\n0.75\n2.25\n"


class Command:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.write("m.stan", MODEL)
        self.write("y.csv", DATA)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)

    def start(self, line: str, **options: Any) -> subprocess.Popen[str]:
        pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        arguments = [os.environ["MIXWELL"], *line.split()]
        return subprocess.Popen(arguments, cwd=self.folder, encoding="utf-8", **pipes | options)

    def run(self, line: str, status: int = 0, **options: Any) -> subprocess.CompletedProcess[str]:
        process = self.start(line, **options)
        out, err = process.communicate()
        assert process.returncode == status, err
        return subprocess.CompletedProcess(line, status, out, err)

    def sample(
        self, flags: str = "", status: int = 0, **options: Any
    ) -> subprocess.CompletedProcess[str]:
        return self.run(f"sample m.stan --data y.csv {flags}", status, **options)

    def json(self, line: str) -> Any:
        return json.loads(self.run(f"{line} --json").stdout)

    def files(self, pattern: str = "*") -> dict[str, bytes]:
        """What the command has written, by name."""
        paths = sorted(self.folder.glob(pattern))
        return {p.name: p.read_bytes() for p in paths if p.name not in ("m.stan", "y.csv")}


@pytest.fixture
def mixwell(tmp_path: Path) -> Command:
    return Command(tmp_path)
