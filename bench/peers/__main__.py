"""Reads the flags, and starts again inside the benchmark's own Python environment."""

import os
import sys
from pathlib import Path

from . import flags, tools

if __name__ == "__main__":
    settings = flags.parse()
    environment = (settings.tools / "venv").resolve()
    if Path(sys.prefix).resolve() != environment:
        python = environment / "bin/python"
        if not python.exists():
            tools.run(sys.executable, "-m", "venv", environment)
        # Idle threads of the linear algebra would count as CPU time, and make forking unsafe.
        os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
        os.execv(python, [str(python), "-m", "bench.peers", *sys.argv[1:]])
    tools.install_python("arviz")

    from .report import report

    sys.exit(report(settings))
