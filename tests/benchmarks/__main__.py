"""Prints the table in docs/performance.md: `uv run python -m tests.benchmarks`. Needs Linux with Xvfb."""

import json
import os
import subprocess
import sys
import tempfile

from tests.benchmarks.engine import curve_rows, file_rows, pick_rows, siege_rows
from tests.benchmarks.tables import table_rows
from tests.real_window.xvfb import xvfb


def window_rows():
    with xvfb() as environment:
        command = [sys.executable, "-m", "tests.benchmarks.window"]
        return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a warm start has bytecode
print("| Work | Measured | Bar | |\n|---|---|---|---|")
with tempfile.TemporaryDirectory() as os.environ["SPAWNWRIGHT_STATE"]:
    for rows in (siege_rows, curve_rows, pick_rows, table_rows, file_rows, window_rows):
        for work, measured, bar, met in rows():
            print(f"| {work} | {measured} | {bar} | {'met' if met else '**missed**'} |", flush=True)
