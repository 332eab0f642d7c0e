"""Small controls. Whatever they show is plain text, never markup."""

import html
import textwrap
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from spawnwright.gui import look, theme
from spawnwright.gui.keys import shortcuts
from spawnwright.model import limits


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so make it markup that says exactly `text`."""
    lines = (html.escape(part) for line in text.splitlines() for part in textwrap.wrap(line[:600], 70))
    return f"<p style='white-space:pre'>{'<br>'.join(lines)}</p>" if text else ""


def menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


def describe(widget: QWidget, name: str, tip: str = "") -> None:
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)
    widget.setToolTip(tooltip(tip))


def label(text: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    if wrap:  # one long word must not widen the window
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


def heading(text: str = "", *, wrap: bool = False) -> QLabel:
    made = label(text, wrap=wrap)
    made.setFont(theme.sized(made.font(), look.HEADING, bold=True))
    return made


def hint(text: str = "") -> QLabel:
    made = label(text, wrap=True)
    made.setForegroundRole(theme.Role.PlaceholderText)
    return made


def action(
    parent: QWidget,
    text: str,
    slot: Callable[[], object],
    keys: str | QKeySequence.StandardKey = "",
    icon: str = "",
    *,
    local: bool = False,
) -> QAction:
    """An action of `parent`. A `local` one's keys work only while the focus is inside `parent`."""
    made = QAction(text, parent)
    made.setToolTip(tooltip(action_name(made)))  # or Qt would show the text, as markup
    made.triggered.connect(lambda: slot())
    if isinstance(keys, str):
        made.setShortcuts(shortcuts(keys))
    else:
        made.setShortcuts(keys)
    if icon:
        made.setIcon(theme.icon(icon))
    if local:
        made.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    parent.addAction(made)
    return made


def action_name(command: QAction) -> str:
    return command.text().replace("&&", "\0").replace("&", "").replace("\0", "&").removesuffix("…")


def tool(command: QAction, text: str = "") -> QToolButton:
    """A flat button for an action: its icon, and `text` beside it if given."""
    keys = command.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    command.setToolTip(tooltip(action_name(command) + (f" ({keys})" if keys else "")))
    made = QToolButton(autoRaise=True)
    made.setIconSize(QSize(18, 18))
    if text:
        command.setIconText(text)
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    made.setDefaultAction(command)
    made.setAccessibleName(action_name(command))
    return made


def row_tool(parent: QWidget, text: str, slot: Callable[[], object], icon: str) -> QToolButton:
    """For a row of a form that `slot` may delete. So it runs after the click, and its action goes with the row."""
    command = action(parent, menu_text(text), lambda: QTimer.singleShot(0, parent, slot), icon=icon)
    made = tool(command)
    command.setParent(made)
    return made


def button(text: str, slot: Callable[[], object], tip: str = "", icon: str = "") -> QPushButton:
    made = QPushButton(theme.icon(icon), text) if icon else QPushButton(text)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: slot())
    describe(made, text.removesuffix("…"), tip)
    return made


def primary(made: QPushButton) -> QPushButton:
    """Fill a button with the accent: the one thing that its panel is for."""
    made.setProperty("primary", True)
    made.setAutoDefault(True)  # so that Enter presses it when it has the focus
    made.setIcon(theme.whitened(made.icon()))
    return made


def toggle(text: str, slot: Callable[[], object], tip: str = "", *, on: bool = False) -> QCheckBox:
    made = QCheckBox(text)
    made.setChecked(on)
    made.toggled.connect(lambda _: slot())
    describe(made, text, tip)
    return made


def is_for_the_document(event: QEvent) -> bool:
    """Undo and redo belong to the document, even while a field has the focus."""
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


def is_being_clicked(widget: QWidget) -> bool:
    """A press moves the focus, and so ends any typing, before it lands. Until it has, rows must not move."""
    return widget.hasFocus() and QApplication.mouseButtons() != Qt.MouseButton.NoButton


class Line(QLineEdit):
    """A line of text that leaves undo, and dropped files, to the window."""

    def __init__(self, prompt: str = "") -> None:
        super().__init__(placeholderText=prompt, clearButtonEnabled=bool(prompt))
        self.setAcceptDrops(False)

    def event(self, event: QEvent) -> bool:
        return False if is_for_the_document(event) else super().event(event)


class Choice(QComboBox):
    """A drop-down of (text, value) pairs that the wheel passes over."""

    def __init__(
        self, name: str, options: Iterable[tuple[str, Any]], chosen: Callable[[], object], tip: str = "", width: int = 8
    ) -> None:
        super().__init__()
        self._options: list[tuple[str, Any]] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(width)
        self.setIconSize(QSize(0, 16))
        self.setMaxVisibleItems(20)
        describe(self, name, tip)
        self.offer(options)
        self.currentIndexChanged.connect(lambda _: chosen())

    def offer(self, options: Iterable[tuple[str, Any]]) -> None:
        """Replace the options, keeping the value if it is still among them."""
        offered = list(options)
        value = self.value
        if offered != self._options:
            self._options = offered
            with QSignalBlocker(self):
                self.clear()
                self.addItems([text for text, _ in offered])
            self.show_value(value, missing=0)

    @property
    def value(self) -> Any:
        if not self._options or self.currentIndex() < 0:
            return None
        _, value = self._options[self.currentIndex()]
        return value

    def show_value(self, value: Any, missing: int = -1) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(next((at for at, (_, each) in enumerate(self._options) if each == value), missing))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(480, self.view().sizeHintForColumn(0) + 32))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ViewNumber(QDoubleSpinBox):
    """A whole number that is no part of the project, such as a floor in view. The wheel passes over it."""

    def __init__(self, name: str, low: int, high: int, value: int, turned: Callable[[], object], tip: str = "") -> None:
        super().__init__(decimals=0, minimum=low, maximum=high, value=value)  # a QSpinBox cannot hold every seed
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        describe(self, name, tip)
        self.valueChanged.connect(lambda _: turned())

    def value(self) -> int:
        return int(super().value())

    def show_value(self, value: int, high: int | None = None) -> None:
        with QSignalBlocker(self):
            if high is not None and high != self.maximum():
                self.setMaximum(high)
            if value != self.value():
                self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def event(self, event: QEvent) -> bool:
        return False if is_for_the_document(event) else super().event(event)


def seed_field(seed: int, turned: Callable[[], object]) -> ViewNumber:
    return ViewNumber("Seed", 0, limits.SEED, seed, turned, "The same seed always gives the same result.")
