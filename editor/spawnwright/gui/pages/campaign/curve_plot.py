"""Each player's headroom by night, on a log axis, and the targets that are drawn over it."""

import math
from dataclasses import dataclass, field

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QApplication

from spawnwright.analysis.siege.headroom import Headroom, headroom_text
from spawnwright.analysis.siege.measurement import Measurement
from spawnwright.analysis.targets import band_text, shortfall
from spawnwright.edits.nights.curve import draw_targets, erase_targets
from spawnwright.engine.nights.curve import bands_of, line_between, middle_of
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.pages.campaign.figures import Figures
from spawnwright.gui.pages.campaign.night_plot import OUTDATED_OPACITY, NightPlot, player_colour
from spawnwright.gui.pages.campaign.span import Span
from spawnwright.gui.plots.plot import DASHED, DOTTED
from spawnwright.model import limits
from spawnwright.model.targets import HeadroomTarget
from spawnwright.model.text import number_text

_TOP_LEVEL = math.log2(limits.HEADROOM)
_MARGIN = 0.25
_LEAST_TICK_GAP = 18
_ROOM_FOR_HANDLES = 9
_REACH = 9
_NUDGE = 1.05
_LARGE_NUDGE = 1.25
_MARKS = "●▲◆▼"


def _level(headroom: float) -> float:
    return math.log2(max(1 / limits.HEADROOM, min(headroom, limits.HEADROOM)))


def _ticks(pixels_per_doubling: float) -> list[tuple[float, str]]:
    step = 1 if pixels_per_doubling >= _LEAST_TICK_GAP else 2
    values = [2.0**power for power in range(-int(_TOP_LEVEL), int(_TOP_LEVEL) + 1, step)]
    if pixels_per_doubling >= 2.3 * _LEAST_TICK_GAP:
        values += [0.75, 1.5, 3, 6, 12]
    texts = {value: number_text(value) if value >= 0.25 else f"1/{round(1 / value)}" for value in values}
    return [(math.log2(value), f"{text}×") for value, text in texts.items()]


@dataclass
class Stroke:
    """A drag of one night's handle, or else a line drawn freehand over many nights."""

    number: int
    headroom: float
    on_handle: bool
    start: QPointF
    middles: dict[int, float] = field(default_factory=dict)


