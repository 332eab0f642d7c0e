"""Noticing that the open file was changed by a git pull or a text editor."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from spawnwright.gui.shell.files.project_file import Files, digest_of
from spawnwright.gui.widgets.dialogs import ask, tell
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import FileError
from spawnwright.model.project import nearest_view
from spawnwright.storage.files import read_file
from spawnwright.storage.project.conflict_markers import marked_sides
from spawnwright.storage.project.project_file import parse_project

Stamp = tuple[int, int, int] | None
_EVERY_MS = 400


class Watcher(QObject):
    """Polls, since change notifications lose a file that is replaced, linked to or on a network share."""

    def __init__(self, window: QWidget, bench: Workbench, files: Files) -> None:
        super().__init__(window)
        self._window = window
        self._bench = bench
        self._document = bench.document
        self._files = files
        self._last: Stamp = None
        self._handled: Stamp | bool = False
        self._strayed = False
        """Whether the file has been seen to hold something that was not loaded."""
        self._timer = QTimer(self, interval=_EVERY_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()
        files.synced.connect(self._forget)

    def stop(self) -> None:
        self._timer.stop()

    def _forget(self) -> None:
        self._handled = False
        self._strayed = False

    def _poll(self) -> None:
        path = self._document.path
        if path is None or QApplication.activeModalWidget() or QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            return
        try:
            status = path.stat()
            stamp: Stamp = status.st_mtime_ns, status.st_size, status.st_ino
        except OSError:
            stamp = None
        # Wait until it holds still, or a file that is half written would be read.
        steady = stamp == self._last
        self._last = stamp
        if steady and stamp != self._handled:
            self._handled = stamp
            self._reload(path)

    def _note_stray(self, path: Path) -> None:
        self._strayed = True
        self._document.mark_saved(path, None)

    def _note_return(self, path: Path) -> None:
        """The file is as it was last read or written, so only the designer's own edits are unsaved."""
        if self._strayed:
            self._strayed = False
            self._document.mark_saved(path, self._files.on_disk)

    def _reload(self, path: Path) -> None:
        document = self._document
        try:
            data = read_file(path)
            if digest_of(data) == self._files.digest:
                self._note_return(path)
                return
            if marked_sides(data):
                self._files.open(path)  # which offers each side of the conflict
                if digest_of(data) != self._files.digest:
                    self._note_stray(path)
                return
            project = parse_project(data, path)
        except FileError as error:
            self._note_stray(path)
            tell(
                self._window,
                f"{path.name} has changed on disk, and cannot be reloaded.",
                f"{error}\n\nThe open project is untouched.",
            )
            return
        document.finish_editing()
        on_disk = self._files.on_disk
        if document.dirty and (on_disk is None or document.project.game is not on_disk.game):
            more = "You have unsaved changes. If you reload, Undo brings them back."
            if ask(self._window, f"{path.name} has changed on disk.", more, ["Reload", "Keep mine"]) != "Reload":
                self._note_stray(path)
                return
        project = nearest_view(project.game, *document.project.ids)
        document.edit("Reload from disk", lambda _: project)
        self._files.digest = digest_of(data)
        self._files.on_disk = project
        self._strayed = False
        document.mark_saved(path, project)
        self._bench.status_message.emit(f"Reloaded {path.name}, which had changed on disk.")
