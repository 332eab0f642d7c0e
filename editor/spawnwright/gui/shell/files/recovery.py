"""Journalling unsaved work, and offering what an earlier run left."""

import contextlib
import secrets
import threading
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from spawnwright.engine.progress import Progress
from spawnwright.gui.shell.files.project_file import Files
from spawnwright.gui.widgets.dialogs import ask, tell
from spawnwright.gui.workbench import Workbench
from spawnwright.model.errors import FileError
from spawnwright.storage.files import write_file
from spawnwright.storage.held_files import patiently
from spawnwright.storage.project.journal import ENDING, UnsavedWork, entry_bytes, journal_folder, journals, read_entry

_EVERY_MS = 2000


def _lock_of(journal: Path) -> QLockFile:
    """Held while the journal's window lives. Qt takes over the lock of a process that has died."""
    lock = QLockFile(f"{journal}.lock")
    lock.setStaleLockTime(0)
    return lock


def _remove(journal: Path) -> None:
    with contextlib.suppress(OSError):
        patiently(journal.unlink)


class Recovery(QObject):
    def __init__(self, window: QWidget, bench: Workbench, files: Files) -> None:
        super().__init__(window)
        self._window = window
        self._bench = bench
        self._document = bench.document
        self._files = files
        self.journal = journal_folder() / f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(4)}{ENDING}"
        self._lock = _lock_of(self.journal)
        self._writing = threading.Lock()
        self._lock.tryLock(0)
        self._kept: UnsavedWork | None = None
        self._question = bench.worker.question(lambda _: None, self._fail)
        self._timer = QTimer(self, singleShot=True, interval=_EVERY_MS)
        self._timer.timeout.connect(self._keep_soon)
        self._document.changed.connect(self._follow)

    def _follow(self) -> None:
        if not self._document.dirty:
            self._clear()
        elif not self._timer.isActive() and (self._kept is None or self._kept.project is not self._document.whole):
            self._timer.start()

    def _entry(self) -> UnsavedWork:
        self._kept = UnsavedWork(self._document.whole, self._document.path, self._files.digest)
        return self._kept

    def _write(self, entry: UnsavedWork, progress: Progress) -> None:
        data = entry_bytes(entry)
        with self._writing:
            progress.check()  # a save may have made this needless
            write_file(self.journal, data)

    def _keep_soon(self) -> None:
        if self._question.busy:
            self._timer.start()
        else:
            entry = self._entry()
            self._question.ask(lambda progress: self._write(entry, progress))

    def keep_now(self) -> bool:
        """Returns whether all the work is safely on disk."""
        try:
            if self._document.dirty:
                self._question.cancel()
                self._write(self._entry(), Progress())
        except FileError as error:
            self._fail(str(error))
            return False
        return True

    def _fail(self, message: str) -> None:
        self._kept = None
        self._bench.status_warning.emit(f"Unsaved work cannot be recovered after a crash, so save often. {message}")

    def _clear(self) -> None:
        self._timer.stop()
        if self._kept:
            self._kept = None
            self._question.cancel()
            with self._writing:
                _remove(self.journal)

    def close(self) -> None:
        """The work has been saved or given up on purpose."""
        self._clear()
        _remove(self.journal)
        self._lock.unlock()

    def offer(self) -> bool:
        """Offer each journal that no window is keeping, until one is taken. Returns whether one was."""
        for journal in journals():
            lock = _lock_of(journal)
            if journal != self.journal and lock.tryLock(0):
                try:
                    if self._offer(journal):
                        return True
                finally:
                    lock.unlock()
        return False

    def _offer(self, journal: Path) -> bool:
        try:
            entry = read_entry(journal)
            when = datetime.fromtimestamp(journal.stat().st_mtime)
        except (FileError, OSError) as error:
            with contextlib.suppress(OSError):
                journal.rename(journal.with_suffix(".damaged"))
            tell(self._window, "Some unsaved work could not be recovered. Its file now ends in .damaged.", str(error))
            return False
        what = entry.path or f"An untitled project {entry.project.name}".strip()
        question = f"Recover unsaved work from {when:%Y-%m-%d %H:%M}?"
        answer = ask(
            self._window, question, f"{what} had changes that were never saved.", ["Recover", "Discard", "Later"]
        )
        if answer == "Recover":
            self._files.show(entry.project, entry.path, entry.digest, saved=False)
        if answer == "Discard" or (answer == "Recover" and self.keep_now()):
            _remove(journal)
        return answer == "Recover"
