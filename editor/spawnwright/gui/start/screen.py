"""What the window shows until a project is chosen: samples, new games and recent files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QFrame, QListWidget, QListWidgetItem, QWidget

from spawnwright.edits.beginnings import new_roguelike
from spawnwright.engine.parts_used import uses_floors
from spawnwright.gui import look, theme
from spawnwright.gui.shell.files.exchange import Exchange
from spawnwright.gui.shell.files.project_file import Files
from spawnwright.gui.start.card import Card
from spawnwright.gui.widgets.controls import heading, hint, tooltip
from spawnwright.gui.widgets.layouts import boxed, column, keep_tab_order, row, scrolled
from spawnwright.model.project import Project
from spawnwright.model.text import counted
from spawnwright.storage.bundled import STARTER, samples
from spawnwright.storage.project.project_file import SUFFIX, read_project

_WIDEST = 1160
_GAP = 12
_RECENT_ROW = 28
_RECENT_IN_VIEW = 5


def _account(project: Project) -> str:
    parts = [counted(len(project.archetypes), "archetype")]
    if uses_floors(project):
        parts.append(counted(project.floors, "floor"))
    if project.other_levels:
        parts.append(counted(len(project.game.levels), "level"))
    elif project.night_count:
        parts.append(counted(project.night_count, "night"))
    return ", ".join(parts)


def _genre(project: Project) -> str:
    if not project.night_count:
        return "A roguelike"
    if uses_floors(project):
        return "A dungeon and a siege"
    return "A maze to defend" if project.map.walked_portals else "A tower defence on roads"


def _side_by_side(cards: list[Card]) -> QBoxLayout:
    layout = row()
    layout.setSpacing(_GAP)
    for card in cards:
        layout.addWidget(card, 1)
    return layout


class _RecentList(QListWidget):
    opened = Signal(Path)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Recent projects")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._paths: list[Path] = []
        self.clicked.connect(lambda index: self.opened.emit(self._paths[index.row()]))

    def offer(self, paths: list[Path]) -> None:
        self._paths = paths
        self.clear()
        for path in paths:
            text = f"{path.name.removesuffix(SUFFIX)}   —   {path.parent}"
            item = QListWidgetItem(theme.icon("file-outline"), text, self)
            item.setSizeHint(QSize(0, _RECENT_ROW))
            item.setToolTip(tooltip(str(path)))
        self.setFixedHeight(_RECENT_ROW * min(len(paths), _RECENT_IN_VIEW) + 2)
        self.setVisible(bool(paths))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            self.opened.emit(self._paths[self.currentRow()])
        elif event.key() == Qt.Key.Key_Up and self.currentRow() <= 0:
            event.ignore()
        else:
            super().keyPressEvent(event)


class StartScreen(QWidget):
    dismissed = Signal()

    def __init__(self, files: Files, exchange: Exchange, begin_tower_defence: Callable[[], object]) -> None:
        super().__init__()
        self._files = files
        self.samples = [self._sample_card(path) for path in samples()]
        self.beginnings = [
            Card(
                "New roguelike",
                "Five monsters on six floors, to make your own.",
                "stairs-down",
                partial(files.begin, new_roguelike),
            ),
            Card(
                "New tower defence",
                "Five nights to make your own, or more written for you.",
                "tower-fire",
                begin_tower_defence,
            ),
            Card(
                "Import a spreadsheet…",
                "Monsters, waves or towers from CSV, Excel or JSON.",
                "table-arrow-left",
                exchange.import_as_new,
            ),
            Card(
                "Open a project…",
                "Or drop any project, table or Tiled map here.",
                "folder-open-outline",
                files.choose_and_open,
            ),
        ]
        self.recent = _RecentList()
        self.recent.opened.connect(files.open)
        self._no_recent = hint("Projects that you save or open are listed here.")
        self._lay_out()

    def _sample_card(self, path: Path) -> Card:
        project = read_project(path)
        title = f"{project.name}, the starter" if path == STARTER else project.name
        return Card(title, f"{_genre(project)}\n{_account(project)}", project, partial(self._files.new, path))

    def _lay_out(self) -> None:
        title = heading("Spawnwright")
        title.setFont(theme.sized(title.font(), look.TITLE, bold=True))
        body = column(title, hint("Decide what spawns, where and when, and see the exact odds."), margin=_GAP)
        sections = {
            "Try a sample": _side_by_side(self.samples),
            "Start your own": _side_by_side(self.beginnings),
            "Recent projects": column(self.recent, self._no_recent),
        }
        for name, section in sections.items():
            body.addSpacing(_GAP)
            body.addWidget(heading(name))
            body.addLayout(section)
        content = boxed(column(None, body, None))
        content.installEventFilter(self)
        content.setMaximumWidth(_WIDEST)
        self.setLayout(column(scrolled(row(content, grow=content))))
        keep_tab_order(self)

    def showEvent(self, event: QShowEvent) -> None:
        paths = self._files.recent
        self.recent.offer(paths)
        self._no_recent.setVisible(not paths)
        self.samples[0].setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes the keys that the cards pass on, before the scroll area does."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.dismissed.emit()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._move(across=1 if event.key() == Qt.Key.Key_Right else -1)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._move(down=1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            return False
        event.accept()
        return True

    def _move(self, *, across: int = 0, down: int = 0) -> None:
        rows: list[list[QWidget]] = [[*self.samples], [*self.beginnings]]
        if self.recent.isVisible():
            rows.append([self.recent])
        focus = QApplication.focusWidget()
        for index, widgets in enumerate(rows):
            if focus is not None and focus in widgets and 0 <= index + down < len(rows):
                reached = rows[index + down]
                reached[max(0, min(widgets.index(focus) + across, len(reached) - 1))].setFocus()
