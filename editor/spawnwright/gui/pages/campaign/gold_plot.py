"""The chosen player's gold by night: what it has, what it spends and what it earns."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPen

from spawnwright.analysis.siege.batch import NightFigures
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.pages.campaign.figures import Figures
from spawnwright.gui.pages.campaign.night_plot import OUTDATED_OPACITY, NightPlot
from spawnwright.gui.pages.campaign.span import Span
from spawnwright.gui.panels.figure_cells import waste_text
from spawnwright.gui.plots.plot import DASHED, DOTTED


class _Line(NamedTuple):
    name: str
    mark: str
    colour: str
    style: Qt.PenStyle
    gold: Callable[[NightFigures], float]


_SPENDS = _Line("spends", "╍", theme.PURPLE, DASHED, lambda night: night.gold_spent)
_LINES = (
    _Line("has before building", "━", theme.ORANGE, Qt.PenStyle.SolidLine, lambda night: night.gold_start),
    _SPENDS,
    _Line("earns", "•••", theme.GREEN, DOTTED, lambda night: night.gold_kills + night.gold_bonus),
)


class GoldPlot(NightPlot[None]):
    def __init__(self, document: Document, figures: Figures, span: Span) -> None:
        super().__init__(document, figures, span, "Gold by night", "Gold", Qt.CursorShape.ArrowCursor)
        self._player = ""
        self._waste = ""
        self._nights: dict[int, NightFigures] = {}

    def refresh(self) -> None:
        player = players_of(self.document.project)[self.document.player or 0]
        self._player = player.id
        self._waste = waste_text(player)
        curve = self.figures.curves.get(self._player)
        nights = curve.batch.nights if curve else []
        self._nights = {night.number: night for night in nights if night.number in self.span.numbers}
        self.show_legend(
            [
                (
                    "",
                    theme.GREY,
                    f"Mean gold of {self._player}{'' if not curve or curve.is_final else ', provisional'}:",
                ),
                *((line.mark, line.colour, self._name(line)) for line in _LINES),
            ]
        )
        top = 1.1 * max([1, *(line.gold(night) for line in _LINES for night in self._nights.values())])
        self.show_levels(0, top)
        # The plot is so low that more than two numbers would run into one another.
        mark = top - top % 10 ** (len(str(int(top))) - 1)
        self.left_axis.setTicks([[(0, "0"), (mark, f"{mark:,.0f}")]])

    def _name(self, line: _Line) -> str:
        return "spends or wastes" if line is _SPENDS and self._waste else line.name

    def describe(self, number: int) -> str:
        if number not in self._nights:
            return ""
        lines = (f"{self._name(line)}: {line.gold(self._nights[number]):,.0f} gold" for line in _LINES)
        return "\n".join([f"Night {number}, {self._player}", *lines, self._waste]).strip()

    def draw_nights(self, painter: QPainter, area: QRectF) -> None:
        painter.setOpacity(OUTDATED_OPACITY if self._player in self.figures.outdated else 1)
        for line in _LINES:
            painter.setPen(QPen(theme.solid(line.colour), 2 if self.night_width >= 5 else 1, line.style))
            self.draw_line(painter, self.pixels((number, line.gold(night)) for number, night in self._nights.items()))

    def handle_at(self, point: QPointF) -> None:
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.is_over_nights(event.position()):
            self.document.select_night(self.number_at(self.value_at(event.position()).x()) - 1)
