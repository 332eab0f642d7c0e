"""Editors that change the project as the designer types. All that is typed in one go is one undo step."""

import re
from decimal import Decimal
from typing import Any

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QColorDialog,
    QCompleter,
    QLineEdit,
    QPlainTextEdit,
    QToolTip,
    QWidget,
)

from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import MIXED, Binding
from spawnwright.gui.forms.picture_picker import pick_picture
from spawnwright.gui.pictures import badge, emblem_named
from spawnwright.gui.widgets.controls import Choice, Line, action, describe, is_for_the_document, menu_text, tooltip
from spawnwright.gui.widgets.dialogs import run_dialog
from spawnwright.model.dungeon.floor_steps import has_steps
from spawnwright.model.errors import MalformedError
from spawnwright.model.separators import is_written_number, typed_number
from spawnwright.model.text import number_text

_FOR_THE_POPUP = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)
_TABS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


class WordCompleter(QCompleter):
    """Completes a line, or the last word of a list."""

    def __init__(self, line: QLineEdit, *, listed: bool) -> None:
        super().__init__(line)
        self._line = line
        self._listed = listed
        self._head = ""
        self.words = QStringListModel(self)
        self.setModel(self.words)
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        line.setCompleter(self)

    def splitPath(self, path: str) -> list[str]:
        if self._listed and not path:
            return [","]  # which begins no word, so that clearing a list opens no offer
        word = re.split(r"[,;|]", path)[-1].lstrip() if self._listed else path
        self._head = path[: len(path) - len(word)]
        return [word]

    def pathFromIndex(self, index: QModelIndex | QPersistentModelIndex) -> str:
        return f"{self._head}{index.data()}"


