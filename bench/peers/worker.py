"""Runs one job in a process of its own, so that no sampler's threads, crash or hang meet another."""

import multiprocessing
import os
import sys
from dataclasses import replace
from importlib import import_module
from multiprocessing.connection import Connection

from .diagnostics import worst_ess, worst_rhat
from .job import CAP_SIGNALS, Callback, Job, Outcome, Program
from .rows import Row

OVER_CAP = "over the time cap"


def work(adapter: str, job: Job[Program | Callback], blank: Row, pipe: Connection) -> None:
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    allowed = os.sched_getaffinity(0)
    job.pin()
    try:
        outcome: Outcome = import_module(f".samplers.{adapter}", __package__).sample(job)
    except TimeoutError:
        pipe.send(replace(blank, failure=OVER_CAP))
    except Exception as error:  # noqa: BLE001 (a peer may raise anything, and the others go on)
        pipe.send(replace(blank, failure=f"{type(error).__name__}: {error}"))
    else:
        os.sched_setaffinity(0, allowed)
        row = replace(
            blank,
            wall_seconds=job.wall,
            cpu_seconds=job.cpu,
            ess=worst_ess(outcome.draws),
            rhat=worst_rhat(outcome.draws),
            evaluations=outcome.evaluations,
            divergences=outcome.divergences,
        )
        pipe.send(row)


def run(adapter: str, job: Job[Program | Callback], blank: Row) -> Row:
    """Fills in the blank row."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=work, args=(adapter, job, blank, sender), daemon=True)
    process.start()
    sender.close()
    try:
        row: Row = receiver.recv()
        return row
    except EOFError:
        process.join()
        status = process.exitcode or 0
        failure = OVER_CAP if -status in CAP_SIGNALS else f"ended with status {status}"
        return replace(blank, failure=failure)
    finally:
        process.kill()
        process.join()
        receiver.close()