class CurvePlot(NightPlot[Stroke]):
    def __init__(self, document: Document, figures: Figures, span: Span) -> None:
        super().__init__(document, figures, span, "Headroom by night", "Headroom (× hp)", Qt.CursorShape.SizeVerCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription("Left and Right choose a night; Up and Down move its target; Enter opens it.")
        self.sketch: dict[int, float] = {}
        """The shape that would be set, by night."""
        self.fitted: dict[int, float] = {}
        """The headroom that a proposal would give, by night."""
        self.view.sigResized.connect(self._space_ticks)
        self._player = ""
        self._curve: Measurement | None = None
        self._ticks: list[tuple[float, str]] = []
        self._bands: dict[int, HeadroomTarget] = {}

    def refresh(self) -> None:
        players = players_of(self.document.project)
        self._player = players[self.document.player or 0].id
        self._curve = self.figures.curves.get(self._player)
        self._bands = bands_of(self.document.project, self._player)
        legend = [(_MARKS[at % len(_MARKS)], player_colour(at), player.id) for at, player in enumerate(players)]
        loss = "lose a heart" if self.document.project.siege.hearts_carry else "lose"
        legend.append(("╍", theme.RED, f"1×: half the runs {loss}"))
        if self._bands:
            legend.append(("■", player_colour(self.document.player or 0), "target"))
        if self.sketch:
            legend.append(("•••", "", "shape, not yet set"))
        if self.fitted:
            legend.append(("✕", "", "after the fit"))
        self.show_legend(legend)
        low, high = self.levels if self.held else self._levels_needed()  # the axis holds still under the pointer
        self.right_axis.setTicks([[(high - 0.06 * (high - low), "easier"), (low + 0.06 * (high - low), "harder")]])
        self.show_levels(low, high)
        self._space_ticks()

    def _space_ticks(self) -> None:
        low, high = self.levels
        self._ticks = _ticks(self.view.height() / (high - low))
        self.left_axis.setTicks([self._ticks])

    def _levels_needed(self) -> tuple[float, float]:
        values = [0.7, 3.0]
        for player in self.figures.curves:
            values += [night.value for night in self._in_view(player)]
        for by_night in ({number: middle_of(band) for number, band in self._bands.items()}, self.sketch, self.fitted):
            values += [by_night[number] for number in self.span.numbers if number in by_night]
        return math.floor(4 * _level(min(values))) / 4 - _MARGIN, math.ceil(4 * _level(max(values))) / 4 + _MARGIN

    def _in_view(self, player: str) -> list[Headroom]:
        curve = self.figures.curves.get(player)
        return [curve.headroom[number] for number in self.span.numbers if number in curve.headroom] if curve else []

    def _measured(self, number: int) -> float | None:
        curve = self._curve
        return curve.headroom[number].value if curve and number <= len(curve.headroom) else None

    def handle_value(self, number: int) -> float | None:
        """A night's handle is on its target, or on its headroom while it has none."""
        return middle_of(self._bands[number]) if number in self._bands else self._measured(number)

    def describe(self, number: int) -> str:
        number = self.held.number if self.held else number
        night = self.document.project.night(number)
        lines = [night.title(number)[:60] + (" (locked)" if night.locked else "")]
        for player, curve in self.figures.curves.items():
            if number <= len(curve.headroom):
                headroom = curve.headroom[number]
                wins = f"wins {curve.night(number).text}"
                outdated = " (outdated)" if player in self.figures.outdated else ""
                known = headroom.interval_text if curve.is_final else "provisional"
                lines.append(f"{player}: {headroom.text} ({known}), {wins}{outdated}")
        if number in self._bands:
            lines.append(f"Target of {self._player}: {band_text(self._bands[number])}")
        if number in self.fitted:
            lines.append(f"After the fit: {headroom_text(self.fitted[number], digits=2)}")
        return "\n".join(lines)

    def draw_nights(self, painter: QPainter, area: QRectF) -> None:
        self._draw_ground(painter, area)
        chosen = self.document.player or 0
        self._draw_bands(painter, player_colour(chosen))
        final = {player for player, curve in self.figures.curves.items() if curve.is_final}
        players = list(enumerate(players_of(self.document.project)))
        for index, player in sorted(players, key=lambda each: each[1].id == self._player):
            in_the_background = bool(self._bands or self.sketch) and index != chosen
            opacity = 0.5 if in_the_background else 1
            painter.setOpacity(opacity * (OUTDATED_OPACITY if player.id in self.figures.outdated else 1))
            self._draw_curve(
                painter, index, self._in_view(player.id), bold=index == chosen, is_final=player.id in final
            )
        painter.setOpacity(1)
        painter.setPen(QPen(theme.ink(), 1.8, DOTTED))
        self.draw_line(painter, self._places(self.sketch))
        self._draw_handles(painter, player_colour(chosen))
        painter.setPen(QPen(theme.ink(), 1.6))
        for point in self._places(self.fitted):
            for arm in (QPointF(3.5, 3.5), QPointF(3.5, -3.5)):
                painter.drawLine(point - arm, point + arm)

    def _places(self, by_night: dict[int, float]) -> list[QPointF]:
        return self.pixels((number, _level(by_night[number])) for number in self.span.numbers if number in by_night)

    def _draw_ground(self, painter: QPainter, area: QRectF) -> None:
        even = self.pixel(0, 0).y()
        painter.fillRect(QRectF(0, even, area.width(), area.height() - even), theme.faded(theme.RED, 0.06))
        for level, _ in self._ticks:
            y = self.pixel(0, level).y()
            painter.setPen(
                QPen(theme.faded(theme.rule(), 0.6), 1) if level else QPen(theme.solid(theme.RED), 1, DASHED)
            )
            painter.drawLine(QLineF(0, y, area.width(), y))
        painter.setPen(theme.faint())
        painter.setFont(theme.icon_font(14))
        for number in self.span.numbers:
            if self.document.project.night(number).locked:
                column = self.column(number)
                painter.fillRect(column, theme.faded(theme.GREY, 0.16))
                painter.drawText(QPointF(column.center().x() - 7, 15), theme.icon_letter("lock"))
        painter.setFont(self.font())

    def _draw_bands(self, painter: QPainter, colour: str) -> None:
        half = 0.42 if self.night_width >= _ROOM_FOR_HANDLES else 0.5
        painter.setPen(QPen(theme.faded(colour, 0.6), 1) if half < 0.5 else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(theme.faded(colour, 0.2 if half < 0.5 else 0.4))
        bands = [self._bands[number] for number in self.span.numbers if number in self._bands]
        tops = self.pixels((band.night - half, _level(band.max)) for band in bands)
        bottoms = self.pixels((band.night + half, _level(band.min)) for band in bands)
        painter.drawRects(list(map(QRectF, tops, bottoms)))
        if half < 0.5:
            middles = {number: middle_of(band) for number, band in self._bands.items()}
            painter.setPen(QPen(theme.solid(colour), 1, DASHED))
            self.draw_line(painter, self._places(middles))

    def _draw_curve(self, painter: QPainter, index: int, nights: list[Headroom], *, bold: bool, is_final: bool) -> None:
        colour = player_colour(index)
        lows = self.pixels((night.number, _level(min(night.interval))) for night in nights)
        highs = self.pixels((night.number, _level(max(night.interval))) for night in nights)
        points = self.pixels((night.number, _level(night.value)) for night in nights)
        roomy = self.night_width >= _ROOM_FOR_HANDLES
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.faded(colour, 0.2))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, roomy)
        if is_final:
            painter.drawPolygon(QPolygonF(lows + highs[::-1]))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(
            QPen(theme.solid(colour), 2.2 if bold and roomy else 1, Qt.PenStyle.SolidLine if is_final else DASHED)
        )
        self.draw_line(painter, points)
        for point in points if roomy else ():
            box = QRectF(point - QPointF(10, 10.5), point + QPointF(10, 9.5))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, _MARKS[index % len(_MARKS)])

    def _draw_handles(self, painter: QPainter, colour: str) -> None:
        chosen = (self.document.night or 0) + 1
        is_outdated = bool(self.figures.outdated)
        for number in self.span.numbers if self.night_width >= _ROOM_FOR_HANDLES else (chosen,):
            if (value := self.handle_value(number)) is None:
                continue
            point = self.pixel(number, _level(value))
            painter.setBrush(theme.paper())
            painter.setPen(QPen(theme.solid(colour), 1.6))
            if number in self._bands:
                measured = self._measured(number)
                if measured and not shortfall(self._bands[number], measured) and not is_outdated:
                    painter.setBrush(theme.solid(colour))
                painter.drawRect(QRectF(point - QPointF(4, 4), point + QPointF(4, 4)))
            else:
                painter.drawEllipse(point, 4, 4)
            if number == chosen and self.hasFocus():
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QPen(theme.ink(), 1.2))
                painter.drawEllipse(point, 8.5, 8.5)

    def handle_at(self, point: QPointF) -> Stroke | None:
        if not self.is_over_nights(point):
            return None
        number = self.number_at(self.value_at(point).x())
        value = self.handle_value(number)
        shown = self.night_width >= _ROOM_FOR_HANDLES or number - 1 == self.document.night
        if value is None or not shown:
            return None
        away = QPointF(self.point_of(number, _level(value))) - point
        return Stroke(number, value, True, point) if max(abs(away.x()), abs(away.y())) <= _REACH else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if event.button() == Qt.MouseButton.MiddleButton or not self.is_over_nights(point):
            return
        value = self.value_at(point)
        stroke = self.handle_at(point) or Stroke(self.number_at(value.x()), 2 ** value.y(), False, point)
        self.document.select_night(stroke.number - 1)
        self.held = stroke if event.button() == Qt.MouseButton.LeftButton else None

    def drag_to(self, handle: Stroke, value: QPointF) -> None:
        travelled = QPointF(self.point_of(value.x(), value.y())) - handle.start
        if not handle.middles and travelled.manhattanLength() < QApplication.startDragDistance() / 2:
            return
        low, high = self.levels
        headroom = 2 ** max(low - 1, min(value.y(), high + 1))
        number = handle.number if handle.on_handle else self.number_at(value.x())
        handle.middles |= line_between(handle.number, handle.headroom, number, headroom)
        handle.number = number
        handle.headroom = headroom
        label = f"Move the target of night {number}" if handle.on_handle else f"Draw targets for {self._player}"
        self.document.preview(self, label, lambda project: draw_targets(project, self._player, handle.middles))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        night = self.document.night
        if night is None or self.held:
            super().keyPressEvent(event)
            return
        nudge = _LARGE_NUDGE if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else _NUDGE
        match event.key():
            case Qt.Key.Key_Left:
                self.document.select_night(night - 1)
            case Qt.Key.Key_Right:
                self.document.select_night(min(night + 1, self.span.count - 1))
            case Qt.Key.Key_Home:
                self.document.select_night(0)
            case Qt.Key.Key_End:
                self.document.select_night(self.span.count - 1)
            case Qt.Key.Key_Up:
                self._nudge(night + 1, nudge)
            case Qt.Key.Key_Down:
                self._nudge(night + 1, 1 / nudge)
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.open_night(night + 1)

    def _nudge(self, number: int, factor: float) -> None:
        middles = {number: (self.handle_value(number) or 1) * factor}
        label = f"Move the target of night {number}"
        self.document.edit(label, lambda project: draw_targets(project, self._player, middles))

    def delete(self) -> None:
        number = (self.document.night or 0) + 1
        label = f"Delete the target of night {number}"
        self.document.edit(label, lambda project: erase_targets(project, self._player, [number]))
