"""Prints the table in docs/performance.md: `uv run python -m tests.benchmarks [SECTION...]`. Needs Linux with Xvfb."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from tests.real_window.xvfb import xvfb

ROOT = Path(__file__).parents[2]
LOAD_PYSIDE = "from spawnwright.gui.launch import load_pyside; load_pyside(); "
"""As the editor does before it imports anything else."""


class Section(NamedTuple):
    """A module of measures, which runs in a process of its own."""

    name: str
    has_window: bool = False
    is_cold: bool = False
    """Starts with nothing compiled."""


SECTIONS = [
    Section("siege"),
    Section("campaigns"),
    Section("picks"),
    Section("tables"),
    Section("files"),
    Section("start", has_window=True),
    Section("first_siege", has_window=True, is_cold=True),
    Section("window", has_window=True),
    Section("levels", has_window=True),
    Section("memory", has_window=True),
]


def print_section(section):
    with ExitStack() as stack:
        environment = stack.enter_context(xvfb()) if section.has_window else dict(os.environ)
        scratch = stack.enter_context(tempfile.TemporaryDirectory())
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # a warm start has bytecode
        environment["SPAWNWRIGHT_STATE"] = scratch
        if section.is_cold:
            environment["NUMBA_CACHE_DIR"] = str(Path(scratch) / "compiled")
        loading = LOAD_PYSIDE if section.has_window else ""
        script = f"{loading}import runpy; runpy.run_module('tests.benchmarks.{section.name}', run_name='__main__')"
        command = [sys.executable, "-c", script]
        if subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode:
            sys.exit("A measure failed; its error is above.")


def main():
    by_name = {section.name: section for section in SECTIONS}
    parser = argparse.ArgumentParser(prog="tests.benchmarks", description="Measure speed and memory.")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(by_name)}; all if none is named")
    names = parser.parse_args().sections or list(by_name)
    if unknown := [name for name in names if name not in by_name]:
        parser.error(f"there is no section '{unknown[0]}'; choose from {', '.join(by_name)}")

    print("| Work | Result |\n|---|--:|", flush=True)
    for name in names:
        start = time.perf_counter()
        print_section(by_name[name])
        print(f"{name} took {time.perf_counter() - start:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
