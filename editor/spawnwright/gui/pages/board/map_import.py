"""Importing a Tiled map: give its layers and object types their roles, see the board, and take it as one undo step."""

from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap, QPolygonF
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from spawnwright.gui import theme
from spawnwright.gui.board_art.tile_painting import square, thin
from spawnwright.gui.board_art.tile_view import TileView
from spawnwright.gui.document import Document
from spawnwright.gui.forms.level_choice import LEVEL_TIP, in_chosen_level, level_options
from spawnwright.gui.pages.board.ground import paint_terrain
from spawnwright.gui.pages.board.markings import paint_landmarks, paint_routes
from spawnwright.gui.widgets.controls import Choice, describe, heading, hint, label
from spawnwright.gui.widgets.dialogs import framed, run_dialog
from spawnwright.gui.widgets.layouts import boxed, column, row, scrolled, split
from spawnwright.model.errors import MalformedError
from spawnwright.model.imports import ImportChoices
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import Map
from spawnwright.model.text import counted
from spawnwright.storage.remembered import recall, remember
from spawnwright.storage.tiled.importing import MapPlan, board_text, plan_map
from spawnwright.storage.tiled.reading import TiledMap, read_map
from spawnwright.storage.tiled.roles import ROLES, MapPart, sources, suggested_roles

_THUMBNAIL = (72, 44)
_NAME_WIDTH = 170
_NOTES_HEIGHT = 84
_PORTAL = "a portal"
_GOAL = "the goal"
_ROLE_NAMES = {"princess": "Goal"}


def _thumbnail(tiled: TiledMap, source: MapPart) -> QWidget:
    """Where a layer or a type lies, since its name may say little."""
    width, height = _THUMBNAIL
    scale = min(width / tiled.width, height / tiled.height)
    picture = QPixmap(width, height)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.scale(scale, scale)
        painter.translate(0.5, 0.5)
        painter.fillRect(QRectF(-0.5, -0.5, tiled.width, tiled.height), theme.paper())
        for tile in set(source.tiles):
            painter.fillRect(square(tile), QColor(theme.GREY))
        for shape in source.shapes:
            painter.setPen(thin(theme.BLUE, 1 if shape.outline else 3))
            if shape.outline:
                painter.drawPolyline(QPolygonF([QPointF(*point) for point in shape.outline]))
            else:
                painter.drawPoint(QPointF(*shape.centre))
    shown = label()
    shown.setPixmap(picture)
    return shown


def _contents(source: MapPart) -> str:
    counts = {"tile": len(source.tiles), "object": len(source.shapes)}
    held = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
    return f"{source.kind.capitalize()}: {held or 'empty'}"


