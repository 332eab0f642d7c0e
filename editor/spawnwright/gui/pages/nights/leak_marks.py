"""A mark on the corner of each chip whose enemies leak. A click on it shows the leak on the board."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from spawnwright.analysis.siege.leaks import Leakers
from spawnwright.gui import theme
from spawnwright.gui.panels.chips import Chip
from spawnwright.gui.widgets.controls import tooltip
from spawnwright.gui.workbench import Workbench
from spawnwright.model.record import Place

_SIDE = 15
_USUALLY = 0.5


def _tip(leakers: Leakers) -> str:
    often = "most" if leakers.share_of_runs >= _USUALLY else "some"
    who = "The children of these enemies" if leakers.born_of else "Enemies of this step"
    return f"{who} leak in {often} runs, first at {leakers.first.time:.1f} s. Click to see that on the board."


class LeakMarks(QObject):
    def __init__(self, bench: Workbench, parent: QObject) -> None:
        super().__init__(parent)
        self._bench = bench
        self._by_step: dict[Place, Leakers] = {}
        self._chips_of: dict[QWidget, Callable[[], list[Chip]]] = {}
        self._pressed: Leakers | None = None

    def serve(self, widget: QWidget, chips: Callable[[], list[Chip]]) -> None:
        """Take the clicks on a widget's marks. The widget calls `paint`."""
        self._chips_of[widget] = chips
        widget.installEventFilter(self)

    def show_leaks(self, by_step: dict[Place, Leakers]) -> None:
        if by_step != self._by_step:
            self._by_step = by_step
            for widget in self._chips_of:
                widget.update()

    def on(self, chips: list[Chip]) -> Iterator[tuple[QRect, Leakers]]:
        for chip in chips:
            if leakers := self._by_step.get(chip.place):
                yield QRect(chip.rect.right() + 5 - _SIDE, chip.rect.top() - 5, _SIDE, _SIDE), leakers

    def paint(self, painter: QPainter, chips: list[Chip]) -> None:
        """A heart. Its disc is filled where most runs have the leak."""
        red = theme.solid(theme.RED)
        for box, leakers in self.on(chips):
            fill, ink = (red, theme.paper()) if leakers.share_of_runs >= _USUALLY else (theme.paper(), red)
            painter.setPen(QPen(ink, 1.2))
            painter.setBrush(fill)
            painter.drawEllipse(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5))
            theme.icon("heart", ink.name()).paint(painter, box.adjusted(2, 3, -2, -1))

    def _at(self, widget: QObject, point: QPoint) -> Leakers | None:
        assert isinstance(widget, QWidget)
        return next((leakers for box, leakers in self.on(self._chips_of[widget]()) if box.contains(point)), None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (leakers := self._at(watched, event.pos())):
            QToolTip.showText(event.globalPos(), tooltip(_tip(leakers)))
            return True
        is_press = event.type() == QEvent.Type.MouseButtonPress
        if isinstance(event, QMouseEvent) and is_press and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = self._at(watched, event.position().toPoint())
            return self._pressed is not None
        if event.type() == QEvent.Type.MouseButtonRelease and self._pressed:
            leak = self._pressed.first
            self._pressed = None
            self._bench.leak_wanted.emit(leak)
            return True
        return False
