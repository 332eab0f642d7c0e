"""Targets on a plot: a bracket over the band, or a flag where the axis does not measure what the target does."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPen, QPolygonF

from spawnwright.analysis.targets import band_text, subject_text
from spawnwright.gui import theme
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.targets import Target

Kind = TypeVar("Kind")
REACH = 7
"""Half a mark's width, in pixels."""


class TargetMark(NamedTuple):
    place: Place
    text: str
    x: float
    band: tuple[float, float] | None
    colour: str = theme.ORANGE


def targets_of(project: Project, kind: type[Kind]) -> Iterator[tuple[Place, Kind]]:
    return ((("targets", index), each) for index, each in enumerate(project.targets) if isinstance(each, kind))


def mark_of(place: Place, target: Target, x: float, scale: float | None) -> TargetMark:
    """`scale` takes the target's values to those of the axis. Without one, the mark is a flag."""
    band = None if scale is None else (scale * target.min, scale * target.max)
    return TargetMark(place, f"Target: {band_text(target)} ({subject_text(target)})", x, band)


def outline_of(mark: TargetMark, area: QRectF, pixel: Callable[[float, float], QPointF]) -> QRectF:
    """In pixels, and cut off at the top and bottom of the data area."""
    left = pixel(mark.x, 0).x() - REACH
    if mark.band is None:
        return QRectF(left, area.top(), 2 * REACH, REACH + 2)
    bottom, top = (max(area.top(), min(pixel(mark.x, end).y(), area.bottom())) for end in mark.band)
    return QRectF(left, top, 2 * REACH, bottom - top)


def draw_mark(painter: QPainter, mark: TargetMark, outline: QRectF) -> None:
    painter.save()
    if mark.band is None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.paper())
        painter.setBrush(theme.ink())
        tip = QPointF(outline.center().x(), outline.bottom())
        painter.drawPolygon(QPolygonF([outline.topLeft(), outline.topRight(), tip]))
    else:
        painter.fillRect(outline, theme.faded(mark.colour, 0.25))
        painter.setPen(QPen(theme.solid(mark.colour), 2))
        painter.drawLine(QLineF(outline.topLeft(), outline.topRight()))
        painter.drawLine(QLineF(outline.bottomLeft(), outline.bottomRight()))
    painter.restore()


def legend_entry(marks: list[TargetMark]) -> tuple[str, str, str]:
    """A mark as they are drawn, its colour and its meaning. Grey stands for the colours of several players."""
    if marks[0].band is None:
        return "▼", theme.ink().name(), "target"
    colour, *others = {mark.colour for mark in marks}
    return "▮", theme.GREY if others else colour, "target"
