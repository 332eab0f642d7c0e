"""Who spawns when, in a lane for each group. Dragging a lane sets when its group starts."""

from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QPainter, QPen

from spawnwright.edits.records import put
from spawnwright.engine.nights.schedule import Schedule, count_on, count_scale
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui import look, theme
from spawnwright.gui.document import Document
from spawnwright.gui.pages.nights import dragging
from spawnwright.gui.panels.palette import dragged_archetype
from spawnwright.gui.plots.handles import HandlePlot
from spawnwright.gui.plots.plot import Canvas
from spawnwright.model.nights import Group, Rule, spawn_count
from spawnwright.model.places import position_of
from spawnwright.model.record import Place
from spawnwright.model.text import counted, number_text

NO_SCHEDULE = Schedule([], [])
RIGHT_AXIS_WIDTH = 46
_LEGEND_OVERHANG = 30
_LOWEST_ROW = 13
_TALLEST_ROW = 26


class TimeDrop(NamedTuple):
    time: float
    lane: int | None = None
    """The group that it joins; None for a group of its own."""
    step: int = 0
    """The index that it has in that group."""


def between_steps(schedule: Schedule, lane: int, group: Group, number: int, time: float, scale: float = 1) -> TimeDrop:
    """The gap between the group's outermost steps that is nearest in time."""
    times = [spawn.time for spawn in schedule.spawns if spawn.group == lane]
    counts = [spawn_count((step,), lambda count: count_on(count, number), scale) for step in group.steps]
    portals = len(times) // max(1, sum(counts))
    _, end = schedule.lanes[lane]
    gaps = [TimeDrop(end, lane, len(counts))]
    before = 0
    for index, count in enumerate(counts):
        if count and times:
            gaps.append(TimeDrop(times[before * portals], lane, index))
        before += count
    return min(gaps, key=lambda gap: abs(gap.time - time))


class Bar(NamedTuple):
    """Spawns of one archetype that follow one another without a pause."""

    archetype: str
    start: float
    end: float
    spawns: int


def bars_of(schedule: Schedule) -> list[list[Bar]]:
    """By lane."""
    lanes: list[list[tuple[float, str]]] = [[] for _ in schedule.lanes]
    for spawn in schedule.spawns:
        lanes[spawn.group].append((spawn.time, spawn.archetype))
    return [_bars(spawns, end) for spawns, (_, end) in zip(lanes, schedule.lanes, strict=True)]


def _bars(spawns: list[tuple[float, str]], end: float) -> list[Bar]:
    times = sorted({*(time for time, _ in spawns), end})
    delay = min((later - earlier for earlier, later in pairwise(times)), default=0)
    bars: list[Bar] = []
    for time, archetype in spawns:
        if bars and bars[-1].archetype == archetype and time <= bars[-1].end + delay / 2:
            bars[-1] = Bar(archetype, bars[-1].start, time + delay, bars[-1].spawns + 1)
        else:
            bars.append(Bar(archetype, time, time + delay, 1))
    return bars


class Grab(NamedTuple):
    lane: int
    start: float
    time: float
    """Under the pointer when the lane was taken."""


