"""A picture of a project, drawn from what it holds: its floors' weights, its map, and some of its roster."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from spawnwright.engine.parts_used import uses_floors
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui import theme
from spawnwright.gui.board_art.thumbnail import paint_map
from spawnwright.gui.pictures import has_emblem, picture
from spawnwright.model.project import Project

_BADGE = 24
_BADGE_GAP = 4


def paint_project(painter: QPainter, project: Project, box: QRectF) -> None:
    scene = box.adjusted(0, 0, 0, -_BADGE - 2 * _BADGE_GAP)
    if project.night_count and uses_floors(project):
        third = scene.width() / 3
        _paint_floors(painter, project, scene.adjusted(0, 0, -2 * third, 0))
        paint_map(painter, project.map, scene.adjusted(third + 2, 0, 0, 0))
    elif project.night_count:
        paint_map(painter, project.map, scene)
    else:
        _paint_floors(painter, project, scene)
    _paint_roster(painter, project, QRectF(box.left(), scene.bottom(), box.width(), box.bottom() - scene.bottom()))


def _paint_floors(painter: QPainter, project: Project, box: QRectF) -> None:
    """A stacked bar for each floor."""
    width = box.width() / project.floors
    for index, weights in enumerate(roster_of(project).weights(1, project.floors)):
        top = box.top()
        for at in weights.nonzero()[0]:
            height = box.height() * weights[at] / weights.sum()
            bar = QRectF(box.left() + index * width, top, width - 1, height)
            painter.fillRect(bar, theme.solid(project.archetypes[at].shown_colour))
            top += height


def _paint_roster(painter: QPainter, project: Project, box: QRectF) -> None:
    room = int((box.width() - _BADGE_GAP) // (_BADGE + _BADGE_GAP))
    pictured = [each for each in project.archetypes if has_emblem(each)]
    for index, archetype in enumerate(pictured[:room]):
        left = box.left() + index * (_BADGE + _BADGE_GAP)
        picture(archetype).paint(painter, QRectF(left, box.top() + 2 * _BADGE_GAP, _BADGE, _BADGE).toRect())
