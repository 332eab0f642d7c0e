"""From launching the command to the starter's first painted plot."""

import subprocess
import sys
import time
from functools import cache

from spawnwright.storage.bundled import STARTER
from tests.benchmarks.measures import measure, print_rows

PAINT_AND_LEAVE = """
import os, time
from spawnwright.__main__ import main
from spawnwright.gui import launch

# Imports are put off, so that the command loads its modules in its own way.
def load_and_watch(load=launch.load_pyside):
    load()
    from PySide6.QtWidgets import QApplication

    QApplication.exec = staticmethod(lambda run=QApplication.exec: watch() or run())

def watch():
    from spawnwright.gui.plots.stack import StackPlot

    def paint_and_leave(plot, event, paint=StackPlot.paintEvent):
        paint(plot, event)
        if plot.window().bench.document.project.archetypes:
            print(time.time(), flush=True)
            os._exit(0)

    StackPlot.paintEvent = paint_and_leave

launch.load_pyside = load_and_watch
main()
"""


def start_seconds():
    start = time.time()
    painted = subprocess.run(
        [sys.executable, "-c", PAINT_AND_LEAVE, STARTER], stdout=subprocess.PIPE, check=True, timeout=60
    )
    return float(painted.stdout) - start


@cache
def write_bytecode():
    start_seconds()


@measure(rounds=5)
def warm_start():
    write_bytecode()
    yield "Warm start to the starter's painted plot", start_seconds(), "s"


if __name__ == "__main__":
    print_rows()
