"""The window that the sections with one drive."""

import os
import sys
import time
from itertools import pairwise

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from spawnwright import load_project
from spawnwright.gui.application import prepare_application
from spawnwright.gui.window import Window
from spawnwright.storage.bundled import STARTER
from tests.benchmarks.measures import print_rows, seconds

app = prepare_application()
starter = load_project(STARTER)
window = Window(starter)
document = window.bench.document
window.resize(1366, 768)
window.show()


class Stopwatch:
    """Waits with a 1 ms timer, whose gaps show for how long the window was blocked."""

    def __init__(self):
        self._beats = [time.perf_counter()]

    def ms_until(self, condition):
        loop = QEventLoop()

        def beat():
            self._beats.append(time.perf_counter())
            if dialog := app.activeModalWidget():  # nobody would answer it
                print("A dialog opened:", *(each.text() for each in dialog.findChildren(QLabel)), file=sys.stderr)
                os._exit(1)
            if condition():
                loop.quit()

        timer = QTimer(interval=1)
        timer.timeout.connect(beat)
        timer.start()
        loop.exec()
        timer.stop()
        return 1000 * (self._beats[-1] - self._beats[0])

    @property
    def longest_block_ms(self):
        return 1000 * max(later - earlier for earlier, later in pairwise(self._beats))


def is_at_rest():
    return not window.bench.worker.busy


def rest():
    Stopwatch().ms_until(is_at_rest)


def show(project, page):
    window.files.show(project)
    shown = window.pages.open(page)
    rest()
    return shown


def named(page, name):
    return next(each for each in page.findChildren(QWidget) if each.accessibleName() == name)


def painted_ms(work):
    """From an action until the window has repainted."""

    def work_and_paint():
        work()
        app.processEvents()
        app.processEvents()

    return 1000 * seconds(work_and_paint)


def print_rows_and_close():
    print_rows()
    window.files.show(starter)
    window.close()
