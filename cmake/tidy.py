"""Runs clang-tidy once on each source file of a build: tidy.py BUILD_FOLDER [PATH_PART...]"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def tidy(database: str, source: str) -> bool:
    command = ["clang-tidy-22", "--quiet", "-p", database, "--extra-arg=-w", source]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build, *parts = sys.argv[1:]
    commands = json.loads((Path(build) / "compile_commands.json").read_text())
    # A kernel is compiled for each instruction set, and the last command is the widest one's.
    by_file = {
        entry["file"]: entry
        for entry in commands
        if not parts or any(part in entry["file"] for part in parts)
    }
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(os.cpu_count()) as pool:
        (Path(database) / "compile_commands.json").write_text(json.dumps(list(by_file.values())))
        passed = list(pool.map(lambda source: tidy(database, source), by_file))
    print(f"clang-tidy: {passed.count(False)} of {len(passed)} files have findings")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
