"""The board: a still layer that is painted once, and the actors over it."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap

from spawnwright.engine.siege.board import Board
from spawnwright.gui import theme
from spawnwright.gui.siege import ground
from spawnwright.gui.siege.actors import Actors, paint_deaths
from spawnwright.gui.widgets.controls import describe
from spawnwright.gui.widgets.panel import Seen
from spawnwright.gui.widgets.tile_painting import square, thin
from spawnwright.gui.widgets.tile_view import TileView
from spawnwright.model.record import Tile
from spawnwright.model.siege import SiegeRules


@dataclass(frozen=True)
class Scene:
    board: Board
    rules: SiegeRules
    active_portals: int
    walker_paths: list[list[Tile]]
    ghost_paths: list[list[Tile]]
    cover: bool
    deaths: bool
    badges: list[tuple[Tile, str]]
    actors: Actors | None


class BoardView(TileView):
    def __init__(self) -> None:
        super().__init__()
        describe(self, "Board")
        self.setAccessibleDescription("Arrow keys move the cursor, Enter uses the brush, Space plays or pauses.")
        self.scene: Scene | None = None
        self.moment = 0.0
        self.followed: int | None = None
        self.marked: list[Tile] = []
        self._still, self._seen = QPixmap(), Seen()

    def show_scene(self, scene: Scene) -> None:
        self.scene, self.columns, self.rows = scene, scene.board.map.width, scene.board.map.height
        self.update()

    def _paint_still(self, scene: Scene) -> None:
        ratio = self.devicePixelRatioF()
        self._still = QPixmap(self.size() * ratio)
        self._still.setDevicePixelRatio(ratio)
        self._still.fill(self.palette().window().color())
        with QPainter(self._still) as painter:
            painter.setFont(self.font())
            painter.setTransform(self.transform())
            ground.paint_terrain(painter, scene.board)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(QRectF(-0.5, -0.5, self.columns, self.rows))
            if scene.cover:
                ground.paint_cover(painter, scene.board, scene.rules.turret_range, scene.rules.princess_range)
            ground.paint_pieces(painter, scene.board)
            ground.paint_paths(painter, scene.walker_paths, ghostly=False)
            ground.paint_paths(painter, scene.ghost_paths, ghostly=True)
            ground.paint_landmarks(painter, scene.board, scene.active_portals)
            if scene.deaths and scene.actors:
                paint_deaths(painter, scene.actors.recording)
            ground.paint_badges(painter, scene.badges)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scene is None:
            return
        if self._seen.differs(self.scene, self.width(), self.height(), theme.paper().rgb(), self.devicePixelRatioF()):
            self._paint_still(self.scene)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.transform())
            if self.scene.actors:
                self.scene.actors.paint(painter, self.moment, self.followed)
            painter.setPen(thin(theme.RED, 2.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for tile in self.marked:
                painter.drawRect(square(tile))
            self.paint_on_top(painter)
