"""Installs and builds what the peers need, in the tools folder. Each step is kept for next time."""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from functools import cache
from importlib import invalidate_caches, metadata
from pathlib import Path

from .flags import BUILD, HERE

CMDSTAN_VERSION = "2.39"
PYTHON_VERSIONS = {
    "arviz": "0.23.4",
    "emcee": "3.1.6",
    "jax": "0.10.2",
    "numpyro": "0.22.0",
    "nutpie": "0.16.8",
    "stanli": "0.24.0",
}
CMDSTAN_FLAGS = [
    "STANCFLAGS=--O1",
    "O=3",
    "STAN_CPP_OPTIMS=true",
    "STAN_NO_RANGE_CHECKS=true",
    "PRECOMPILED_HEADERS=true",
]
NATIVE = BUILD / "dev/bench/libbench_native.so"


class ToolError(Exception):
    """A program is missing, or failed."""


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(*command: str | Path, env: dict[str, str] | None = None) -> str:
    try:
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    except OSError as error:
        raise ToolError(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        note(done.stderr[-2000:])
        raise ToolError(f"{Path(command[0]).name} failed with status {done.returncode}")
    return done.stdout


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def install_python(*names: str) -> None:
    for name in names:
        version = PYTHON_VERSIONS[name]
        if not any(found.version == version for found in metadata.distributions(name=name)):
            note(f"Installing {name} {version} into {sys.prefix}")
            run(sys.executable, "-m", "pip", "install", f"{name}=={version}")
            invalidate_caches()


def install_cmdstan(tools: Path) -> None:
    prefix = tools / "cmdstan"
    if not (prefix / "bin/cmdstan/bin/stanc").exists():
        note(f"Installing CmdStan {CMDSTAN_VERSION} into {prefix}")
        place = ("--root-prefix", tools / "mamba", "--prefix", prefix)
        channel = ("--override-channels", "--channel", "conda-forge")
        run("micromamba", "create", "--yes", *place, *channel, f"cmdstan={CMDSTAN_VERSION}")


def compile_stan(tools: Path, model: Path) -> Path:
    """CmdStan's program for a model, which is kept under the digest of its text."""
    program = tools / "cmdstan-models" / digest(model.read_bytes()) / "model"
    if not program.exists():
        note(f"Compiling {model.name} with CmdStan")
        program.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(model, program.with_suffix(".stan"))
        programs = tools / "cmdstan/bin"
        compiler = next(programs.glob("*-conda-*-g++"))
        # The caller's compiler flags, or conda's, would override the ones that make Stan fast.
        env = {"PATH": os.environ["PATH"], "CXXFLAGS": "-march=native"}
        run("make", "-C", programs / "cmdstan", f"CXX={compiler}", *CMDSTAN_FLAGS, program, env=env)
    return program


def nuts_rs_library(tools: Path) -> Path:
    return tools / "cargo/release/libnuts_rs_peer.so"


def install_nuts_rs(tools: Path) -> None:
    if not nuts_rs_library(tools).exists():
        note(f"Building nuts-rs in {tools / 'cargo'}")
    place = ("--manifest-path", HERE / "nuts_rs/Cargo.toml", "--target-dir", tools / "cargo")
    env = {**os.environ, "RUSTFLAGS": "-C target-cpu=native"}
    run("cargo", "build", "--release", "--locked", *place, env=env)


def install_mcmc() -> None:
    try:
        run("Rscript", "-e", "library(mcmc)")
    except ToolError as error:
        raise ToolError("R or its package mcmc is missing (Debian's r-cran-mcmc)") from error


@cache
def native() -> ctypes.CDLL:
    """The C++ in native/, from the checkout's build, which must have the benchmarks on."""
    run("cmake", "--build", BUILD / "dev", "--target", "bench_native")
    return ctypes.CDLL(str(NATIVE))
