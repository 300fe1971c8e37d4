"""CmdStan, from starting its program to that program's end: one process for each core.

The time includes reading the JSON and writing the draws as CSV, and not reading them back.
"""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from ..job import CAP_SIGNALS, Array, Job, Outcome, Program
from ..library import Model
from ..tools import ToolError, compile_stan

LEAPFROGS, DIVERGENT, FIRST_PARAMETER = 4, 5, 7


def run_chains(job: Job[Program], program: Path, folder: Path, *options: str) -> None:
    each = job.problem.chains // job.cores
    common = [f"file={job.problem.data}", "random", f"seed={job.seed}"]
    if job.problem.start:
        (folder / "start.json").write_text(json.dumps(job.problem.start))
        common.append("init=start.json")
    processes = [
        subprocess.Popen(
            [str(program), f"id={first}", "sample", f"num_chains={each}", *options, "data", *common]
            + ["output", f"file=chain{first}.csv", "refresh=0"],
            cwd=folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            preexec_fn=job.start_cap,  # noqa: PLW1509 (this process has one thread)
        )
        for first in range(1, job.problem.chains + 1, each)
    ]
    for status in [process.wait() for process in processes]:
        if -status in CAP_SIGNALS:
            raise TimeoutError
        if status != 0:
            raise ToolError(f"CmdStan ended with status {status}")


def read_chains(folder: Path, columns: int) -> Array:
    chains = []
    for path in sorted(folder.glob("chain*.csv")):
        _, *lines = (line for line in path.read_text().splitlines() if not line.startswith("#"))
        chains.append(np.loadtxt(lines, delimiter=",", usecols=range(columns)))
    return np.array(chains)


def sample(job: Job[Program]) -> Outcome:
    program = compile_stan(job.settings.tools, job.problem.model)
    size = Model.load(job.settings.build, job.problem).size
    with tempfile.TemporaryDirectory(dir=job.settings.tools) as name:
        folder = Path(name)
        with job.timed():
            run_chains(job, program, folder, f"num_samples={job.problem.draws}")
        draws = read_chains(folder, FIRST_PARAMETER + size)
        # Only saved iterations tell their gradients. Saving costs time, so warm-up is run again.
        run_chains(job, program, folder, "num_samples=0", "save_warmup=true")
        warmup = read_chains(folder, FIRST_PARAMETER)
    # An iteration takes one gradient where it begins, and one for each step.
    gradients = sum((part[:, :, LEAPFROGS] + 1).sum() for part in (warmup, draws))
    return Outcome(draws[:, :, FIRST_PARAMETER:], int(gradients), int(draws[:, :, DIVERGENT].sum()))
