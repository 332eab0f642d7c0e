"""Painting the map and a player's build list. A stroke is one undo step."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QWidget

from spawnwright.edits import siege as edits
from spawnwright.gui.document import Document
from spawnwright.gui.widgets.controls import action, tool
from spawnwright.gui.widgets.layouts import boxed, row
from spawnwright.model.errors import SpawnwrightError
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege import Action


@dataclass(frozen=True)
class Brush:
    name: str
    doing: str
    icon: str
    paint: Callable[[Project, int, Tile], Project]
    """Takes the project, the player's index and the tile."""
    strokes: bool = True


def _build(piece: Action, project: Project, player: int, tile: Tile) -> Project:
    return edits.add_build(project if project.players else edits.add_player(project), player, piece, tile)


def _unbuild(project: Project, player: int, tile: Tile) -> Project:
    return edits.erase_builds(project, player, tile) if project.players else project


BUILD_BRUSHES = (
    Brush("Wall", "Build walls", "wall", partial(_build, "wall")),
    Brush("Turret", "Build turrets", "chess-rook", partial(_build, "turret"), strokes=False),
    Brush("Pit", "Dig pits", "ellipse", partial(_build, "pit")),
    Brush("Sell", "Sell pieces", "cash", partial(_build, "sell")),
    Brush("Unbuild", "Take a tile out of the build list", "eraser", _unbuild),
)
MAP_BRUSHES = (
    Brush("Rock", "Paint rock", "terrain", lambda project, _, tile: edits.paint_rock(project, tile, True)),
    Brush(
        "Portal",
        "Add a portal",
        "circle-double",
        lambda project, _, tile: edits.add_portal(project, tile),
        strokes=False,
    ),
    Brush("Princess", "Move the princess", "crown", lambda project, _, tile: edits.move_princess(project, tile)),
    Brush("Erase", "Erase rock and portals", "eraser", lambda project, _, tile: edits.erase_tile(project, tile)),
)


class Brushes(QWidget):
    """With no brush in hand, the board shows the run; with one, it shows the whole plan."""

    changed = Signal()
    refused = Signal(object, str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._group = document, QActionGroup(self)
        self.brush: Brush | None = None
        self._in_stroke = False
        self._watch = self._choice("Watch the run; click an enemy to follow it", "eye-outline", None)
        self._watch.setChecked(True)
        self._rows = {brushes: self._row(brushes) for brushes in (BUILD_BRUSHES, MAP_BRUSHES)}
        self.setLayout(row(tool(self._watch, "Watch"), *self._rows.values(), None))
        document.settling.connect(self.end_stroke)

    def _choice(self, text: str, icon: str, brush: Brush | None) -> QAction:
        choice = action(self, text, partial(self._take, brush), icon=icon)
        choice.setCheckable(True)
        return self._group.addAction(choice)

    def _row(self, brushes: tuple[Brush, ...]) -> QWidget:
        return boxed(row(*(tool(self._choice(brush.doing, brush.icon, brush), brush.name) for brush in brushes)))

    def offer(self, brushes: tuple[Brush, ...]) -> None:
        for each, widget in self._rows.items():
            widget.setVisible(each is brushes)
        if self.brush and self.brush not in brushes:
            self.put_down()

    def put_down(self) -> None:
        self._watch.trigger()

    def _take(self, brush: Brush | None) -> None:
        self.end_stroke()
        self.brush = brush
        self.changed.emit()

    def begin_stroke(self, tile: Tile) -> None:
        self._document.settle()
        self._in_stroke = True
        self._paint(tile)

    def continue_stroke(self, tile: Tile) -> None:
        if self._in_stroke and self.brush and self.brush.strokes:
            self._paint(tile)

    def _paint(self, tile: Tile) -> None:
        if self.brush and self._document.project.map.holds(tile):
            try:
                painted = self.brush.paint(self._document.project, self._document.player or 0, tile)
            except SpawnwrightError as error:
                self.refused.emit(tile, str(error))
            else:
                self._document.preview(self, self.brush.doing, lambda _: painted)

    def end_stroke(self) -> None:
        self._in_stroke = False
        self._document.commit(self)

    def escape(self) -> None:
        if self._in_stroke:
            self._in_stroke = False
            self._document.cancel(self)
        else:
            self.put_down()
