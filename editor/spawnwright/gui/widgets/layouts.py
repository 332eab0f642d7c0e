"""Arranging widgets, and finding one's way through the arrangement."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QLayout,
    QLineEdit,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QToolBar,
    QWidget,
)

from spawnwright.gui import look
from spawnwright.gui.forms.fold import Fold, WhenUsed
from spawnwright.gui.widgets.controls import label

Part = QWidget | QLayout | str | None
"""In a row or column, a string is a label and None is a stretch."""


def _box(direction: QBoxLayout.Direction, parts: Sequence[Part], grow: Part, margin: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(look.GAP)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, int(part is grow))
        else:
            box.addWidget(label(part) if isinstance(part, str) else part, int(part is grow))
    return box


def row(*parts: Part, grow: Part = None, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, grow, margin)


def column(*parts: Part, grow: Part = None, margin: int = 0) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, grow, margin)


def boxed(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolled(content: QWidget | QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content if isinstance(content, QWidget) else boxed(content))
    return area


def split(name: str, *parts: tuple[QWidget, int], down: bool = False, grow: Sequence[int] = (0,)) -> QSplitter:
    """Resizable parts with their first sizes. The window remembers the sizes under `name`."""
    made = QSplitter(Qt.Orientation.Vertical if down else Qt.Orientation.Horizontal, childrenCollapsible=False)
    made.setObjectName(name)
    for index, (widget, _) in enumerate(parts):
        made.addWidget(widget)
        made.setStretchFactor(index, int(index in grow))
    made.setSizes([size for _, size in parts])
    return made


def drop_hidden_focus() -> None:
    """Qt gives a page's keys back to the field that last had them, even if showing the page has just hidden it."""
    focus = QApplication.focusWidget()
    if focus is not None and focus.window().isVisible() and not focus.isVisible():
        focus.clearFocus()


def tabs(name: str, pages: dict[str, QWidget]) -> QTabWidget:
    made = QTabWidget(documentMode=True)
    made.tabBar().setAccessibleName(name)
    for title, page in pages.items():
        made.addTab(page, title)
    made.currentChanged.connect(drop_hidden_focus)
    return made


def bring_forward(widget: QWidget) -> None:
    """Open the tabs, folds and unused sections, and scroll the areas that hide a widget."""
    parent = widget.parentWidget()
    while parent is not None:
        if isinstance(parent, QTabWidget):
            pages = (parent.widget(index) for index in range(parent.count()))
            if holder := next((page for page in pages if page and page.isAncestorOf(widget)), None):
                parent.setCurrentWidget(holder)
        elif isinstance(parent, Fold):
            parent.set_open(True)
        elif isinstance(parent, WhenUsed):
            parent.ask_for()
        elif isinstance(parent, QScrollArea):
            parent.ensureWidgetVisible(widget)
        parent = parent.parentWidget()


def _in_reading_order(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from _in_reading_order(item.widget() or item.layout())
    elif isinstance(part, QSplitter | QTabWidget):
        if isinstance(part, QTabWidget):
            yield part.tabBar()
            yield from _in_reading_order(part.cornerWidget())
        for index in range(part.count()):
            yield from _in_reading_order(part.widget(index))
    elif isinstance(part, QScrollArea):
        yield from _in_reading_order(part.widget())
    elif isinstance(part, QToolBar):
        # Not through its layout: Qt deletes those items unseen, and PySide then mistakes new objects for them.
        for command in part.actions():
            yield from _in_reading_order(part.widgetForAction(command))
    elif part is not None and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part is not None:
        yield from _in_reading_order(part.layout())


def focus_first(part: QWidget) -> None:
    """Give the keyboard to the first control in a part that can take it."""
    for control in _in_reading_order(part):
        if control.isVisible() and control.isEnabled():
            control.setFocus(Qt.FocusReason.TabFocusReason)
            if isinstance(control, QLineEdit):
                control.selectAll()  # Qt does so only if the window is already active
            return


def keep_tab_order(root: QWidget) -> None:
    """Make Tab follow the layout, not the order in which the widgets happened to be made."""
    for first, second in pairwise(list(_in_reading_order(root))):
        QWidget.setTabOrder(first, second)
