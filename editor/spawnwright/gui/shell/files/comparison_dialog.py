"""What has changed since another version of the project, and what that does."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QApplication, QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from spawnwright.analysis.teamwork.changes import Change, changes_between, shown_at
from spawnwright.analysis.teamwork.effect import Effect, Effects
from spawnwright.analysis.teamwork.effects import effects_between, may_play
from spawnwright.engine.progress import Progress
from spawnwright.gui.panels.job_bar import JobBar
from spawnwright.gui.widgets.controls import button, describe, hint, tooltip
from spawnwright.gui.widgets.dialogs import framed
from spawnwright.gui.workbench import Workbench
from spawnwright.model.game import Game
from spawnwright.model.places import record_of
from spawnwright.model.project import Project
from spawnwright.model.text import counted
from spawnwright.storage.markdown import diff_markdown
from spawnwright.storage.project.project_file import read_project

_MOST_LISTED = 1000
_AFTER_EDIT_MS = 500


class _Changes(NamedTuple):
    old: Project
    new: Project
    changes: list[Change]


class _Rows(QTreeWidget):
    """Changes or effects. A click or Enter goes to the place."""

    def __init__(self, bench: Workbench, heading: str) -> None:
        super().__init__()
        self._bench = bench
        self._listed: list[Change] | list[Effect] = []
        describe(self, f"{heading}s")
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAlternatingRowColors(True)
        self.setHeaderLabels([heading, "Before", "Here"])
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.setColumnWidth(0, 460)
        self.setColumnWidth(1, 160)
        self.itemClicked.connect(self._go)
        self.itemActivated.connect(self._go)

    def fill(self, listed: list[Change] | list[Effect]) -> None:
        self.clear()
        self._listed = listed[:_MOST_LISTED]
        for each in self._listed:
            cells = [" ".join(text.splitlines()) for text in each.cells]
            item = QTreeWidgetItem(self, cells)
            for column, text in enumerate(cells):
                item.setToolTip(column, tooltip(text))
        if len(listed) > _MOST_LISTED:
            QTreeWidgetItem(self, [f"…and {len(listed) - _MOST_LISTED:,} more; 'spawnwright diff' lists all."])

    def _go(self, item: QTreeWidgetItem) -> None:
        row = self.indexOfTopLevelItem(item)
        if row < len(self._listed):
            listed = self._listed[row]
            document = self._bench.document
            if isinstance(listed, Change):
                shown, place = shown_at(listed, document.project)
                document.select_level(*shown.ids)
            else:
                place = listed.place
                document.select_level(listed.level, listed.mode)
            is_unwritten = place[:1] == ("nights",) and place[1:2] >= (len(document.project.nights),)
            if place[:1] not in (("levels",), ("modes",)):  # which are in view now
                self._bench.revealed.emit(record_of(place) if is_unwritten else place)


class ComparisonDialog(QDialog):
    """Stays open beside the window, and follows its edits."""

    def __init__(self, window: QWidget, bench: Workbench) -> None:
        super().__init__(window)
        self._bench = bench
        self._path = Path()
        self._asked: Game | None = None
        self._markdown = ""
        self._changes: list[Change] = []
        self._compare = bench.worker.question(self._take_changes, self._fail)
        self._measure = bench.worker.question(self._take_effects, self._fail)
        self.changes = _Rows(bench, "Change")
        self.effects = _Rows(bench, "Effect")
        self.job = JobBar(self._measure)
        self.notes = hint()
        self.copy = button("Copy as Markdown", self._copy, "For a pull request.")
        self.copy.setAutoDefault(False)
        self.job.stop.setAutoDefault(False)
        buttons = framed(self, "Compare", self.changes, self.effects, self.notes, self.job, accept=None)
        buttons.addButton(self.copy, buttons.ButtonRole.ActionRole)
        self.resize(840, 560)
        bench.document.changed.connect(self._follow_edit)
        bench.document.opened.connect(self.hide)

    def compare_with(self, path: Path) -> None:
        self._path = path
        self.setWindowTitle(f"Changes since {path.name}")
        self.show()
        self.raise_()
        self._ask(0)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # when only minimised, it carries on
            self._compare.cancel()
            self._measure.cancel()
        super().hideEvent(event)

    def _follow_edit(self) -> None:
        if self.isVisible() and self._bench.document.project.game is not self._asked:
            self._ask(_AFTER_EDIT_MS)

    def _ask(self, delay_ms: int) -> None:
        path = self._path
        new = self._bench.document.project
        self._asked = new.game

        def compare(_: Progress) -> _Changes:
            old = read_project(path)
            return _Changes(old, new, changes_between(old, new))

        self._measure.cancel()
        self.changes.setEnabled(False)  # its places may have moved
        self.effects.fill([])
        self.notes.clear()
        self.copy.setEnabled(False)
        self.job.rest("Comparing…")
        self._compare.ask(compare, delay_ms)

    def _take_changes(self, found: _Changes) -> None:
        def measure(progress: Progress) -> Effects:
            if may_play(*found):
                self._bench.worker.load_siege()
            return effects_between(*found, progress)

        self._changes = found.changes
        self.changes.fill(found.changes)
        self.changes.setEnabled(True)
        self.job.start()
        self._measure.ask(measure)

    def _take_effects(self, effects: Effects) -> None:
        self.effects.fill(effects.found)
        self.notes.setText(" ".join(effects.notes))
        summary = f"{counted(len(self._changes), 'change')}, {counted(len(effects.found), 'effect')}."
        self.job.rest(f"{summary} Click a row to go there." if self._changes else "No changes.")
        change_rows = [change.cells for change in self._changes]
        self._markdown = diff_markdown(change_rows, [effect.cells for effect in effects.found], effects.notes)
        self.copy.setEnabled(True)

    def _fail(self, message: str) -> None:
        if not self.changes.isEnabled():
            self.changes.fill([])
        self.job.rest(message)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._markdown)
