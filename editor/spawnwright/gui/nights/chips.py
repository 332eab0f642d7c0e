"""Steps as chips that flow like words. A repeat is an opening chip, its steps, and a closing one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen

from spawnwright.engine.roster import roster_of
from spawnwright.gui import theme
from spawnwright.model.nights import Draw, Pause, Repeat, Spawn, Step
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.text import number_text

GAP, MARGIN = 6, 6
_WIDEST_TEXT = 200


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
        return (*self.place, "steps", 0) if self.part == "open" else (*self.place[:-1], int(self.place[-1]) + 1)


def step_label(project: Project, step: Step) -> str:
    if isinstance(step, Spawn):
        archetype = roster_of(project).get(step.spawn)
        return f"{step.count} {archetype.label}" if archetype else f"{step.count} {step.spawn} (missing)"
    if isinstance(step, Pause):
        return f"pause {number_text(step.pause)} s"
    if isinstance(step, Draw):
        filters = [f"+{tag}" for tag in step.required_tags] + [f"−{tag}" for tag in step.excluded_tags]
        return " ".join([f"{step.draw} from floor {step.floor}", *filters])
    return f"{step.repeat} × ("


def _unplaced(project: Project, steps: tuple[Step, ...], owner: Place, depth: int) -> Iterator[Chip]:
    for index, step in enumerate(steps):
        place, text = (*owner, "steps", index), step_label(project, step)
        yield Chip(place, step, "open" if isinstance(step, Repeat) else "whole", text, depth, QRect())
        if isinstance(step, Repeat):
            yield from _unplaced(project, step.steps, place, depth + 1)
            yield Chip(place, step, "close", ")", depth, QRect())


def chip_height(metrics: QFontMetrics) -> int:
    return metrics.height() + 7


def lay_out(project: Project, group: Place, metrics: QFontMetrics, width: int) -> list[Chip]:
    chips, x, y = list(_unplaced(project, project.at(group).steps, group, 0)), MARGIN, MARGIN
    for chip in chips:
        wide = min(metrics.horizontalAdvance(chip.text[:100]), _WIDEST_TEXT) + 14
        if x > MARGIN and x + wide > width - MARGIN:
            x, y = MARGIN, y + chip_height(metrics) + GAP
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
    rect, step = QRectF(chip.rect).adjusted(0.5, 0.5, -0.5, -0.5), chip.step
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
    painter.drawRoundedRect(rect, 6, 6)
    painter.setPen(theme.ink_on(fill))
    text = painter.fontMetrics().elidedText(chip.text, Qt.TextElideMode.ElideRight, _WIDEST_TEXT + 2)
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, text)
    if selected or current:
        painter.setPen(
            QPen(theme.ink(), 2 if selected else 1, Qt.PenStyle.SolidLine if selected else Qt.PenStyle.DotLine)
        )
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect.adjusted(-1.5, -1.5, 1.5, 1.5), 7, 7)