class ValueEdit(Line):
    """One line for text, a list, a number or a formula. Up and Down step a number; Esc takes it all back."""

    closed = Signal()
    """Enter or Esc was pressed, or the focus has left."""

    def __init__(self, document: Document, binding: Binding) -> None:
        super().__init__()
        self._document = document
        self.binding = binding
        self._refusal = ""
        self._swatch = ""
        spec = binding.spec
        describe(self, spec.title, spec.tip)
        self._completer = WordCompleter(self, listed=spec.kind == "list") if binding.words else None
        self._reset = None
        self._picker = None
        if binding.inherited:
            reset_text = menu_text(f"Reset {spec.title.lower()}")
            self._reset = action(self, reset_text, lambda: self._set(spec.blank), icon="restore")
            self.removeAction(self._reset)
            self.addAction(self._reset, QLineEdit.ActionPosition.TrailingPosition)
        if spec.kind == "colour":
            self._picker = action(self, "Choose a colour", self._pick_colour)
            self.removeAction(self._picker)
            self.addAction(self._picker, QLineEdit.ActionPosition.LeadingPosition)
        self.textChanged.connect(self._typed)
        self.editingFinished.connect(self.finish)

    def sizeHint(self) -> QSize:
        return QSize(70 if self.binding.spec.numeric else 120, super().sizeHint().height())

    def refresh(self) -> None:
        project = self._document.project
        spec = self.binding.spec
        value = self.binding.get(project)
        inherited = self.binding.inherited(project) if self.binding.inherited else spec.blank_text
        self.setPlaceholderText("several values" if value is MIXED else inherited)
        if self._reset:
            self._reset.setVisible(value is not spec.blank)
        if self._picker:
            inherited_colour = inherited if inherited.startswith("#") else theme.GREY
            swatch = value if isinstance(value, str) else inherited_colour
            if swatch != self._swatch:
                self._swatch = swatch
                self._picker.setIcon(theme.swatch(swatch))
        if self._document.owner is not self:
            if self._refusal:
                self._refusal = ""
                self.update()
            if self.text() != (text := spec.text(value)):
                with QSignalBlocker(self):
                    self.setText(text)
                self.setCursorPosition(len(text) if self.hasFocus() else 0)

    def blank(self) -> None:
        self.setPlaceholderText("")
        with QSignalBlocker(self):
            self.clear()

    def _typed(self, text: str) -> None:
        binding = self.binding
        write = binding.while_typing or binding.set
        self._refusal = self._document.preview(
            self, binding.undo_label, lambda project: write(project, binding.spec.parse(text)), binding.after_typing
        )
        self.update()

    def _set(self, value: Any) -> None:
        self._document.edit(self.binding.undo_label, lambda project: self.binding.set(project, value))

    def finish(self) -> None:
        if self._refusal and self._document.owner is self and self.isVisible():
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tooltip(self._refusal))
        self._document.commit(self)

    def _pick_colour(self) -> None:
        dialog = QColorDialog(theme.colour(self._swatch), self.window())
        dialog.setOption(QColorDialog.ColorDialogOption.ShowAlphaChannel)
        # A cell's editor is gone once the dialog closes.
        document = self._document
        binding = self.binding
        if run_dialog(dialog):
            chosen = dialog.selectedColor()
            css = chosen.name() + (f"{chosen.alpha():02x}" if chosen.alpha() < 255 else "")
            document.edit(binding.undo_label, lambda project: binding.set(project, css))

    def _step(self, direction: int) -> None:
        text = self.text().strip() or self.placeholderText().split(" ")[0]
        try:
            number = Decimal(number_text(typed_number(text))) if is_written_number(text) else Decimal(0)
        except MalformedError:
            return  # the field already says what is unclear
        if self.binding.spec.kind == "whole" or number >= 10:
            size = Decimal(1)
        else:  # tenths, or the first digit of a smaller number
            nudged = number * Decimal("0.999") if direction < 0 else number  # so 0.1 steps down to 0.09
            exponent = min(-1, nudged.adjusted()) if number else -1
            size = Decimal(1).scaleb(exponent)
        self.setText(number_text(float(max(number + direction * size, Decimal(0)))))

    def event(self, event: QEvent) -> bool:
        """A completer hands its keys straight here, past the table that would take Tab on to its next cell."""
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        popup = self._completer.popup() if is_key and self._completer else None
        if isinstance(event, QKeyEvent) and popup and popup.isVisible() and event.key() in _TABS:
            popup.hide()
            QApplication.postEvent(self, QKeyEvent(event.type(), event.key(), event.modifiers()))
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Up.value: 1, Qt.Key.Key_Down.value: -1}
        popup = self._completer.popup() if self._completer else None
        if popup and popup.isVisible() and event.key() in _FOR_THE_POPUP:
            event.ignore()  # the completer takes the chosen word, or closes
            if event.key() != Qt.Key.Key_Escape and not popup.currentIndex().isValid():
                popup.hide()
                QApplication.postEvent(self, QKeyEvent(event.type(), event.key(), event.modifiers()))
        elif event.key() in steps and self.binding.spec.numeric and not has_steps(self.text()):
            self._step(steps[event.key()])
        elif event.key() == Qt.Key.Key_Escape:
            event.setAccepted(self._document.owner is self)
            self._document.cancel(self)
            self.closed.emit()
        else:
            super().keyPressEvent(event)
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                event.accept()
                self.closed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finish()
            self.closed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        event.accept()  # or a right click would reach the table underneath

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self._completer and self.binding.words and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._completer.words.setStringList(list(self.binding.words(self._document.committed)))
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._refusal:
            with QPainter(self) as painter:
                painter.setPen(QPen(theme.colour(theme.RED), 2))
                painter.drawRect(self.rect().adjusted(1, 1, -1, -1))