class Timeline(HandlePlot[Grab]):
    dropped = Signal(str, object)
    """An archetype's id, and its TimeDrop."""

    def __init__(self, document: Document) -> None:
        super().__init__(document, "Timeline", "", "Group", Qt.CursorShape.SizeHorCursor)
        self._project = document.project
        self.schedule = NO_SCHEDULE
        self.bars: list[list[Bar]] = []
        self._night = 0
        self._groups: list[tuple[Place, Group]] = []
        self._canvas = Canvas(self, self._draw)
        self.read_out = self._describe
        self.place_at = self._group_at
        self.landing: TimeDrop | None = None
        self.setAcceptDrops(True)
        self.view.sigResized.connect(lambda _: self._name_types())
        self.view.invertY(True)
        self.right_axis.show()  # an empty one, to line up with the plot below
        self.right_axis.setWidth(RIGHT_AXIS_WIDTH)
        self.right_axis.setTicks([[]])

    @property
    def dragging(self) -> bool:
        return self.held is not None

    def show_night(self, night: int, schedule: Schedule, end: float) -> None:
        self._project = self.document.project
        self._night = night
        self.schedule = schedule
        self.bars = bars_of(schedule)
        self._groups = self._project.night_groups(night + 1)
        lanes = len(schedule.lanes)
        self.show_until(end)
        every = 1 + lanes // 6
        self.left_axis.setTicks([[(lane + 0.5, self._tick(lane)) for lane in range(0, lanes, every)]])
        self._name_types()
        self.redrawn()

    def _name_types(self) -> None:
        """The commonest archetypes, as many as the legend has room for."""
        totals = self.schedule.totals
        named = [("■", self._colour(name), f"{count} {self._name(name)}") for name, count in totals.most_common(7)]
        while True:
            more = f", {counted(len(totals) - len(named), 'more type')}" if len(totals) > len(named) else ""
            entries = [("", theme.GREY, counted(totals.total(), "spawn") + more), *named]
            width = sum(self.fontMetrics().horizontalAdvance(f"{mark} {text}    ") for mark, _, text in entries)
            if not named or width <= self.view.width() + RIGHT_AXIS_WIDTH + _LEGEND_OVERHANG:
                break
            named.pop()
        self.show_legend([] if self.notice else entries)

    def show_until(self, end: float) -> None:
        self.show_range((0, end), (0, max(1, len(self.schedule.lanes))))

    def _tick(self, lane: int) -> str:
        place, group = self._groups[lane]
        return f"R{position_of(place) + 1}" if isinstance(group, Rule) else str(lane + 1)

    def _colour(self, archetype_id: str) -> str:
        archetype = roster_of(self._project).get(archetype_id)
        return archetype.shown_colour if archetype else theme.RED

    def _name(self, archetype_id: str) -> str:
        archetype = roster_of(self._project).get(archetype_id)
        return archetype.label if archetype else archetype_id

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        painter.save()
        self._draw_lanes(painter, area)
        painter.restore()
        if self.landing:
            self._draw_landing(painter, area, self.landing)

    def _draw_landing(self, painter: QPainter, area: QRectF, landing: TimeDrop) -> None:
        x = landing.time * area.width() / self._seconds_in_view()
        height = area.height() if landing.lane is None else area.height() / len(self._groups)
        top = (landing.lane or 0) * height
        painter.setPen(QPen(theme.accent(), 3))
        painter.drawLine(QPointF(x, top), QPointF(x, top + height))
        where = "A group of its own" if landing.lane is None else f"Into group {landing.lane + 1}"
        text = f" {where}, at {number_text(landing.time)} s "
        box = QRectF(x + 4, 0, self.fontMetrics().horizontalAdvance(text), self.fontMetrics().height())
        if box.right() > area.width():
            box.moveRight(x - 4)
        painter.fillRect(box, theme.paper())
        painter.setPen(theme.ink())
        painter.drawText(box, text)

    def _draw_lanes(self, painter: QPainter, area: QRectF) -> None:
        if not self.schedule.lanes:
            return
        groups = [group for _, group in self._groups]
        scale = area.width() / self._seconds_in_view()
        height = area.height() / len(groups)
        pad = min(3.0, height / 6)
        for lane, (start, end) in enumerate(self.schedule.lanes):
            rows = max(1, len({bar.archetype for bar in self.bars[lane]}))
            tall = min(height - pad / 1.5, rows * _TALLEST_ROW + 2 * pad)
            rect = QRectF(start * scale, (lane + 0.5) * height - tall / 2, max(6.0, (end - start) * scale), tall)
            painter.fillRect(rect, theme.faded(theme.GREY, 0.25))
        font = painter.font()
        font.setPointSizeF(font.pointSizeF() * look.SMALL)
        painter.setFont(font)
        for lane, bars in enumerate(self.bars):
            self._draw_bars(painter, bars, QRectF(0, lane * height + pad, area.width(), height - 2 * pad), scale)

    def _draw_bars(self, painter: QPainter, bars: list[Bar], lane: QRectF, scale: float) -> None:
        """Each archetype has a row of its own, if the lane is tall enough."""
        rows = {name: row for row, name in enumerate(dict.fromkeys(bar.archetype for bar in bars))}
        if lane.height() < _LOWEST_ROW * len(rows):
            rows = dict.fromkeys(rows, 0)
        count = 1 + max(rows.values(), default=0)
        height = min(_TALLEST_ROW, lane.height() / count)
        top = lane.center().y() - height * count / 2
        drawn = [-1.0] * count
        for bar in bars:
            row = rows[bar.archetype]
            if bar.end * scale < drawn[row] + 1:
                continue  # the same pixel
            drawn[row] = bar.end * scale
            width = max(2.0, (bar.end - bar.start) * scale - 1)
            rect = QRectF(bar.start * scale, top + row * height, width, height - (count > 1))
            colour = theme.solid(self._colour(bar.archetype))
            painter.fillRect(rect, colour)
            name = self._name(bar.archetype)
            texts = (f"{bar.spawns} {name}", f"{bar.spawns} {name[0]}", name[0]) if rect.height() >= 9 else ()
            if text := next((each for each in texts if painter.fontMetrics().horizontalAdvance(each) < width), ""):
                painter.setPen(theme.ink_on(colour))
                painter.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)

    def _seconds_in_view(self) -> float:
        (_, right), _ = self.view.viewRange()
        return float(right)

    def _seconds_a_pixel(self) -> float:
        width, _ = self.view.viewPixelSize()
        return float(width)

    def _lane_at(self, value: QPointF) -> int | None:
        lane = int(value.y() // 1)
        slack = 6 * self._seconds_a_pixel()
        if 0 <= lane < len(self.schedule.lanes):
            start, end = self.schedule.lanes[lane]
            return lane if start - slack <= value.x() <= end + slack else None
        return None

    def _group_at(self, x: float, y: float) -> Place | None:
        lane = int(y // 1)
        if not 0 <= lane < len(self._groups):
            return None
        place, _ = self._groups[lane]
        return place

    def _describe(self, x: float, y: float) -> str:
        lane = self.held.lane if self.held else self._lane_at(QPointF(x, y))
        if lane is None:
            return ""
        start, end = map(number_text, self.schedule.lanes[lane])
        place, group = self._groups[lane]
        if isinstance(group, Rule):
            lines = [f"{group.title(position_of(place) + 1)}: {start} to {end} s; its rule sets the time"]
        else:
            lines = [f"Group {lane + 1}: {start} to {end} s; drag to move it"]
        spawns = [spawn for spawn in self.schedule.spawns if spawn.group == lane]
        if spawns and not self.held:
            spawn = spawns[max(0, bisect_left(spawns, x, key=lambda each: each.time) - 1)]
            lines.insert(0, f"{self._name(spawn.archetype)} at {number_text(spawn.time)} s")
        return "\n".join(lines)

    def handle_at(self, point: QPointF) -> Grab | None:
        value = self.value_at(point)
        lane = self._lane_at(value)
        if lane is None or lane >= len(self._project.night(self._night + 1).groups):
            return None  # moving a rule would change other nights too
        start, _ = self.schedule.lanes[lane]
        return Grab(lane, start, value.x())

    def drag_to(self, handle: Grab, value: QPointF) -> None:
        moved = abs(value.x() - handle.time) >= 2 * self._seconds_a_pixel()
        start = max(0.0, round(handle.start + value.x() - handle.time, 1))
        place = ("nights", self._night, "groups", handle.lane, "start")
        label = f"Move group {handle.lane + 1}"
        self.document.preview(self, label, lambda project: put(project, place, start) if moved else project)

    def _landing_of(self, event: QDropEvent) -> TimeDrop | None:
        """On a lane of the night's own it joins that group. A rule is left alone, since other nights share it."""
        if dragged_archetype(event.mimeData()) not in roster_of(self._project).index:
            return None
        value = self.value_at(event.position())
        lane = self._lane_at(value)
        groups = self._project.night(self._night + 1).groups
        if lane is None or lane >= len(groups):
            return TimeDrop(max(0.0, round(value.x() * 2) / 2))
        number = self._night + 1
        return between_steps(self.schedule, lane, groups[lane], number, value.x(), count_scale(self._project, number))

    def _mark(self, landing: TimeDrop | None) -> None:
        self.landing = landing
        self.viewport().update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self._landing_of(event) is not None)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._mark(self._landing_of(event))
        dragging.answer(event, lands=self.landing is not None, copy=True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._mark(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._mark(None)
        if landing := self._landing_of(event):
            dragging.answer(event, lands=True, copy=True)
            self.dropped.emit(dragged_archetype(event.mimeData()), landing)
