"""A row for each level: its map, its newcomers, and a line of figures for each player in each mode."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import QAbstractItemView

from spawnwright.analysis.siege.outcomes import Attempt, Outcome
from spawnwright.edits import levels as edits
from spawnwright.edits.siege.starting_maps import road_with_plots
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui import theme
from spawnwright.gui.board_art.thumbnail import paint_map
from spawnwright.gui.grids.grid import Cell, Grid
from spawnwright.gui.keys import undo_hint
from spawnwright.gui.pages.overview.words import finish_tip, hardest_tip, hearts_text, hearts_tip, shift_text, shift_tip
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.controls import action, heading, tool
from spawnwright.gui.widgets.dialogs import ask_text
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model import limits
from spawnwright.model.game import Level, Mode
from spawnwright.model.project import Project, Same
from spawnwright.model.siege.map import Map
from spawnwright.model.text import counted

_HEADERS = ("Map", "Level", "New enemies", "Player")
_MAP, _NEWCOMERS = 0, 2
_OF_A_MODE = ("finishes", "♥ lost", "hardest night", "change")
_HARDEST, _CHANGE = 2, 3
_THUMBNAIL = QSize(84, 52)
_BADGE = 17
_BADGE_ROWS = 3
_MOST_BADGES = 9
_AROUND_LINES = 8


def _blank(size: QSize, ratio: float) -> QPixmap:
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


def _untinted(pixmap: QPixmap) -> QIcon:
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


@lru_cache(maxsize=limits.LEVELS)
def _thumbnail(board: Same[Map], ratio: float, is_dark: bool) -> QIcon:
    """`is_dark` only tells one theme's picture from the other's."""
    pixmap = _blank(_THUMBNAIL, ratio)
    with QPainter(pixmap) as painter:
        paint_map(painter, board.record, QRectF(0, 0, _THUMBNAIL.width(), _THUMBNAIL.height()))
    return _untinted(pixmap)


def _badges(icons: list[QIcon], ratio: float) -> QIcon:
    across = -(-len(icons) // _BADGE_ROWS)
    pixmap = _blank(QSize(across, -(-len(icons) // across)) * _BADGE, ratio)
    with QPainter(pixmap) as painter:
        for index, icon in enumerate(icons):
            icon.paint(painter, QRect(index % across * _BADGE, index // across * _BADGE, _BADGE - 1, _BADGE - 1))
    return _untinted(pixmap)


def _with_new_level(project: Project, name: str) -> Project:
    """A game on roads goes on with a road."""
    added = edits.add_level(project, name)
    return road_with_plots(added) if any(project.map.routes) else added


class _LevelGrid(Grid):
    """Remembers how far down its row the last press was, since each player has a line there."""

    pressed_at = 0

    def mousePressEvent(self, event: QMouseEvent) -> None:
        y = round(event.position().y())
        self.pressed_at = y - self.rowViewportPosition(self.rowAt(y))
        super().mousePressEvent(event)


class LevelTable(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._figures = bench.game_figures
        self._levels: tuple[Level, ...] = ()
        self._modes: tuple[Mode, ...] = ()
        self._players: list[str] = []
        grid = _LevelGrid(self.document, "Levels", _HEADERS, wide=_NEWCOMERS)
        self.grid = grid
        grid.setIconSize(_THUMBNAIL)
        grid.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        add = action(grid, "Add level…", self.add, "Ins", "plus", local=True)
        duplicate = action(grid, "Duplicate level", self.duplicate, icon="content-duplicate")
        self._with_others = [
            action(grid, "Delete level", self.delete, icon="delete-outline"),
            action(grid, "Move level earlier", lambda: self._move(-1), "Alt+Up", "arrow-up", local=True),
            action(grid, "Move level later", lambda: self._move(1), "Alt+Down", "arrow-down", local=True),
        ]
        delete, *moves = self._with_others
        tools = (tool(add, "Add"), tool(duplicate, "Duplicate"), tool(delete, "Delete"), *map(tool, moves))
        self.setLayout(column(row(heading("Levels"), *tools, None), grid, grow=grid))
        grid.picked.connect(self._picked)
        grid.clicked.connect(self._clicked)
        grid.activated.connect(lambda _: self._open(("nights", self.document.night or 0)))

    @property
    def _position(self) -> int:
        return [level.id for level in self.project.game.all_levels].index(self.project.level.id)

    def show_figures(self) -> None:
        project = self.document.committed
        self._levels = project.game.all_levels
        self._modes = project.game.all_modes
        self._players = [player.id for player in players_of(project)]
        headers = list(_HEADERS)
        for mode in self._modes:
            name = f"{mode.label[:24]}\n" if project.game.modes else ""
            headers += [f">{name}{title}" for title in _OF_A_MODE]
        lines = len(self._players) * self.fontMetrics().lineSpacing()
        self.grid.verticalHeader().setDefaultSectionSize(max(lines, _THUMBNAIL.height()) + _AROUND_LINES)
        self.grid.fill([self._cells(number, level) for number, level in enumerate(self._levels, 1)], headers)
        compared = self._figures.compared_modes
        for index, mode in enumerate(self._modes):
            self.grid.set_column_shown(len(_HEADERS) + index * len(_OF_A_MODE) + _CHANGE, mode.id in compared)
        position = [level.id for level in self._levels].index(project.level.id)
        if self.grid.row != position:
            self.grid.pick(position)
        for command in self._with_others:
            command.setEnabled(len(self._levels) > 1)

    def _cells(self, number: int, level: Level) -> list[Cell]:
        thumbnail = _thumbnail(Same(level.map), self.devicePixelRatioF(), theme.is_dark())
        nights = counted(level.night_count, "night") if level.night_count else "no nights yet"
        return [
            Cell(icon=thumbnail, tip="Click to open its board."),
            Cell(f"{number}. {level.label}\n{nights}", tip=f"{level.label}\n{level.notes}".strip()),
            self._newcomers(level),
            Cell("\n".join(self._players), faint=True),
            *(cell for mode in self._modes for cell in self._figure_cells(level, mode)),
        ]

    def _newcomers(self, level: Level) -> Cell:
        roster = roster_of(self.document.committed)
        newcomers = [archetype for name in self._figures.newcomers(level.id) if (archetype := roster.get(name))]
        if not level.night_count:
            return Cell()
        if not newcomers:
            return Cell("none", tip="Every enemy of this level comes in an earlier one.", faint=True)
        names = [each.label for each in newcomers]
        across = -(-min(len(names), _MOST_BADGES) // _BADGE_ROWS)
        lines = [", ".join(names[start : start + across]) for start in range(0, min(len(names), _MOST_BADGES), across)]
        more = f" and {len(names) - _MOST_BADGES} more" if len(names) > _MOST_BADGES else ""
        badges = _badges([picture(each) for each in newcomers[:_MOST_BADGES]], self.devicePixelRatioF())
        return Cell("\n".join(lines) + more, badges, ", ".join(names))

    def _figure_cells(self, level: Level, mode: Mode) -> list[Cell]:
        if not level.night_count:
            return [Cell()] * len(_OF_A_MODE)
        attempts = [Attempt(level.id, mode.id, player) for player in self._players]
        results = [self._figures.result(attempt) for attempt in attempts]
        is_outdated = any(self._figures.is_outdated(each) for each in attempts if self._figures.result(each))

        def cell(text: Callable[[Outcome], str], tip: Callable[[Outcome], str], *, link: bool = False) -> Cell:
            texts = [text(each) if isinstance(each, Outcome) else "?" if each else "…" for each in results]
            tips = [
                f"{player} {tip(each)}" if isinstance(each, Outcome) else f"{player}: {each or 'not played yet.'}"
                for player, each in zip(self._players, results, strict=True)
            ]
            return Cell("\n".join(texts), tip="\n".join(tips), faint=is_outdated or not any(results), link=link)

        shifts = [self._figures.shift(attempt) for attempt in attempts]
        moved = [f"{player} {shift_tip(each)}" for player, each in zip(self._players, shifts, strict=True) if each]
        return [
            cell(lambda each: each.finish_text + "*" * bool(each.note), finish_tip),
            cell(hearts_text, hearts_tip),
            cell(lambda each: f"{each.hardest.number} ({each.hardest.text})", hardest_tip, link=True),
            Cell("\n".join(shift_text(each) or " " for each in shifts), tip="\n".join(moved)),
        ]

    def _picked(self) -> None:
        if self.grid.row is not None and self._levels[self.grid.row].id != self.document.committed.level.id:
            self.document.select_level(self._levels[self.grid.row].id)

    def _open(self, place: tuple[str, int] | tuple[str]) -> None:
        self.bench.revealed.emit(place if place[0] == "map" or self.project.night_count else ("nights",))

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == _MAP:
            self._open(("map",))
        if index.column() < len(_HEADERS):
            return
        mode, figure = divmod(index.column() - len(_HEADERS), len(_OF_A_MODE))
        spacing = self.fontMetrics().lineSpacing()
        top = (self.grid.rowHeight(index.row()) - len(self._players) * spacing) // 2
        line = max(0, min((self.grid.pressed_at - top) // spacing, len(self._players) - 1))
        attempt = Attempt(self._levels[index.row()].id, self._modes[mode].id, self._players[line])
        self.document.select_level(attempt.level, attempt.mode)
        self.document.select_player(line)
        if figure == _HARDEST and isinstance(result := self._figures.result(attempt), Outcome):
            self._open(("nights", min(result.hardest.number, self.project.night_count) - 1))

    def add(self) -> None:
        self.document.finish_editing()
        name = ask_text(self, "Add level", "Name the level:", f"Level {len(self.project.game.all_levels) + 1}")
        if name and self.document.edit(f"Add level {name}", lambda project: _with_new_level(project, name)):
            self.bench.status_message.emit(f"{name} is in view. Draw its map on the Board page, and add its nights.")

    def duplicate(self) -> None:
        self.document.edit(f"Duplicate level {self.project.level.id}", edits.duplicate_level)

    def delete(self) -> None:
        level = self.project.level
        nights = counted(self.project.night_count, "night")
        if self.document.edit(f"Delete level {level.id}", edits.delete_level):
            self.bench.status_message.emit(f"Deleted {level.label}, with its map and {nights}. {undo_hint()}")

    def _move(self, by: int) -> None:
        position = self._position + by
        self.document.edit(f"Move level {self.project.level.id}", lambda project: edits.move_level(project, position))
