"""Importing a table: correct the guessed columns, see what would change, and take it as one undo step."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from spawnwright.engine.roster import roster_of
from spawnwright.engine.tiers import span_text, spans_of
from spawnwright.gui import theme
from spawnwright.gui.document import Document
from spawnwright.gui.widgets.controls import Choice, heading, hint, label, toggle
from spawnwright.gui.widgets.dialogs import framed, run_dialog
from spawnwright.gui.widgets.grid import Cell, Grid
from spawnwright.gui.widgets.layouts import boxed, column, scrolled, split
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.text import counted, number_text, stat_text
from spawnwright.storage.tables.columns import FIELDS, guess_mapping, stat_field
from spawnwright.storage.tables.importing import ImportPlan, plan_import, with_floors_to_fit
from spawnwright.storage.tables.reading import Sheet


def _digest(project: Project, archetype_id: str) -> str:
    """Enough of a new archetype to see whether the columns went to the right fields."""
    archetype = roster_of(project).require(archetype_id)
    ranges = (f"{span_text(span)} × {number_text(span[2])} {span[3]}" for span in spans_of(project, archetype))
    stats = (f"{name} {stat_text(stat)}" for name, stat in archetype.stats.items())
    return "; ".join(filter(None, (f"floors {', '.join(ranges)}", archetype.role, ", ".join(archetype.tags), *stats)))


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, sheet: Sheet, title: str, row_ids: Sequence[str]) -> None:
        super().__init__(parent)
        self._plan_with = partial(plan_import, document.project, sheet, row_ids=row_ids)
        self.plan: ImportPlan | None = None
        self._choices: list[Choice] = []
        columns = QGridLayout()
        for at, text in enumerate(("Column", "Becomes", "Such as")):
            columns.addWidget(heading(text), 0, at)
        for at, (header, guess) in enumerate(zip(sheet.headers, guess_mapping(sheet), strict=True)):
            own = {
                key: f"New stat: {key.partition('.')[2]}" if key.startswith("stats.") else key
                for key in (stat_field(header), guess)
                if key
            }
            options = [("(ignored)", None), *((text, key) for key, text in (FIELDS | own | FIELDS).items())]
            choice = Choice(f"Field for {header}", options, self._preview, width=14)
            choice.show_value(guess)
            self._choices.append(choice)
            sample = label(
                self.fontMetrics().elidedText(
                    " ".join(", ".join(sheet.sample(at)).split()), Qt.TextElideMode.ElideRight, 150
                )
            )
            sample.setForegroundRole(theme.Role.PlaceholderText)
            for place, widget in enumerate((label(header[:24] or f"Column {at + 1}"), choice, sample)):
                columns.addWidget(widget, at + 1, place)
        tip = "A second row with the same id becomes a further range of that archetype."
        self._merge = toggle("Merge ranges of repeated ids", self._preview, tip)
        self.summary, self._notes = heading(wrap=True), hint()
        self.changes = Grid(
            document, "What the import changes", ("Archetype", "Field", "Before", "After"), "Nothing changes.", wide=3
        )
        left = boxed(column(scrolled(column(columns, None)), self._merge))
        parts = split(
            "import",
            (left, 450),
            (boxed(column(self.summary, self.changes, self._notes, grow=self.changes)), 520),
            grow=(1,),
        )
        buttons = framed(self, title, parts, accept="Import", grow=parts)
        self._accept = buttons.button(buttons.StandardButton.Ok)
        self.resize(1000, 520)
        self._preview()

    def _preview(self) -> None:
        try:
            self.plan = plan = self._plan_with(
                [choice.value for choice in self._choices], merge_ranges=self._merge.isChecked()
            )
        except MalformedError as error:
            self.plan, self.changes.empty = None, "Nothing can be imported until that is settled."
            self.summary.setText(str(error))
            self._notes.clear()
            self.changes.fill([])
        else:
            changed = len({change.id for change in plan.changes})
            self.summary.setText(f"Adds {counted(len(plan.added), 'archetype')} and changes {changed:,}.")
            self._notes.setText("\n".join(plan.notes[:5]))
            self.changes.empty, plus = "Nothing changes.", theme.icon("plus", theme.GREEN)
            rows: list[list[Cell | str]] = [
                [each.id, FIELDS.get(each.field, each.field), each.before, each.after] for each in plan.changes
            ]
            self.changes.fill(
                rows + [[Cell(added, plus), "new", "", _digest(plan.project, added)] for added in plan.added]
            )
        self._accept.setEnabled(bool(self.plan and (self.plan.added or self.plan.changes)))


def import_sheet(parent: QWidget, document: Document, sheet: Sheet, title: str, row_ids: Sequence[str] = ()) -> bool:
    document.settle()
    dialog = ImportDialog(parent, document, sheet, title, row_ids)
    return run_dialog(dialog) and take_plan(document, dialog.plan, title)


def take_plan(document: Document, plan: ImportPlan | None, title: str) -> bool:
    # A first roster brings its own depth; a later import leaves the designer's number of floors alone.
    return plan is not None and document.edit(
        title, lambda old: plan.project if old.archetypes else with_floors_to_fit(plan.project)
    )
