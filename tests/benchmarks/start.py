"""Starts the editor as the command does, and prints the time at which its plot was first painted."""

import os
import sys
import time

from spawnwright.__main__ import main
from spawnwright.gui.plots.stack import StackPlot


def paint_and_leave(plot, event, paint=StackPlot.paintEvent):
    paint(plot, event)
    print(time.time(), flush=True)
    os._exit(0)


StackPlot.paintEvent = paint_and_leave
del sys.argv[1:]
main()
