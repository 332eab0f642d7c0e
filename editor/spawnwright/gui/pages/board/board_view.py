"""The board: a still layer that is painted once, and the actors over it."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QLineF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QApplication

from spawnwright.engine.siege.prepare.board import Board
from spawnwright.engine.siege.prepare.routes import route_length
from spawnwright.engine.siege.towers import princess_shoots
from spawnwright.gui import theme
from spawnwright.gui.board_art.tile_painting import NO_BRUSH, paint_range, square, thin
from spawnwright.gui.board_art.zoom_view import ZoomView
from spawnwright.gui.keys import offers_backspace
from spawnwright.gui.pages.board import ground, markings
from spawnwright.gui.pages.board.actors import Actors, paint_deaths
from spawnwright.gui.pages.board.strokes import Pointer
from spawnwright.gui.panels.panel import Seen
from spawnwright.gui.widgets.controls import describe
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import ROUTE_MARGIN, Map, Route
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import counted

_OFF_THE_MAP = ROUTE_MARGIN - 0.5
"""How many tiles past the map's edge a route may lie."""
_HANDLE_ROOM = 0.25


@dataclass(frozen=True)
class Scene:
    board: Board
    project: Project
    active_portals: int
    walker_paths: list[list[Tile]]
    ghost_paths: list[list[Tile]]
    random_ways: dict[bool, list[list[QLineF]]]
    """In place of the paths, by whether they are the ghosts'."""
    routes: list[Route]
    cover: bool
    deaths: bool
    badges: list[tuple[Tile, str]]
    actors: Actors | None


def _overhang(siege_map: Map) -> float:
    """How many tiles past the map's edge its routes reach."""
    points = [point for route in siege_map.routes for point in route or ()]
    past = [max(-x, -y, x - siege_map.width + 1, y - siege_map.height + 1) - 0.5 for x, y in points]
    return max([0.0, *past])


class BoardView(ZoomView):
    pushed = Signal(object, bool)
    """A Pointer, and whether it erases."""
    pulled = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        describe(self, "Board")
        self.setAccessibleDescription(
            "Arrow keys move the cursor, Enter paints, Backspace erases, Space plays. Plus and minus zoom, and 0 fits."
        )
        self.scene: Scene | None = None
        self.moment = 0.0
        self.followed: int | None = None
        self.marked: list[Tile] = []
        self.chosen_portal: int | None = None
        self.reach: Tower | None = None
        """The tower whose range shows under the cursor."""
        self._shaping_routes = False
        self._still = QPixmap()
        self._seen = Seen()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.pressed.connect(lambda tile, _: self.pushed.emit(Pointer(*tile), False))

    def show_scene(self, scene: Scene, *, shaping_routes: bool = False) -> None:
        """While routes are shaped, their points show, and so does all the room that they may take."""
        self.scene = scene
        if (self.columns, self.rows) != (scene.board.map.width, scene.board.map.height):
            self.fit()
        self.columns = scene.board.map.width
        self.rows = scene.board.map.height
        self._shaping_routes = shaping_routes
        overhang = _OFF_THE_MAP if shaping_routes else _overhang(scene.board.map)
        self.margin = overhang + _HANDLE_ROOM if overhang else 0.0
        self.update()

    def _pointer(self, event: QMouseEvent) -> Pointer:
        point = self._point_at(event)
        return Pointer(point.x(), point.y(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            self.pushed.emit(self._pointer(event), event.button() == Qt.MouseButton.RightButton)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event)
        if event.buttons() != Qt.MouseButton.NoButton:
            self.pulled.emit(pointer)

    def leaveEvent(self, event: QEvent) -> None:
        """The cursor stays on a tower while its menu is open."""
        if QApplication.activePopupWidget() is None:
            super().leaveEvent(event)

    def event(self, event: QEvent) -> bool:
        if offers_backspace(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace and self.cursor_tile:
            self.pushed.emit(Pointer(*self.cursor_tile), True)
            self.released.emit()
        else:
            super().keyPressEvent(event)

    def _map_box(self) -> QRectF:
        return QRectF(-0.5, -0.5, self.columns, self.rows)

    def _paint_still(self, scene: Scene) -> None:
        ratio = self.devicePixelRatioF()
        self._still = QPixmap(self.size() * ratio)
        self._still.setDevicePixelRatio(ratio)
        self._still.fill(self.palette().window().color())
        with QPainter(self._still) as painter:
            painter.setFont(self.font())
            painter.setTransform(self.transform())
            ground.paint_terrain(painter, scene.board.map, self.in_view())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if scene.cover:
                painter.setClipRect(self._map_box())
                markings.paint_cover(painter, scene.project, scene.board)
                painter.setClipping(False)
            markings.paint_pieces(painter, scene.project, scene.board, self.in_view())
            for ghostly, lines in scene.random_ways.items():
                markings.paint_steps(painter, lines, ghostly=ghostly)
            markings.paint_paths(painter, scene.walker_paths, ghostly=False)
            markings.paint_paths(painter, scene.ghost_paths, ghostly=True)
            if self._shaping_routes:
                self._paint_routes_to_shape(painter, scene.board.map)
            else:
                markings.paint_routes(painter, scene.routes)
            has_princess = princess_shoots(scene.project)
            markings.paint_landmarks(painter, scene.board.map, scene.active_portals, has_princess=has_princess)
            if scene.deaths and scene.actors:
                paint_deaths(painter, scene.actors.recording)
            markings.paint_badges(painter, scene.badges)

    def _paint_routes_to_shape(self, painter: QPainter, siege_map: Map) -> None:
        painter.setPen(thin(theme.rule(), 1, Qt.PenStyle.DashLine))
        painter.setBrush(NO_BRUSH)
        painter.drawRect(self._map_box().adjusted(-_OFF_THE_MAP, -_OFF_THE_MAP, _OFF_THE_MAP, _OFF_THE_MAP))
        for portal in sorted(range(len(siege_map.portals)), key=lambda index: index == self.chosen_portal):
            if route := siege_map.route(portal):
                colour = theme.RED if portal == self.chosen_portal else theme.ORANGE
                markings.paint_routes(painter, [route], colour)
                markings.paint_handles(painter, route, colour, (siege_map.princess, *siege_map.portals))
                x, y = siege_map.portals[portal]
                _, first_y = route[0]
                above = min(y, round(first_y)) - 1  # clear of the first point's handle
                markings.paint_badges(painter, [((x, above), counted(round(route_length(route), 1), "tile"))], 0.45)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scene is None:
            return
        screen = (self.width(), self.height(), theme.paper().rgb(), self.devicePixelRatioF())
        shown = self.in_view()
        if self._seen.differs(self.scene, self.chosen_portal, *screen, shown.x(), shown.y(), shown.width()):
            self._paint_still(self.scene)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.transform())
            if self.scene.actors:
                self.scene.actors.paint(painter, self.moment, self.followed)
            if self.reach and self.cursor_tile:
                paint_range(painter, self.reach, self.cursor_tile)
            painter.setPen(thin(theme.RED, 2.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for tile in self.marked:
                painter.drawRect(square(tile))
            self.paint_on_top(painter)
