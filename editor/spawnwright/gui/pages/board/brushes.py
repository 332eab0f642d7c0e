"""The bar of brushes above the board, and the stroke in progress. A stroke is one undo step."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QResizeEvent
from PySide6.QtWidgets import QToolBar, QToolButton, QWidget

from spawnwright.engine.parts_used import uses_walls
from spawnwright.gui.document import Document
from spawnwright.gui.pages.board.brush_kinds import (
    MAP_BRUSHES,
    MOVE,
    Brush,
    build_brushes,
    tower_brush,
)
from spawnwright.gui.pages.board.strokes import Pointer, Press, Shape, Stroke
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.controls import Choice, action, hint, menu_text, tool
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.model.errors import SpawnwrightError
from spawnwright.model.siege.towers import Tower

_SHAPES: tuple[tuple[Shape, str, str], ...] = (
    ("freehand", "Paint freehand", "brush"),
    ("rectangle", "Paint rectangles", "vector-rectangle"),
    ("fill", "Fill an area", "format-color-fill"),
)
_LONGEST_NAME = 14
_MOST_TOWER_BUTTONS = 8


def _bar() -> QToolBar:
    """A tool bar, because it folds the brushes that do not fit into a menu."""
    return QToolBar(iconSize=QSize(18, 18), toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)


def _add(bar: QToolBar, choice: QAction, name: str) -> None:
    bar.addAction(choice)
    button = bar.widgetForAction(choice)
    button.setAccessibleName(name)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)


class Brushes(QWidget):
    """With no brush in hand, the board shows the run; with one, it shows the whole plan."""

    changed = Signal()
    refused = Signal(object, str)
    portal_taken = Signal(int)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.brush: Brush | None = None
        self.shape: Shape = "freehand"
        self._stroke: Stroke | None = None
        self._kinds: tuple[Tower, ...] = ()
        self._has_open_ground = False
        self._listed_kind: str | None = None
        self._group = QActionGroup(self)
        self._shapes = QActionGroup(self)
        self._watch = self._choice("Watch the run", "eye-outline", None)
        self._watch.setChecked(True)
        move = self._choice(MOVE.doing, MOVE.icon, MOVE)
        for shape, text, icon in _SHAPES:
            choice = self._shapes.addAction(action(self, text, partial(self._take_shape, shape), icon=icon))
            choice.setCheckable(True)
            choice.setChecked(shape == self.shape)
        self._advice = hint()
        self._advice.setFixedHeight(2 * self.fontMetrics().lineSpacing())  # so that the board never jumps
        self._build_bar = _bar()
        self._map_bar = _bar()
        self._fill(self._map_bar, MAP_BRUSHES)
        shapes = map(tool, self._shapes.actions())
        modes = row(tool(self._watch, "Watch"), tool(move, MOVE.name), *shapes, self._advice, grow=self._advice)
        layout = column(modes, self._build_bar, self._map_bar)
        layout.setSpacing(0)
        self.setLayout(layout)
        self._take(None)
        document.editing_must_end.connect(self.end_stroke)

    def _choice(self, text: str, icon: str, brush: Brush | None) -> QAction:
        choice = action(self, menu_text(text), partial(self._take, brush), icon=icon)
        choice.setCheckable(True)
        return self._group.addAction(choice)

    def _fill(self, bar: QToolBar, brushes: Sequence[Brush]) -> None:
        for old in bar.actions():
            self._group.removeAction(old)
            bar.removeAction(old)
            old.deleteLater()
        for brush in brushes:
            choice = self._choice(brush.doing, brush.icon, brush)
            choice.setIconText(menu_text(brush.name[:_LONGEST_NAME]))
            if brush.tower:
                choice.setIcon(picture(brush.tower))
            _add(bar, choice, brush.doing)

    def _fill_build_bar(self) -> None:
        """The towers come last. Many of them share one brush, with a list beside it."""
        for_sale = {tower.id: tower for tower in self._kinds if not tower.upgrade_only}
        others = build_brushes(self._document.project)
        if len(for_sale) <= _MOST_TOWER_BUTTONS:
            self._fill(self._build_bar, [*others, *map(tower_brush, for_sale.values())])
            return
        self._fill(self._build_bar, others)

        def take() -> None:
            self._listed_kind = kinds.value
            build.setChecked(True)
            build.setIcon(picture(for_sale[kinds.value]))
            self._take(tower_brush(for_sale[kinds.value]))

        options = [(f"{tower.label}, {tower.cost:g} gold", tower.id) for tower in for_sale.values()]
        kinds = Choice("Tower to build", options, take, "Type the start of a name to jump to it.", 18)
        kinds.show_value(self._listed_kind, missing=0)
        kinds.activated.connect(lambda _: take())
        build = self._group.addAction(action(self, "Build the listed tower", take))
        build.setCheckable(True)
        build.setIconText("Tower")
        build.setIcon(picture(for_sale[kinds.value]))
        _add(self._build_bar, build, build.text())
        self._build_bar.addWidget(kinds)

    def offer(self, *, for_map: bool) -> None:
        """Show the brushes of the map, or those of the build list."""
        kinds = self._document.project.towers_here
        is_open = uses_walls(self._document.project)
        if kinds != self._kinds or is_open != self._has_open_ground:
            self._kinds = kinds
            self._has_open_ground = is_open
            if self._group.checkedAction() in self._build_bar.actions():
                self.put_down()
            self._fill_build_bar()
            self._fit_bar()
        hidden = self._build_bar if for_map else self._map_bar
        hidden.hide()
        (self._map_bar if for_map else self._build_bar).show()
        if self._group.checkedAction() in hidden.actions():
            self.put_down()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_bar()

    def _fit_bar(self) -> None:
        """Where the names do not fit, brushes keep only their pictures, from the left, before any folds away."""
        widgets = map(self._build_bar.widgetForAction, self._build_bar.actions())
        buttons = [each for each in widgets if isinstance(each, QToolButton)]
        for button in buttons:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for button in buttons:
            if self._build_bar.sizeHint().width() > self.width():
                button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)

    def put_down(self) -> None:
        self._watch.trigger()

    def _take(self, brush: Brush | None) -> None:
        self.end_stroke()
        self.brush = brush
        self._shapes.setEnabled(brush is not None and brush.shaped)
        self._advice.setText(brush.advice if brush else "Click an enemy to follow it, or choose a brush.")
        self.changed.emit()

    def _take_shape(self, shape: Shape) -> None:
        self.shape = shape

    def begin_stroke(self, at: Pointer, erasing: bool, portal: int, instead: Brush | None = None) -> None:
        brush = instead or self.brush
        document = self._document
        document.finish_editing()
        press = Press(document.project, document.player or 0, portal, at, erasing, self.shape)
        try:
            self._stroke = brush.begin(press) if brush else None
        except SpawnwrightError as error:
            self.refused.emit(at.tile, str(error))
        if self._stroke and self._stroke.portal is not None:
            self.portal_taken.emit(self._stroke.portal)
        self.continue_stroke(at)

    def continue_stroke(self, to: Pointer) -> None:
        if self._stroke is None:
            return
        project = self._document.project
        refusal = ""
        for step in self._stroke.steps(project, to):
            try:
                project = step(project)
            except SpawnwrightError as error:
                refusal = str(error)
        if project is not self._document.project:
            self._document.preview(self, self._stroke.label, lambda _: project)
        if refusal:
            self.refused.emit(to.tile, refusal)

    def end_stroke(self) -> None:
        self._stroke = None
        self._document.commit(self)

    def escape(self) -> None:
        if self._stroke:
            self._stroke = None
            self._document.cancel(self)
        else:
            self.put_down()
