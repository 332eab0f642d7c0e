"""The base of everything that shows the document."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.record import Place


class Panel(QWidget):
    """Refreshes after each change while it is visible, and catches up when it is shown."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.document = bench.document
        self.document.changed.connect(self.invalidate)

    @property
    def project(self) -> Project:
        return self.document.project

    def invalidate(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        """Bring the widgets up to date with the document."""

    def reveal(self, place: Place) -> None:
        """Bring a place of the project into view. It may be any field or entry, or a list that is empty."""

    def follow(self, place: Place) -> bool:
        """Show an undone or redone change with the page and selection as they are. False if that cannot be done."""
        return False


def bench_around(widget: QWidget) -> Workbench:
    """That of the panel in which the widget lies."""
    parent = widget.parentWidget()
    assert parent is not None
    return parent.bench if isinstance(parent, Panel) else bench_around(parent)


class Seen:
    """Tells whether things differ from last time: records by identity, plain values by equality."""

    def __init__(self) -> None:
        self._last: tuple[object, ...] | None = None

    def differs(self, *things: object) -> bool:
        last = self._last
        self._last = things
        return last is None or not all(
            old is new or (isinstance(new, int | float | str) and old == new)
            for old, new in zip(last, things, strict=True)
        )

    def forget(self) -> None:
        self._last = None
