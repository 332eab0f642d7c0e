"""The two commits that are compared, each in a process that takes a measure when asked."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.real_window.xvfb import xvfb

RELEASE = "76a7255"
ROOT = Path(__file__).parents[2]


def check_out_release(folder):
    """With this tree's benchmarks in place of its own, so that both are measured by the same code."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    subprocess.run(["tar", "-x", "--exclude=tests/benchmarks"], input=archive, cwd=folder, check=True)
    shutil.copytree(Path(__file__).parent, folder / "tests" / "benchmarks")


class Commit:
    def __init__(self, process):
        self._process = process
        self.measures = self._answer()

    def ask(self, measure):
        print(measure, file=self._process.stdin, flush=True)
        return self._answer()

    def _answer(self):
        line = self._process.stdout.readline()
        if not line:
            sys.exit("A measure failed; its error is above.")
        return json.loads(line)


@contextmanager
def measuring(section, root, released_root):
    with ExitStack() as stack:
        environment = stack.enter_context(xvfb()) if section.has_window else dict(os.environ)
        scratch = stack.enter_context(tempfile.TemporaryDirectory())
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # a warm start has bytecode
        environment["PYTHONPATH"] = os.pathsep.join([str(root / "editor"), str(root)])
        environment["SPAWNWRIGHT_STATE"] = scratch
        environment["SPAWNWRIGHT_RELEASE"] = str(released_root)
        if section.is_cold:
            environment["NUMBA_CACHE_DIR"] = str(Path(scratch) / "compiled")
        command = [sys.executable, "-m", f"tests.benchmarks.{section.name}"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        yield Commit(stack.enter_context(subprocess.Popen(command, cwd=root, env=environment, text=True, **pipes)))
