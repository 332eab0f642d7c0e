"""The running application: one window, and the process-wide settings that keep it smooth."""

import gc
import signal
import sys
import time
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from spawnwright.gui.overrides import guard_overrides
from spawnwright.gui.window import Window
from spawnwright.model.project import empty_project
from spawnwright.storage.bundled import RESOURCES
from spawnwright.storage.plan_store import keep_plans_on_disk

_SWEEP_SECONDS = 300
_PAINTED_AFTER_MS = 200
"""Loading numba any sooner would slow the start screen's first paint."""


class Collector(QObject):
    """Collects garbage on the window's thread only: on a worker it would destroy widgets there, and crash."""

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        gc.disable()
        self._swept = time.monotonic()
        self._timer = QTimer(self, interval=250)
        self._timer.timeout.connect(self._collect_new)
        self._timer.start()
        app.applicationStateChanged.connect(self._collect_all)

    def _collect_new(self) -> None:
        """Survivors are frozen, since going through everything holds the window up for a tenth of a second."""
        gc.collect()
        gc.freeze()

    def _collect_all(self, state: Qt.ApplicationState) -> None:
        """Now and then, while the designer is in another program, look at the survivors again."""
        if state == Qt.ApplicationState.ApplicationInactive and time.monotonic() - self._swept > _SWEEP_SECONDS:
            self._swept = time.monotonic()
            gc.unfreeze()


def prepare_application() -> QApplication:
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(sys.argv[:1])
    if app.applicationName() != "Spawnwright":
        app.setApplicationName("Spawnwright")
        app.setStyle("Fusion")
        app.setWindowIcon(QIcon(str(RESOURCES / "spawnwright.svg")))
        Collector(app)
        guard_overrides()
        # A repaint takes the GIL hundreds of times, and waits this long for each while a worker runs Python.
        sys.setswitchinterval(0.0001)
    return app


def run(path: Path | None) -> int:
    app = prepare_application()
    keep_plans_on_disk()
    window = Window(empty_project(), at_start=path is None)
    window.show_within_screen()
    gc.freeze()
    sys.excepthook = window.error_reporter.catch
    QTimer.singleShot(0, lambda: window.begin(path))
    if path is None:
        QTimer.singleShot(_PAINTED_AFTER_MS, window.bench.worker.load_siege_ahead)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    status = app.exec()
    window.bench.worker.close()
    return status
