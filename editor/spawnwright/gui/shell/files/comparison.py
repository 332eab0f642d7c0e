"""Comparing the open project with its saved file, a backup or another file."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from spawnwright.gui.overrides import guard_overrides
from spawnwright.gui.shell.files.project_file import PROJECT_FILES, Files
from spawnwright.gui.widgets.dialogs import choose_file, tell
from spawnwright.gui.workbench import Workbench

if TYPE_CHECKING:
    from spawnwright.gui.shell.files.comparison_dialog import ComparisonDialog


class Comparison(QObject):
    def __init__(self, window: QWidget, bench: Workbench, files: Files) -> None:
        super().__init__(window)
        self._window = window
        self._bench = bench
        self._files = files
        self.dialog: ComparisonDialog | None = None

    def with_saved(self) -> None:
        if path := self._bench.document.path:
            self._open(path)
        else:
            tell(self._window, "This project has not been saved yet.", "You can still compare it with another file.")

    def with_backup(self) -> None:
        if backup := self._files.choose_backup("Compare with a backup"):
            self._open(backup)

    def with_file(self) -> None:
        if path := choose_file(self._window, "Compare with", self._files.suggest("").parent, PROJECT_FILES):
            self._open(path)

    def _open(self, path: Path) -> None:
        from spawnwright.gui.shell.files.comparison_dialog import (
            ComparisonDialog,  # not at the start, which it would slow
        )

        guard_overrides()
        self._bench.document.finish_editing()
        self.dialog = self.dialog or ComparisonDialog(self._window, self._bench)
        self.dialog.compare_with(path)
