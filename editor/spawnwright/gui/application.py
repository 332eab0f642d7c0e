"""The running application: one window, and the process-wide settings that keep it smooth."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from spawnwright.gui.window import Window
from spawnwright.storage.bundled import RESOURCES, STARTER
from spawnwright.storage.project_file import load_project


class Collector(QObject):
    """Collects garbage on the window's thread only: on a worker it would destroy widgets there, and crash."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self._rounds = 0
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self._collect)
        self._timer.start()

    def _collect(self) -> None:
        self._rounds += 1
        gc.collect(2 if self._rounds % 120 == 0 else 1)


def prepare_application() -> QApplication:
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    if app.applicationName() != "Spawnwright":
        app.setApplicationName("Spawnwright")
        app.setStyle("Fusion")
        app.setWindowIcon(QIcon(str(RESOURCES / "spawnwright.svg")))
        Collector(app)
        # A repaint takes the GIL hundreds of times, and waits this long for each while a worker runs Python.
        sys.setswitchinterval(0.0001)
    return app


def run(path: Path | None) -> int:
    app = prepare_application()
    window = Window(load_project(STARTER))
    window.show()
    gc.freeze()
    sys.excepthook = window.mishaps.catch
    QTimer.singleShot(0, lambda: window.begin(path))
    signal.signal(signal.SIGINT, lambda *_: window.close())
    status = app.exec()
    window.bench.worker.close()
    return status
