"""The command line."""

import argparse
import os
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
MEASURES = ["suite", "posteriordb", "fused", "callback", "gradient_free", "cores"]
PEERS = ["cmdstan", "stanli", "nutpie", "numpyro", "nuts-rs", "emcee", "mcmc"]


@dataclass(frozen=True)
class Settings:
    measures: list[str]
    models: list[str] | None
    peers: list[str]
    seeds: list[int]
    cores: list[int]
    build: Path
    tools: Path
    real_data: Path | None
    posteriordb: Path | None
    posteriordb_seed: int
    cap: float
    cpu_time: bool
    against: Path | None
    json: Path
    compile_only: bool


def absolute(text: str) -> Path:
    return Path(text).resolve()


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return absolute(text)


def parse() -> Settings:
    parser = argparse.ArgumentParser(
        prog="python3 -m bench.peers",
        description="Measures Mixwell beside its peers. bench/peers/README.md gives the method.",
    )
    add = parser.add_argument
    add("--measures", nargs="+", choices=MEASURES, default=MEASURES, help="default: all")
    add("--models", nargs="+", metavar="NAME", help="only these, named as in the tables")
    add("--peers", nargs="*", choices=PEERS, help="default: all, or none with --against")
    add("--seeds", nargs="+", type=int, default=[1, 2, 3], help="default: 1 2 3")
    add("--cores", nargs="+", type=int, choices=[1, 2, 4], help="default: 1 2")
    add("--build", type=existing, default=BUILD / "dev", help="has libmixwell.so (build/dev)")
    add("--tools", type=absolute, default=BUILD / "peers", help="installs and caches (build/peers)")
    add("--real-data", type=existing, help="a folder with sunspots.json and mixture.json")
    add("--posteriordb", type=existing, help="posteriordb's folder posterior_database")
    add("--posteriordb-seed", type=int, default=1, help="draws the posteriors (default: 1)")
    add("--cap", type=float, default=300, help="seconds that a run may take (default: 300)")
    add("--cpu-time", action="store_true", help="count CPU time on one core, for a busy machine")
    add("--against", type=existing, help="an earlier run's JSON, whose peers are not run again")
    add("--json", type=absolute, help="where the rows go (default: rows.json in the tools folder)")
    add("--compile-only", action="store_true", help="build CmdStan's models, and measure nothing")
    flags = parser.parse_args()

    available = len(os.sched_getaffinity(0))
    flags.cores = flags.cores or [1, 2][:available]
    if max(flags.cores) > available:
        parser.error(f"--cores: this machine has {available}")
    if flags.cap <= 0 or min(flags.seeds) < 0:
        parser.error("--cap must be above 0, and --seeds 0 or more")
    if not (flags.build / "libmixwell.so").exists():
        parser.error(f"{flags.build} has no libmixwell.so: build it, or give --build")
    if flags.peers is None:
        flags.peers = [] if flags.against else PEERS
    flags.json = flags.json or flags.tools / "rows.json"
    return Settings(**vars(flags))