class MapPreview(TileView):
    def __init__(self, tiled: TiledMap) -> None:
        super().__init__()
        self.columns = tiled.width
        self.rows = tiled.height
        self._map: Map | None = None
        self._picture = QPixmap()
        describe(self, "Board to import")

    def show_map(self, siege_map: Map | None, notice: str = "") -> None:
        self._map = siege_map
        self._picture = QPixmap()
        self.notice = notice
        self.update()

    def _paint_picture(self) -> None:
        """Kept, since each move of the cursor repaints."""
        self._picture = QPixmap(self.size() * self.devicePixelRatio())
        self._picture.setDevicePixelRatio(self.devicePixelRatio())
        self._picture.fill(Qt.GlobalColor.transparent)
        if self._map is None:
            return
        with QPainter(self._picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self.transform())
            paint_terrain(painter, self._map, QRectF(0, 0, self.columns, self.rows))
            paint_routes(painter, filter(None, self._map.routes))
            paint_landmarks(painter, self._map, len(self._map.portals), has_princess=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture.size() != self.size() * self.devicePixelRatio():
            self._paint_picture()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            self.paint_on_top(painter)


class MapImportDialog(QDialog):
    def __init__(self, parent: QWidget, project: Project, tiled: TiledMap, path: Path, earlier: ImportChoices) -> None:
        super().__init__(parent)
        self.plan: MapPlan | None = None
        self._project = project
        self._tiled = tiled
        self._stem = path.stem
        self._roles: dict[str, Choice] = {}
        self._portals = list(filter(tiled.holds, earlier.portals))
        self._goal = earlier.goal if earlier.goal and tiled.holds(earlier.goal) else None

        self.preview = MapPreview(tiled)
        self.preview.pressed.connect(self._place)
        self.summary = heading(wrap=True)
        self.question = label(wrap=True)
        self._placing = Choice("A click places", (), lambda: None, width=12)
        self._asking = boxed(row(self.question, "A click places", self._placing, grow=self.question))
        self.notes = hint()
        notes = scrolled(column(self.notes, None))
        notes.setFixedHeight(_NOTES_HEIGHT)

        self._level = Choice("Into level", level_options(project), self._show_plan, LEVEL_TIP, width=16)
        self._level.show_value(project.level.id)
        level = boxed(row("Into level", self._level))
        if not project.game.levels:
            level.hide()
        top = row(self.summary, level, grow=self.summary)
        board = boxed(column(top, self._asking, self.preview, notes, grow=self.preview))
        parts = split("import map", (scrolled(column(self._role_table(), None)), 440), (board, 640), grow=(1,))
        buttons = framed(self, f"Import {path.name}", parts, accept="Import", grow=parts)
        self._accept = buttons.button(buttons.StandardButton.Ok)
        self.resize(1100, 620)
        for name, choice in self._roles.items():
            choice.show_value(dict(earlier.mapping).get(name), missing=0)
        self._show_plan()

    def _chosen_roles(self) -> dict[str, str]:
        return {name: choice.value for name, choice in self._roles.items() if choice.value}

    @property
    def choices(self) -> dict[str, object]:
        return {"mapping": tuple(self._chosen_roles().items()), "portals": self._portals, "goal": self._goal}

    def _role_table(self) -> QGridLayout:
        table = QGridLayout()
        table.addWidget(heading("Layer, class or object"), 0, 0, 1, 2)
        table.addWidget(heading("Role"), 0, 2)
        table.setColumnStretch(1, 1)
        table.setContentsMargins(0, 0, 12, 0)
        tip = "If you set no role, it gets the role of its layer or group. A polyline becomes a route."
        for line, (name, source) in enumerate(sources(self._tiled).items(), 1):
            offered = [role for role in ROLES if role != "routes" or source.can_be_routes]
            unset = "(lines are routes)" if any(each.is_polyline for each in source.shapes) else "(not set)"
            options = [(unset, None), *((_ROLE_NAMES.get(role, role.capitalize()), role) for role in offered)]
            self._roles[name] = Choice(f"Role of {name}", options, self._show_plan, tip, width=13)
            title = label(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, _NAME_WIDTH))
            table.addWidget(_thumbnail(self._tiled, source), line, 0)
            table.addLayout(column(None, title, hint(_contents(source)), None), line, 1)
            table.addWidget(self._roles[name], line, 2)
        return table

    def _place(self, tile: Tile) -> None:
        if self.plan is None:
            return
        if self._placing.value == _GOAL:
            self._goal = tile
        elif self._placing.value == _PORTAL and tile in self._portals:
            self._portals.remove(tile)
        elif self._placing.value == _PORTAL:
            self._portals.append(tile)
            if self._goal is None:
                self._placing.show_value(_GOAL, missing=0)
        self._show_plan()

    def _show_plan(self) -> None:
        try:
            project = in_chosen_level(self._project, self._level.value, self._stem)
            self.plan = plan_map(project, self._tiled, self._chosen_roles(), self._portals, self._goal)
        except MalformedError as error:
            self.plan = None
            self.preview.show_map(None, str(error))
            self.summary.setText("With these roles, the map cannot be a board.")
            self.notes.clear()
            self._asking.hide()
        else:
            self.preview.show_map(self.plan.project.map)
            self.summary.setText(board_text(self.plan.project.map))
            self.notes.setText("\n".join(self.plan.notes))
            self._ask(self.plan)
        self._accept.setEnabled(self.plan is not None)

    def _ask(self, plan: MapPlan) -> None:
        said = {_PORTAL: plan.says_portals, _GOAL: plan.says_goal}
        unsaid = [landmark for landmark, is_said in said.items() if not is_said]
        self._placing.offer((landmark, landmark) for landmark in unsaid)
        self._asking.setVisible(bool(unsaid))
        if plan.project.map.guessed_portals:
            self.question.setText("Where do enemies come from? Click that tile.")
        elif plan.project.map.guessed_princess is not None:
            self.question.setText("Where is the goal? Click that tile.")
        else:
            self.question.setText("The portals and the goal are set.")


def import_map(parent: QWidget, document: Document, path: Path) -> bool:
    document.finish_editing()
    tiled = read_map(path)
    suggested = ImportChoices(file=path.name, mapping=tuple(suggested_roles(tiled).items()))
    earlier = next(iter(recall(document.project, path)), suggested)
    dialog = MapImportDialog(parent, document.project, tiled, path, earlier)
    if not run_dialog(dialog) or dialog.plan is None:
        return False
    planned = remember(dialog.plan.project, path, **dialog.choices)
    return document.edit(dialog.windowTitle(), lambda _: planned)