class PictureEdit(ValueEdit):
    """The name of an icon or the path of an image, with a button that shows it and opens the picker."""

    def __init__(self, document: Document, binding: Binding) -> None:
        super().__init__(document, binding.styled(blank_text="none"))
        self.choose = action(self, "Choose a picture", self._pick_picture)
        self.removeAction(self.choose)
        self.addAction(self.choose, QLineEdit.ActionPosition.LeadingPosition)
        action(self, "Choose a picture", self._pick_picture, "Alt+Down", local=True)

    def refresh(self) -> None:
        super().refresh()
        emblem = emblem_named(self.text().strip())
        icon = badge(emblem, theme.ACCENT) if emblem else theme.icon("image-search", theme.ACCENT)
        if icon.cacheKey() != self.choose.icon().cacheKey():
            self.choose.setIcon(icon)

    def _pick_picture(self) -> None:
        # A cell's editor is gone once the dialog closes.
        document = self._document
        binding = self.binding
        if (icon := pick_picture(self.window(), self.text(), document.folder)) is not None:
            document.edit(binding.undo_label, lambda project: binding.set(project, icon))


class NotesEdit(QPlainTextEdit):
    def __init__(self, document: Document, binding: Binding) -> None:
        super().__init__(tabChangesFocus=True)
        self._document = document
        self.binding = binding
        describe(self, binding.spec.title, binding.spec.tip)
        self.setAcceptDrops(False)
        self.setFixedHeight(self.fontMetrics().lineSpacing() * 3 + 14)
        self.textChanged.connect(self._typed)

    def refresh(self) -> None:
        value = self.binding.get(self._document.project)
        self.setPlaceholderText("several values" if value is MIXED else "")
        if self._document.owner is not self and self.toPlainText() != (text := self.binding.spec.text(value)):
            with QSignalBlocker(self):
                self.setPlainText(text)

    def blank(self) -> None:
        with QSignalBlocker(self):
            self.clear()

    def _typed(self) -> None:
        self._document.preview(
            self, self.binding.undo_label, lambda project: self.binding.set(project, self.toPlainText())
        )

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._document.commit(self)
        super().focusOutEvent(event)

    def event(self, event: QEvent) -> bool:
        return False if is_for_the_document(event) else super().event(event)


class ChoiceEdit(Choice):
    def __init__(self, document: Document, binding: Binding) -> None:
        super().__init__(binding.spec.title, binding.spec.choices, self._chosen, binding.spec.tip, width=5)
        self._document = document
        self.binding = binding

    def refresh(self) -> None:
        self.show_value(self.binding.get(self._document.project))

    def blank(self) -> None:
        self.show_value(MIXED)

    def _chosen(self) -> None:
        value = self.value
        self._document.edit(self.binding.undo_label, lambda project: self.binding.set(project, value))


class FlagEdit(QCheckBox):
    def __init__(self, document: Document, binding: Binding) -> None:
        super().__init__(binding.spec.title)
        self._document = document
        self.binding = binding
        describe(self, binding.spec.title, binding.spec.tip)

    def refresh(self) -> None:
        value = self.binding.get(self._document.project)
        states = Qt.CheckState
        state = states.Checked if value else states.Unchecked
        if value is MIXED:
            state = states.PartiallyChecked
        if state != self.checkState():  # setting it repaints
            self.setCheckState(state)

    def blank(self) -> None:
        self.setCheckState(Qt.CheckState.Unchecked)

    def nextCheckState(self) -> None:
        value = self.checkState() != Qt.CheckState.Checked
        self._document.edit(self.binding.undo_label, lambda project: self.binding.set(project, value))


Editor = ValueEdit | NotesEdit | ChoiceEdit | FlagEdit


def editor_for(document: Document, binding: Binding, parent: QWidget | None = None) -> Editor:
    kinds: dict[str, type[Editor]] = {
        "notes": NotesEdit,
        "choice": ChoiceEdit,
        "flag": FlagEdit,
        "picture": PictureEdit,
    }
    editor = kinds.get(binding.spec.kind, ValueEdit)(document, binding)
    editor.setParent(parent)
    return editor
