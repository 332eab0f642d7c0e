"""Parts one above another, of which the first takes the height that its contents need."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from spawnwright.gui.widgets.pointer import is_pointed_at, retry_timer


class FittedSplit(QSplitter):
    """The others share what is left, in proportion to the heights that they keep at least. A dragged handle wins."""

    def __init__(self, name: str, first: QWidget, needed: Callable[[], int], others: dict[QWidget, int]) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.setObjectName(name)
        self._needed = needed
        self._least = list(others.values())
        self._set_by_hand = False
        self._others = list(others)
        self._is_held = False
        self._retry = retry_timer(self, self.fit)
        for part in (first, *others):
            self.addWidget(part)
        self.splitterMoved.connect(self._stop_fitting)

    def _stop_fitting(self) -> None:
        self._set_by_hand = True

    def hold(self) -> None:
        """The pointer is at work on one of the others, which must stay where they are until it has left them."""
        self._is_held = True
        self._retry.start()

    def fit(self) -> None:
        self._is_held = self._is_held and any(map(is_pointed_at, self._others))
        if self._is_held:
            self._retry.start()
        else:
            self._share_out()

    def _share_out(self) -> None:
        room = self.height() - self.handleWidth() * len(self._least)
        kept = sum(self._least)
        first = min(self._needed(), max(room - kept, room // 3))
        sizes = [first, *((room - first) * least // kept for least in self._least)]
        if not self._set_by_hand and first != self.sizes()[0]:
            self.setSizes(sizes)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_out()
