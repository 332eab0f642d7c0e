"""Selecting chips with a rubber band, which may cross groups."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QRubberBand, QWidget

from spawnwright.gui.pages.nights.chips import Chip
from spawnwright.model.record import Place


class Band(QRubberBand):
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
