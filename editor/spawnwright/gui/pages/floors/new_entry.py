"""The line in which a new entry is named. There is no entry until the name is one that the project knows."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from spawnwright.edits.roster.archetypes import add_unlisted_archetype
from spawnwright.edits.tables import add_entries
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import Binding
from spawnwright.gui.forms.editors import ValueEdit
from spawnwright.gui.pages.floors.yields import YIELDS, all_yields, parse_yield, yield_text
from spawnwright.gui.widgets.dialogs import CANCEL, ask
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.tables import NAMING_KINDS, Yield


class NewEntry(ValueEdit):
    added = Signal()

    def __init__(self, document: Document, table: QWidget) -> None:
        binding = Binding(
            YIELDS,
            lambda _: "",
            lambda project, text: add_entries(project, self._table_id, [parse_yield(project, text)]),
            lambda: "a new entry",
            words=lambda project: list(map(yield_text, all_yields(project))),
        )
        super().__init__(document, binding)
        self._table_id = ""
        self._before = document.project
        self.setParent(table)
        self.setAccessibleName("New entry")
        self.hide()
        self.closed.connect(self._close)
        document.editing_must_end.connect(self._close)

    def begin(self, table_id: str) -> None:
        self._table_id = table_id
        self._before = self._document.project
        self.refresh()
        self.setPlaceholderText("Archetype, pack, table or nothing")
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        is_entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.isHidden()
        if is_entered and self._document.project is self._before and (name := self.text().strip()):
            QTimer.singleShot(0, self, lambda: self._offer_to_create(name))

    def _close(self) -> None:
        if self.isHidden():
            return
        self._document.commit(self)
        had_focus = self.hasFocus()
        with QSignalBlocker(self):
            self.hide()
        if had_focus and (table := self.parentWidget()):
            table.setFocus()
        if self._document.project is not self._before:
            self.added.emit()

    def _offer_to_create(self, name: str) -> None:
        if name.split()[0] in NAMING_KINDS:  # a new pack or table would be empty, and yield nothing
            return
        try:
            parse_yield(self._document.project, name)
        except MalformedError as refusal:
            if ask(self.window(), str(refusal), "", ["Create archetype", CANCEL]) == CANCEL:
                return

            def create(project: Project) -> Project:
                project = add_unlisted_archetype(project, name)
                return add_entries(project, self._table_id, [Yield("archetype", project.archetypes[-1].id)])

            if self._document.edit(f"Create {name} in {self._table_id}", create):
                self.added.emit()
