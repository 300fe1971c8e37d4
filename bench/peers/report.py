"""Runs the chosen measures, and prints their tables."""

import platform
import re
import time
from importlib import import_module
from pathlib import Path

from . import tools
from .flags import Settings
from .library import library
from .measures.posteriordb import posteriors
from .session import MIXWELL, Session
from .suite import suite


def describe(settings: Settings) -> dict[str, str]:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = {"cmdstan": tools.CMDSTAN_VERSION, **tools.PYTHON_VERSIONS}
    about = {
        "Processor": processor[1] if processor else platform.machine(),
        "Instruction set": library(settings.build)("instruction_set").decode(),
        "Versions": ", ".join(f"{name} {version}" for name, version in versions.items()),
        "Median of the seeds": ", ".join(map(str, settings.seeds)),
        "Time cap": f"{settings.cap:g} s a run",
        "Data of sunspots and mixture": "real" if settings.real_data else "simulated",
    }
    if settings.cpu_time:
        about["Clock"] = "one-core runs count the process's CPU time in place of wall time"
    if settings.against:
        about["Peers' rows"] = f"from an earlier run, {settings.against.name}, where it has them"
    return about


def compile_models(session: Session) -> int:
    if not session.has("cmdstan"):
        return 1
    measures = session.settings.measures
    programs = session.chosen(suite(session.settings)) if "suite" in measures else []
    programs += posteriors(session) if "posteriordb" in measures else []
    for model in sorted({each.model for each in programs}, key=lambda path: path.stat().st_size):
        try:
            tools.compile_stan(session.settings.tools, model)
        except tools.ToolError as error:
            session.omit(f"{model.name} did not compile: {error}")
    return 1 if session.omissions else 0


def report(settings: Settings) -> int:
    """The status is 1 if nothing was run, or a run of Mixwell failed. A missed target is no error."""
    session = Session(settings, describe(settings))
    if settings.compile_only:
        return compile_models(session)
    print("# Mixwell beside its peers\n")
    print(*(f"- {key}: {value}" for key, value in session.about.items()), "", sep="\n", flush=True)
    for name in settings.measures:
        began = time.perf_counter()
        for block in import_module(f".measures.{name}", __package__).measure(session):
            print(block, end="\n\n", flush=True)
        tools.note(f"The measure {name} took {time.perf_counter() - began:.0f} s")

    failures = [row for row in session.seen.values() if row.failure]
    unknown = set(settings.models or []) - {row.model for row in session.seen.values()}
    notes = [
        *session.omissions,
        *(f"No chosen measure has a model named {name}" for name in sorted(unknown)),
        *(f"{r.sampler}, {r.model}, seed {r.seed}, cores {r.cores}: {r.failure}" for r in failures),
    ]
    if notes:
        print("## Not measured\n", *(f"- {' '.join(note.split())}" for note in notes), sep="\n")
    if session.seen:
        tools.note(f"The rows are in {settings.json}")
    return 1 if not session.seen or any(row.sampler == MIXWELL for row in failures) else 0
