"""Where in a strip of chips something dropped would land."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect

from spawnwright.gui.pages.nights.chips import GAP, MARGIN, Chip, nearest
from spawnwright.model.nights import Spawn
from spawnwright.model.places import place_after
from spawnwright.model.record import Place

_LEAST_EDGE = 12


class Landing(NamedTuple):
    place: Place
    mark: QRect
    swaps: bool = False
    """The place is a step to swap, not a gap."""


def gap_at(chips: list[Chip], point: QPoint) -> Landing:
    chip = nearest(chips, point)
    before = point.x() < chip.rect.center().x()
    if point.y() > chips[-1].rect.bottom() + 2 * MARGIN:
        chip = chips[-1]
        before = False
    rect = chip.rect
    x = rect.left() - GAP // 2 if before else rect.right() + 1 + GAP // 2
    return Landing(chip.gap_before if before else chip.gap_after, QRect(x - 2, rect.top() - 4, 4, rect.height() + 8))


def swap_at(chips: list[Chip], point: QPoint) -> Landing | None:
    """The middle of a spawn's chip. Its ends belong to the gaps beside it."""
    for chip in chips:
        edge = max(_LEAST_EDGE, chip.rect.width() // 4)
        if isinstance(chip.step, Spawn) and chip.rect.adjusted(edge, 0, -edge, 0).contains(point):
            return Landing(chip.place, chip.rect.adjusted(-2, -2, 2, 2), swaps=True)
    return None


def group_edge_at(group: Place, area: QRect, point: QPoint) -> Landing:
    """Before the group or after it, by the half of its strip."""
    if point.y() < area.center().y():
        return Landing(group, QRect(0, 0, area.width(), 4))
    return Landing(place_after(group), QRect(0, area.height() - 4, area.width(), 4))
