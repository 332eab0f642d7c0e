"""The entries of a named table, with their draggable floor ranges."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import ClassVar

from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QApplication

from spawnwright.edits.records import insert, remove
from spawnwright.edits.tables import add_entries, move_entry_range, set_entry_weights, steps_around
from spawnwright.engine.dungeon.tables.columns import columns_of
from spawnwright.engine.dungeon.tables.table import span_of
from spawnwright.engine.roster.arrays import remembered
from spawnwright.engine.roster.tiers import Span
from spawnwright.engine.roster.weight_steps import are_steps
from spawnwright.gui.forms.bindings import STEPS_TIP, Binding
from spawnwright.gui.forms.yields import (
    YIELDS,
    YieldLabel,
    look_of,
    yield_binding,
    yield_text,
)
from spawnwright.gui.keys import undo_hint
from spawnwright.gui.pages.floors.entry_clipboard import entries_text, pasted_entries
from spawnwright.gui.pages.floors.list_table import ListRows, ListTable
from spawnwright.gui.pages.floors.new_entry import NewEntry
from spawnwright.gui.pages.floors.yield_palette import dragged_yields
from spawnwright.gui.widgets.controls import action
from spawnwright.gui.widgets.dialogs import tell
from spawnwright.gui.workbench import Workbench
from spawnwright.model import limits
from spawnwright.model.dungeon.floor_steps import FloorSteps
from spawnwright.model.dungeon.tables import NOTHING, Entry, Yield
from spawnwright.model.errors import MalformedError, SpawnwrightError
from spawnwright.model.project import Project
from spawnwright.model.record import Place


def _repeated(project: Project, place: Place) -> set[Yield]:
    counts = Counter(entry.yields for entry in project.at(place))
    return {what for what, count in counts.items() if count > 1}


class EntryRows(ListRows):
    record_type = Entry
    columns: ClassVar[dict[str, str]] = {
        "yields": "Yields",
        "floors": "Floors",
        "min_floor": "Min",
        "max_floor": "Max",
        "weight": "Weight",
        "shape": "Shape",
        "out_of_depth": "Out of depth",
        "odds": "Odds here",
    }
    odds_tip = "The chance of getting this on the preview floor, counting all entries and rules of this table."
    lowest_floor = -limits.DEEPEST_FLOOR

    @property
    def floors(self) -> int:
        return (self.project.at(self.place[:-1]).floors if self.place else None) or self.project.floors

    def look(self, at: int) -> YieldLabel:
        return look_of(self.project, self.records[at].yields)

    def shared_looks(self) -> tuple[object, ...]:
        return self.project.archetypes, self.project.packs, " ".join(table.label for table in self.project.tables)

    def spans(self, at: int) -> list[Span]:
        return [span_of(self.records[at])]

    def other_steps(self, at: int) -> list[Span]:
        spans = {position: span_of(self.records[position]) for position in steps_around(self.records, at)}
        return [spans[position] for position in spans if position != at] if are_steps(list(spans.values())) else []

    def colour(self, at: int) -> str:
        return self.look(at).colour

    def icon(self, at: int) -> QIcon:
        return self.look(at).icon

    def words(self, at: int) -> str:
        return self.look(at).words

    def odds(self, at: int) -> float | None:
        """A nested table has none of its own."""
        column = columns_of(self.project).of(self.records[at].yields)
        return float(self.all_odds[column]) if column is not None and column < len(self.all_odds) else None

    def column_tip(self, field: str) -> str:
        if field == "weight":
            return f"{super().column_tip(field)} {STEPS_TIP}"
        return YIELDS.tip if field == "yields" else super().column_tip(field)

    def text(self, at: int, field: str) -> str:
        if field == "yields":
            look = self.look(at)
            return look.label if look.members in ("", f"1 {look.what.id}") else f"{look.label}: {look.members}"
        if field == "max_floor" and self.records[at].max_floor is None:
            return "∞"
        text = super().text(at, field)
        # Two entries for one monster show the same odds, which must not be added up.
        if field == "odds" and text and self.records[at].yields in remembered(self.project, _repeated, self.place):
            return f"{text} in all"
        return text


class EntryTable(ListTable):
    rows: EntryRows
    noun = "entry"
    plural = "entries"
    nothing_yet = "No entries yet. Press Add and type them, drag them here from the right, or paste rows."
    widths_in_digits = (35, 25, 5.3, 5.3, 8, 6.5, 12.5, 12)

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, EntryRows)
        action(self, "Paste cells", self.paste, icon="content-paste")
        self.setAcceptDrops(True)
        self._new = NewEntry(bench.document, self)
        self._new.added.connect(lambda: self.go_to([len(self.rows.records) - 1]))
        self._new.next_wanted.connect(self.add)

    def name_of(self, at: int) -> str:
        return f"entry {yield_text(self.rows.records[at].yields)}"

    def with_range(self, project: Project, at: int, which: int, first: int, last: int | None) -> Project:
        return move_entry_range(project, self._place, at, first, last)

    def _repaint_changes(self, old_records: Sequence[Entry]) -> None:
        """A step is drawn in its neighbours' rows too."""
        records = self.rows.records
        changed = (at for at, (old, new) in enumerate(zip(old_records, records, strict=False)) if old is not new)
        if any(len(steps_around(each, at)) > 1 for at in changed for each in (old_records, records)):
            self.viewport().update()
        else:
            super()._repaint_changes(old_records)

    def add_range(self, at: int, floor: int) -> None:
        entry = self.rows.records[at].changed(min_floor=floor, max_floor=floor)
        self._insert(f"Add a range to {self.name_of(at)}", at + 1, [entry])

    def binding(self, indices: Collection[int], field: str) -> Binding:
        if field == "yields":
            return yield_binding((*self._place, min(indices)), f"entry {min(indices) + 1}")
        binding = super().binding(indices, field)
        place = self._place

        def shaped(project: Project, shape: str) -> Project:
            if shape != "flat" and any(project.at(place)[at].max_floor is None for at in indices):
                raise MalformedError("A shape needs a last floor. Set the entry's max floor first.")
            return binding.set(project, shape)

        def weighted(project: Project, weight: float | FloorSteps) -> Project:
            return set_entry_weights(project, place, indices, weight)

        if field == "weight":
            return replace(binding, set=weighted).taking_steps()
        return replace(binding, set=shaped) if field == "shape" else binding.styled(blank_text="∞")

    def _insert(self, label: str, at: int, entries: list[Entry]) -> None:
        if self._document.edit(label, lambda project: insert(project, self._place, at, *entries)):
            self.go_to(range(at, at + len(entries)))

    def add_yields(self, yields: list[Yield]) -> bool:
        table_id = self._document.table
        if not table_id or not yields:
            return False
        count = len(self.rows.records)
        label = f"Add {self.counted(len(yields))} to {table_id}"
        added = self._document.edit(label, lambda project: add_entries(project, table_id, yields))
        if added:
            self.go_to(range(count, count + len(yields)))
        return added

    def add(self) -> None:
        self._document.finish_editing()
        if table_id := self._document.table:
            self.scrollToBottom()
            view = self.viewport().geometry()
            height = self.verticalHeader().defaultSectionSize()
            below_rows = self.verticalHeader().length() - self.verticalHeader().offset()
            top = view.top() + min(below_rows, view.height() - height)
            self._new.setGeometry(view.left(), top, self.columnWidth(0) + self.columnWidth(self.rows.bar), height)
            self._new.begin(table_id)

    def duplicate(self) -> None:
        self._document.finish_editing()
        if chosen := sorted(self.shown_chosen()):
            self._insert(f"Duplicate {self.subject(chosen)}", chosen[-1] + 1, [self.rows.records[at] for at in chosen])

    def delete(self) -> None:
        self._document.finish_editing()
        if chosen := self.shown_chosen():
            subject = self.subject(chosen)
            self.choose(())
            self._document.edit(f"Delete {subject}", lambda project: remove(project, self._place, chosen))
            self.bench.status_message.emit(f"Deleted {subject}. {undo_hint()}")

    def copy(self) -> None:
        """One row gives the cell at the cursor. Several, or the Yields or Floors column, give whole entries."""
        chosen = self.shown_chosen()
        field = self.rows.fields[max(0, self.currentIndex().column())]
        if len(chosen) == 1 and field not in ("yields", "floors"):
            QApplication.clipboard().setText(self.rows.text(chosen[0], field))
            self.bench.status_message.emit("Copied one cell. To copy the whole entry, copy what it yields.")
        elif chosen:
            QApplication.clipboard().setText(entries_text([self.rows.records[at] for at in chosen]))
            self.bench.status_message.emit(f"Copied {self.counted(len(chosen))}, with a header row.")

    def paste(self) -> None:
        self._document.finish_editing()
        rows = self.selected_rows()
        fields = self.rows.fields[max(0, self.currentIndex().column()) :] if rows else self.rows.fields
        below = self.rows.order[rows[0] :] if len(rows) == 1 else self.shown_chosen()
        try:
            entries, touched = pasted_entries(
                self._document.project, self.rows.records, QApplication.clipboard().text(), fields, below, len(rows)
            )
        except SpawnwrightError as error:
            tell(self, "Nothing was pasted.", str(error))
            return
        if self._document.edit("Paste cells", lambda project: project.with_value(self._place, entries)):
            self.go_to(touched)
            self.bench.status_message.emit(f"Pasted into {self.counted(len(touched))}.")

    def _dropped(self, event: QDropEvent) -> list[Yield]:
        project = self._document.project
        return [what for what in dragged_yields(event.mimeData()) if what == NOTHING or look_of(project, what).record]

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(self._dropped(event)))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setAccepted(self.add_yields(self._dropped(event)))
        self.setFocus()
