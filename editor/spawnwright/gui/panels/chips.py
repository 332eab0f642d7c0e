"""Steps as chips that flow like words, and the band that selects them. A repeat opens and closes with a chip."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QRubberBand, QWidget

from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui import look, theme
from spawnwright.gui.panels.step_labels import step_label
from spawnwright.gui.pictures import has_emblem, paint_emblem
from spawnwright.model.nights import Pause, Repeat, Spawn, Step
from spawnwright.model.places import place_after
from spawnwright.model.project import Project
from spawnwright.model.record import Place

GAP = 6
MARGIN = 6
_WIDEST_TEXT = 320


@dataclass(frozen=True)
class Chip:
    place: Place
    step: Step
    part: Literal["whole", "open", "close"]
    text: str
    depth: int
    rect: QRect

    @property
    def gap_before(self) -> Place:
        inner = len(self.step.steps) if isinstance(self.step, Repeat) else 0
        return (*self.place, "steps", inner) if self.part == "close" else self.place

    @property
    def gap_after(self) -> Place:
        return (*self.place, "steps", 0) if self.part == "open" else place_after(self.place)


def _unplaced(project: Project, steps: tuple[Step, ...], owner: Place, number: int, depth: int) -> Iterator[Chip]:
    for index, step in enumerate(steps):
        place = (*owner, "steps", index)
        text = step_label(project, step, number)
        yield Chip(place, step, "open" if isinstance(step, Repeat) else "whole", text, depth, QRect())
        if isinstance(step, Repeat):
            yield from _unplaced(project, step.steps, place, number, depth + 1)
            yield Chip(place, step, "close", ")", depth, QRect())


def chip_height(metrics: QFontMetrics) -> int:
    return metrics.height() + 7


def _picture_width(project: Project, step: Step, metrics: QFontMetrics) -> int:
    archetype = roster_of(project).get(step.spawn) if isinstance(step, Spawn) else None
    return metrics.height() if archetype and has_emblem(archetype) else 0


def chip_width(project: Project, step: Step, text: str, metrics: QFontMetrics) -> int:
    return min(metrics.horizontalAdvance(text[:100]), _WIDEST_TEXT) + 14 + _picture_width(project, step, metrics)


def lay_out(project: Project, group: Place, number: int, metrics: QFontMetrics, width: int) -> list[Chip]:
    """Formulas show their values on night `number`."""
    chips = list(_unplaced(project, project.at(group).steps, group, number, 0))
    x = MARGIN
    y = MARGIN
    for chip in chips:
        wide = chip_width(project, chip.step, chip.text, metrics)
        if x > MARGIN and x + wide > width - MARGIN:
            x = MARGIN
            y = y + chip_height(metrics) + GAP
        chip.rect.setRect(x, y, wide, chip_height(metrics))
        x += wide + GAP
    return chips


def nearest(chips: list[Chip], point: QPoint) -> Chip:
    """The closest chip on the closest line."""
    return min(
        chips,
        key=lambda chip: (
            abs(chip.rect.center().y() - point.y()),
            max(chip.rect.left() - point.x(), point.x() - chip.rect.right()),
        ),
    )


def paint_chip(painter: QPainter, project: Project, chip: Chip, *, selected: bool, current: bool) -> None:
    rect = QRectF(chip.rect).adjusted(0.5, 0.5, -0.5, -0.5)
    step = chip.step
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.faded(theme.GREY, 0.25))
    for _ in range(chip.depth + (chip.part != "whole")):
        painter.drawRect(QRectF(chip.rect).adjusted(-GAP / 2, -2, GAP / 2, 2))
    archetype = roster_of(project).get(step.spawn) if isinstance(step, Spawn) else None
    fill = theme.solid(archetype.shown_colour) if archetype else theme.paper()
    if archetype:
        painter.setPen(fill.darker(140))
    elif isinstance(step, Spawn):
        painter.setPen(QPen(theme.solid(theme.RED), 2, Qt.PenStyle.DashLine))
    else:
        painter.setPen(
            QPen(theme.faint(), 1, Qt.PenStyle.DashLine if isinstance(step, Pause) else Qt.PenStyle.SolidLine)
        )
    painter.setBrush(fill)
    painter.drawRoundedRect(rect, look.CORNER, look.CORNER)
    painter.setPen(theme.ink_on(fill))
    text = painter.fontMetrics().elidedText(chip.text, Qt.TextElideMode.ElideRight, _WIDEST_TEXT + 2)
    side = _picture_width(project, step, painter.fontMetrics())
    if archetype:
        box = QRectF(rect.left() + 4, rect.center().y() - side / 2, side, side)
        paint_emblem(painter, archetype, box, theme.ink_on(fill))
    painter.drawText(rect.adjusted(side, 0, 0, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, text)
    if selected or current:
        painter.setPen(
            QPen(theme.accent(), 2 if selected else 1, Qt.PenStyle.SolidLine if selected else Qt.PenStyle.DotLine)
        )
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect.adjusted(-1.5, -1.5, 1.5, 1.5), 7, 7)


class SelectionBand(QRubberBand):
    """Its points are on the screen, since it starts in one strip and is drawn over all of them."""

    def __init__(self, over: QWidget, start: QPoint, kept: Sequence[Place]) -> None:
        super().__init__(QRubberBand.Shape.Rectangle, over)
        self._over = over
        self._start = over.mapFromGlobal(start)
        self.kept = list(kept)
        """What stays selected whatever the band touches."""

    def stretch(self, end: QPoint, chips: Mapping[QWidget, list[Chip]]) -> list[Place]:
        """The steps now selected. A repeat needs both its ends in the band, since it brings all its steps."""
        area = QRect.span(self._start, self._over.mapFromGlobal(end))
        self.setGeometry(area)
        self.show()
        touched: dict[Place, list[bool]] = defaultdict(list)
        for strip, its_chips in chips.items():
            corner = strip.mapTo(self._over, QPoint())
            for chip in its_chips:
                touched[chip.place].append(area.intersects(chip.rect.translated(corner)))
        return sorted({*self.kept, *(place for place, ends in touched.items() if all(ends))})
