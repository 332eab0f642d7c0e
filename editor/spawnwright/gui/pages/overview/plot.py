"""One player's headroom on every night of the game, level after level, with a line for each mode."""

import math
from bisect import bisect_right
from itertools import accumulate, pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPen

from spawnwright.analysis.siege.outcomes import Attempt, Outcome
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui import theme
from spawnwright.gui.plots.plot import DASHED, DOTTED, Canvas, Plot
from spawnwright.gui.workbench import Workbench
from spawnwright.model.game import Level, Mode
from spawnwright.model.text import number_text

_STYLES = ((Qt.PenStyle.SolidLine, "━"), (DASHED, "╍"), (DOTTED, "•••"))
_MARGIN = 0.25
_OUTDATED_OPACITY = 0.3
_LEAST_LABEL_GAP = 22


def _colour(index: int) -> str:
    return theme.SERIES[index % len(theme.SERIES)]


def _tick(power: int) -> tuple[int, str]:
    return power, f"{number_text(2**power)}×" if power > -3 else f"1/{2**-power}×"


class GamePlot(Plot):
    def __init__(self, bench: Workbench) -> None:
        super().__init__("Headroom through the game", "Nights, level after level", "Headroom (× hp)")
        self.left_axis.setWidth(66)
        self._bench = bench
        self._levels: list[Level] = []
        self._modes: tuple[Mode, ...] = ()
        self._starts = [0]
        """How many nights come before each level, and then how many there are in all."""
        self._player = ""
        self._heights = (0.0, 1.0)
        self._canvas = Canvas(self, self._paint)
        self.read_out = lambda x, _: self._describe(x)
        self.view.sigResized.connect(self._name_levels)

    def _outcome(self, level: Level, mode: Mode) -> Outcome | None:
        result = self._bench.game_figures.result(Attempt(level.id, mode.id, self._player))
        return result if isinstance(result, Outcome) else None

    def refresh(self) -> None:
        document = self._bench.document
        project = document.committed
        self._levels = [level for level in project.game.all_levels if level.night_count]
        self._modes = project.game.all_modes
        self._starts = list(accumulate((level.night_count for level in self._levels), initial=0))
        self._player = players_of(project)[document.player or 0].id
        outcomes = filter(None, (self._outcome(level, mode) for level in self._levels for mode in self._modes))
        values = [0.7, 2.0, *(night.value for outcome in outcomes for night in outcome.headroom)]
        self._heights = low, high = math.log2(min(values)) - _MARGIN, math.log2(max(values)) + _MARGIN
        self.left_axis.setTicks([list(map(_tick, range(math.ceil(low), math.floor(high) + 1)))])
        modes = [(_STYLES[at % len(_STYLES)][1], _colour(at), mode.label) for at, mode in enumerate(self._modes)]
        loss = "lose a heart" if project.siege.hearts_carry else "lose"
        self.show_legend([*modes, ("▬", theme.RED, f"under 1×: half the runs {loss}")])
        self.notice = "" if self._levels else "Add nights to see how hard they are."
        self.show_range((0, max(1, self._starts[-1])), self._heights)
        self._name_levels()
        self.redrawn()

    def _name_levels(self) -> None:
        """By name where there is room, and else by number."""
        numbers = {level.id: at for at, level in enumerate(self._bench.document.committed.game.all_levels, 1)}
        across = self.view.width() / max(1, self._starts[-1])
        ticks = []
        last = -math.inf
        for level, (start, end) in zip(self._levels, pairwise(self._starts), strict=True):
            middle = (start + end) / 2
            fits = self.fontMetrics().horizontalAdvance(level.label) + 6 < (end - start) * across
            if (middle - last) * across >= _LEAST_LABEL_GAP:
                ticks.append((middle, level.label if fits else str(numbers.get(level.id, ""))))
                last = middle
        self.bottom_axis.setTicks([ticks])

    def _night_at(self, x: float) -> tuple[Level, int]:
        night = max(0, min(math.floor(x), self._starts[-1] - 1))
        index = bisect_right(self._starts, night) - 1
        return self._levels[index], night - self._starts[index] + 1

    def _describe(self, x: float) -> str:
        if not self._levels:
            return ""
        level, number = self._night_at(x)
        lines = [f"{level.label[:60]}, night {number}"]
        for mode in self._modes:
            if (outcome := self._outcome(level, mode)) and number <= len(outcome.headroom):
                night = outcome.headroom[number - 1]
                lines.append(f"{mode.label[:60]}: {night.text} ({night.interval_text})")
        return "\n".join(lines)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        value = self.value_at(event.position())
        if self._levels and event.button() == Qt.MouseButton.LeftButton and self.view.viewRect().contains(value):
            level, number = self._night_at(value.x())
            self.bubble.hide()
            self._bench.go_to(("nights", number - 1), level.id)

    def _paint(self, painter: QPainter, area: QRectF) -> None:
        low, high = self._heights
        across = area.width() / max(1, self._starts[-1])
        up = area.height() / (high - low)
        painter.fillRect(QRectF(0, high * up, area.width(), -low * up), theme.faded(theme.RED, 0.08))
        painter.setPen(theme.faded(theme.rule(), 0.6))
        for power in range(math.ceil(low), math.floor(high) + 1):
            painter.drawLine(QLineF(0, (high - power) * up, area.width(), (high - power) * up))
        shown = self._bench.document.committed
        for level, start in zip(self._levels, self._starts, strict=False):
            left = start * across
            painter.setOpacity(1)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            if level.id == shown.level.id and len(self._levels) > 1:
                band = QRectF(left, 0, level.night_count * across, area.height())
                painter.fillRect(band, theme.faded(theme.accent(), 0.08))
            painter.setPen(theme.rule())
            painter.drawLine(QLineF(left, 0, left, area.height()))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, mode in enumerate(self._modes):
                if outcome := self._outcome(level, mode):
                    points = [
                        QPointF(left + (night.number - 0.5) * across, (high - math.log2(night.value)) * up)
                        for night in outcome.headroom
                    ]
                    is_outdated = self._bench.game_figures.is_outdated(Attempt(level.id, mode.id, self._player))
                    painter.setOpacity(_OUTDATED_OPACITY if is_outdated else 1)
                    _draw_curve(painter, points, index, is_roomy=across >= 4)


def _draw_curve(painter: QPainter, points: list[QPointF], index: int, *, is_roomy: bool) -> None:
    """A long jagged line is slow with a wide pen, and too dense for dashes."""
    style = _STYLES[index % len(_STYLES)][0] if is_roomy else Qt.PenStyle.SolidLine
    painter.setPen(QPen(theme.solid(_colour(index)), 1.8 if is_roomy else 1, style))
    if len(points) == 1:
        painter.drawEllipse(points[0], 2, 2)
    else:
        painter.drawPolyline(points)
