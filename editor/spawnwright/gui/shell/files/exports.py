"""Exports, written off the window's thread, one at a time and in the order asked for."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QEventLoop, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from spawnwright.analysis.problems import require_no_errors, require_no_errors_anywhere
from spawnwright.engine.progress import CancelledError, Progress
from spawnwright.gui.widgets.controls import button, label
from spawnwright.gui.widgets.dialogs import ask, tell
from spawnwright.gui.widgets.layouts import row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import SpawnwrightError
from spawnwright.model.project import Project
from spawnwright.storage.export.contents import write_export
from spawnwright.storage.export.folder import INDEX, Backups, write_folder
from spawnwright.storage.replacing import EditedFileError, backup_text, require_unedited_export

_STEPS = 1000
_SHOW_AFTER_MS = 200
"""A small project is exported sooner, and its saves should not make the status line flicker."""


@dataclass(frozen=True)
class _Export:
    project: Project
    path: Path
    is_folder: bool
    on_save: bool
    is_agreed: bool
    """Whether the designer has agreed to replace the file."""
    progress: Progress


def _written(export: _Export) -> Backups:
    if export.is_folder:
        require_no_errors_anywhere(export.project.game, export.progress)
        return write_folder(export.project.game, export.path, export.progress, force=export.is_agreed)
    require_no_errors(export.project, export.progress)
    if not export.is_agreed:
        require_unedited_export(export.path)
    return {export.path: write_export(export.project, export.path, export.progress)}


class Exports(QWidget):
    """Also their progress, for the status line. Unlike the worker's questions, a later one never cancels an earlier."""

    written = Signal(object)
    """The path of a finished export, or of a folder's index."""
    _progressed = Signal(float)
    _ended = Signal(object, object)
    _emptied = Signal()

    def __init__(self, window: QWidget, bench: Workbench) -> None:
        super().__init__(window)
        self._window = window
        self._bench = bench
        self._thread: Thread | None = None
        self._unfinished: deque[_Export] = deque()

        self._bar = QProgressBar(maximum=_STEPS)
        self._bar.setAccessibleName("Export progress")
        self._bar.setFixedWidth(130)
        self.stop = button("Cancel export", self._cancel, "Stop, and leave the earlier export as it is.")
        self.setLayout(row(label("Exporting…"), self._bar, self.stop))
        self.hide()
        self._show_later = QTimer(self, singleShot=True, interval=_SHOW_AFTER_MS)
        self._show_later.timeout.connect(self.show)
        self._progressed.connect(self._show_progress, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._end, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._unfinished)

    def start(
        self, project: Project, path: Path, *, on_save: bool, is_folder: bool = False, is_agreed: bool = False
    ) -> None:
        progress = Progress(lambda done, _: self._progressed.emit(done))
        export = _Export(project, path, is_folder, on_save, is_agreed, progress)
        self._unfinished.append(export)
        if len(self._unfinished) == 1:
            self._show_later.start()
            self._start_next()

    def _start_next(self) -> None:
        self._bar.setValue(0)
        self._thread = Thread(target=self._write, args=[self._unfinished[0]], name="export")
        self._thread.start()

    def _write(self, export: _Export) -> None:
        """On the export's thread."""
        try:
            backups = _written(export)
        except Exception as error:
            self._ended.emit(error, {})
        else:
            self._ended.emit(None, backups)

    def finish(self) -> None:
        """Wait for every export. The window is painted meanwhile, but takes no input."""
        if self.busy:
            loop = QEventLoop()
            self._emptied.connect(loop.quit)
            self.stop.setEnabled(False)
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            self.stop.setEnabled(True)
            self._emptied.disconnect(loop.quit)

    def _cancel(self) -> None:
        for export in self._unfinished:
            export.progress.cancel()

    def _show_progress(self, done: float) -> None:
        self._bar.setValue(round(done * _STEPS))

    def _end(self, error: Exception | None, backups: Backups) -> None:
        if self._thread:
            self._thread.join()
        export = self._unfinished.popleft()
        if self.busy:
            self._start_next()
        else:
            self._show_later.stop()
            self.hide()
        try:
            self._report(export, error, backups)
        finally:
            if not self.busy:
                self._emptied.emit()

    def _report(self, export: _Export, error: Exception | None, backups: Backups) -> None:
        saved = "The project itself was saved." if export.on_save else ""
        if error is None:
            done = f"{'Saved, and exported' if export.on_save else 'Exported'} to {export.path}"
            kept = [backup_text(path, backup) for path, backup in backups.items() if backup]
            self._bench.status_message.emit(". ".join([done, *kept]))
            self.written.emit(export.path / INDEX if export.is_folder else export.path)
        elif isinstance(error, CancelledError):
            self._bench.status_warning.emit(f"Export cancelled: {export.path.name} was not written. {saved}".strip())
        elif isinstance(error, EditedFileError):
            if all(later.path != export.path for later in self._unfinished):  # or the later one asks
                self._offer_to_replace(export, error.paths, saved)
        elif isinstance(error, SpawnwrightError):
            tell(self._window, str(error), saved)
        else:
            raise error

    def _offer_to_replace(self, export: _Export, edited: list[Path], saved: str) -> None:
        question = f"{edited[0].name} was edited since Spawnwright exported it. Replace it?"
        if len(edited) > 1:
            question = f"{len(edited):,} files in {export.path.name} were edited since their export. Replace them?"
        more = f"If you do, each edited file is kept among the backups. {saved}"
        if ask(self._window, question, more, ["Replace", "Keep it"]) == "Replace":
            self.start(export.project, export.path, on_save=export.on_save, is_folder=export.is_folder, is_agreed=True)
        else:
            self._bench.status_warning.emit(f"{export.path.name} was not exported. {saved}".strip())
