"""Labelled editors, one to a row."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QFormLayout, QWidget

from spawnwright.gui.forms.bindings import Binding, bind
from spawnwright.gui.forms.editors import Editor, FlagEdit, editor_for
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import heading, label, tooltip
from spawnwright.gui.widgets.layouts import row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.record import Place, Record


def bind_all(record: type[Record], names: str, place: Place, subject: str = "") -> list[Binding]:
    """The named fields of a record that is always at the same place."""
    return [bind(record, name, lambda: place, lambda: subject) for name in names.split()]


def line_up(forms: Iterable["Form"]) -> None:
    """Give forms that stand one above another the same width of labels."""
    titles = [title for form in forms for title in form.titles]
    width = max(title.sizeHint().width() for title in titles)
    for title in titles:
        title.setMinimumWidth(width)


class Form(Panel):
    """A string among the rows is a heading. While `applies` is false, there is nothing to edit."""

    def __init__(
        self, bench: Workbench, rows: Iterable[Binding | str] = (), applies: Callable[[], bool] = lambda: True
    ) -> None:
        super().__init__(bench)
        self._applies = applies
        self.editors: list[Editor] = []
        self.titles: list[QWidget] = []
        self._rows = self._new_rows()
        for each in rows:
            if isinstance(each, str):
                self.add_heading(each)
            else:
                self.add(each)

    def _new_rows(self) -> QFormLayout:
        rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setVerticalSpacing(4)
        rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        return rows

    def add_heading(self, text: str) -> None:
        title = heading(text)
        title.setContentsMargins(0, 8 if self.editors else 2, 0, 0)
        self._rows.addRow(title)

    def add(self, binding: Binding, beside: QWidget | None = None) -> Editor:
        editor = editor_for(self.document, binding, self)
        spec = binding.spec
        self.editors.append(editor)
        if isinstance(editor, FlagEdit):
            if beside:
                self._rows.addRow(row(editor, beside, None))
            else:
                self._rows.addRow(editor)
            return editor
        title = label(spec.title)
        title.setToolTip(tooltip(spec.tip))
        self.titles.append(title)
        after = [part for part in (spec.unit, beside) if part]
        line = row(editor, *after, grow=editor)
        if spec.numeric and spec.kind != "steps":
            editor.setMaximumWidth(self.fontMetrics().horizontalAdvance("0" * 19))
            line.addStretch(0)
        self._rows.addRow(title, line)
        return editor

    def show_row(self, editor: Editor, is_shown: bool) -> None:
        """In a form without headings. A row never goes while it is being typed in."""
        self._rows.setRowVisible(self.editors.index(editor), is_shown or editor.hasFocus())

    def clear(self) -> None:
        editors = self.editors
        self.editors = []
        for editor in editors:
            editor.blockSignals(True)
        # `removeRow` would delete the widgets at once, perhaps in the middle of their own event, and can crash PySide.
        discarded = QWidget()
        discarded.setLayout(self._rows)
        discarded.deleteLater()
        self.titles.clear()
        self._rows = self._new_rows()

    def refresh(self) -> None:
        self.setEnabled(self._applies())
        for editor in self.editors:
            if self._applies():
                editor.refresh()
            else:
                editor.blank()
