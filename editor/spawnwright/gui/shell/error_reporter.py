"""Unexpected exceptions: the work is journalled at once, and the designer is told."""

import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from spawnwright.gui.shell.files.recovery import Recovery
from spawnwright.gui.widgets.dialogs import tell
from spawnwright.storage.log import log_error


class ErrorReporter(QObject):
    _happened = Signal(str, str, object)

    def __init__(self, window: QWidget, recovery: Recovery) -> None:
        super().__init__(window)
        self._window = window
        self._recovery = recovery
        self._told: set[str] = set()
        # Queued, because the exception may have come in the middle of a repaint.
        self._happened.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def catch(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For `sys.excepthook`."""
        sys.__excepthook__(kind, error, trace)
        where = "".join(traceback.format_tb(trace)[-1:])
        if where not in self._told:  # a failing repaint must not bury the window in dialogs
            self._told.add(where)
            details = "".join(traceback.format_exception(error))
            self._happened.emit(f"{kind.__name__}: {error}"[:300], details, log_error(details))

    def _report(self, summary: str, details: str, log: Path | None) -> None:
        if log:
            summary += f"\n\nIf you report this, attach the log:\n{log}"
        safe = "Your work is still open" + (", and safe on disk." if self._recovery.keep_now() else "; save it now.")
        tell(self._window, f"Something unexpected went wrong. {safe}", summary, details=details)
