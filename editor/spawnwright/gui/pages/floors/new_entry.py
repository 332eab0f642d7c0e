"""The line in which a new entry is typed: its name, and perhaps its weight or steps."""

import re

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from spawnwright.edits.roster.archetypes import add_item, add_unlisted_archetype
from spawnwright.edits.tables import add_entries, set_entry_weights, table_place
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import Binding, Spec
from spawnwright.gui.forms.editors import ValueEdit
from spawnwright.gui.forms.yields import YIELDS, could_be_created, is_likely_slip, known_yield, parse_yield, yield_words
from spawnwright.gui.widgets.dialogs import CANCEL, ask
from spawnwright.model.dungeon.tables import Yield
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project

_CREATORS = {"Create monster": add_unlisted_archetype, "Create item": add_item}
_WEIGHT = Spec("Weight", kind="steps")
_WEIGHT_STARTS = re.compile(r"\s+(?=[\d.-]|from\s+-?\d)")


def _name_and_weight(project: Project, line: str) -> tuple[str, str]:
    """A name may end in a number itself, so the longest that the project knows is taken."""
    line = line.strip()
    ways = [(line[: found.start()], line[found.end() :]) for found in _WEIGHT_STARTS.finditer(line)]
    ways.append((line, ""))
    name, weight = next((way for way in reversed(ways) if known_yield(project, way[0])), ways[0])
    return name, f"1 {weight}" if weight.startswith("from") else weight


def _is_for_loot(project: Project, table_id: str) -> bool:
    """By its archetypes. Before it has any, by being set up as Add loot does it."""
    table = project.at(table_place(project, table_id))
    listed = [each for entry in table.entries if entry.archetype and (each := roster_of(project).get(entry.archetype))]
    if listed:
        return all(each.item for each in listed)
    return table.entrance is None and (table.population.min == 0 or "loot" in table.id)


def _with_entry(project: Project, table_id: str, what: Yield, weight: str) -> Project:
    project = add_entries(project, table_id, [what])
    place = (*table_place(project, table_id), "entries")
    last = len(project.at(place)) - 1
    return set_entry_weights(project, place, [last], _WEIGHT.parse(weight)) if weight else project


class NewEntry(ValueEdit):
    added = Signal()
    next_wanted = Signal()
    """An entry was typed with its weight, and so needs nothing more."""

    def __init__(self, document: Document, table: QWidget) -> None:
        binding = Binding(
            YIELDS,
            lambda _: "",
            self._with_line,
            lambda: "a new entry",
            words=yield_words,
        )
        super().__init__(document, binding)
        self._table_id = ""
        self._before = document.project
        self._agreed = ""
        """What the designer chose to create, since pressing Add."""
        self.setParent(table)
        self.setAccessibleName("New entry")
        self.hide()
        self.closed.connect(self._close)
        document.editing_must_end.connect(self._close)

    def _with_line(self, project: Project, line: str) -> Project:
        name, weight = _name_and_weight(project, line)
        try:
            what = parse_yield(project, name)
        except MalformedError as refusal:
            raise MalformedError(f"{refusal}{' Press Enter to create it.' * could_be_created(name)}") from None
        return _with_entry(project, self._table_id, what, weight)

    def begin(self, table_id: str) -> None:
        self._table_id = table_id
        self._before = self._document.project
        self._agreed = ""
        self.refresh()
        example = "potion" if _is_for_loot(self._before, table_id) else "troll"
        self.setPlaceholderText(f"A name and its weight, such as: {example} 15 from 3, 30 from 5")
        self.show()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or not self.isHidden():
            return
        name, weight = _name_and_weight(self._before, self.text())
        if self._document.project is not self._before:
            self._go_on(weight, self._agreed)
        elif could_be_created(name):
            QTimer.singleShot(0, self, lambda: self._offer_to_create(name, weight))

    def _go_on(self, weight: str, agreed: str) -> None:
        if weight:
            self.next_wanted.emit()
            self._agreed = agreed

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

    def _offer_to_create(self, name: str, weight: str) -> None:
        project = self._document.project
        try:
            parse_yield(project, name)
        except MalformedError as refusal:
            answer = self._agreed
            if not answer or is_likely_slip(project, name):
                likely = self._agreed or ("Create item" if _is_for_loot(project, self._table_id) else "Create monster")
                answers = sorted(_CREATORS, key=lambda each: each != likely)
                answer = ask(self.window(), str(refusal), "", [*answers, CANCEL])
            if answer == CANCEL:
                return

            def create(project: Project) -> Project:
                project = _CREATORS[answer](project, name)
                return _with_entry(project, self._table_id, Yield("archetype", project.archetypes[-1].id), weight)

            if self._document.edit(f"Create {name} in {self._table_id}", create):
                self.added.emit()
                self._go_on(weight, answer)
