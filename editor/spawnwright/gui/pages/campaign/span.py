"""The stretch of nights that the plots show."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QScrollBar

_FEWEST = 5


class Span(QScrollBar):
    """Hidden while every night is in view."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName("Nights in view")
        self.count = 0
        self._show(1, 0)
        self.valueChanged.connect(lambda _: self.moved.emit())

    @property
    def numbers(self) -> range:
        return range(self.value(), self.value() + self.pageStep())

    @property
    def whole(self) -> bool:
        return self.pageStep() >= self.count

    @property
    def can_narrow(self) -> bool:
        return self.pageStep() > _FEWEST

    def _show(self, first: int, nights: int) -> None:
        nights = min(self.count, max(_FEWEST, nights))
        with QSignalBlocker(self):
            self.setRange(1, self.count - nights + 1)
            self.setPageStep(nights)
            self.setValue(first)
        self.setHidden(self.whole)

    def set_count(self, count: int) -> None:
        if count != self.count:
            nights = count if self.whole else self.pageStep()
            self.count = count
            self._show(self.value(), nights)

    def zoom(self, factor: float, around: float) -> None:
        """Show `factor` times as many nights; the one `around` keeps its place."""
        nights = max(_FEWEST, round(self.pageStep() * factor))
        share = min(1.0, max(0.0, (around - self.value() + 0.5) / max(1, self.pageStep())))
        self._show(round(around + 0.5 - share * nights), nights)
        self.moved.emit()

    def show_all(self) -> None:
        self._show(1, self.count)
        self.moved.emit()

    def bring_in(self, number: int) -> None:
        if number not in self.numbers:
            self.setValue(number - self.pageStep() // 2)
