"""Importing a file or pasted cells as one undo step, and going to the result."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from spawnwright.analysis.differences import changed_places
from spawnwright.edits.beginnings import as_roguelike, as_tower_defence
from spawnwright.edits.roster.colours import colour_the_uncoloured
from spawnwright.engine.parts_used import states_floors, uses_draws
from spawnwright.gui.document import Document
from spawnwright.gui.importing.account import summary_of
from spawnwright.gui.importing.dialog import ImportDialog, ImportSource
from spawnwright.gui.widgets.dialogs import run_dialog
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project, empty_project
from spawnwright.storage.files import is_file
from spawnwright.storage.remembered import recall, remember
from spawnwright.storage.sheets.endings import WORKBOOK_ENDINGS
from spawnwright.storage.sheets.kinds.roster import with_floors_to_fit
from spawnwright.storage.sheets.plan import ImportPlan, Options
from spawnwright.storage.sheets.reading.files import pasted_book, read_book

_PARTS = {"roster": "archetypes", "project": "archetypes", "entries": "tables"}
"""The part of a project that a kind of table fills, where their names differ."""
_STAND_INS = "The map, towers, gold and hearts are stand-ins. Set your own on Board and Towers."


def import_file(parent: QWidget, bench: Workbench, path: Path) -> None:
    """Raises `FileError` for a file that no choice in the dialog could make readable."""
    read = cache(partial(read_book, path))
    has_encoding = is_file(path) and path.suffix.lower() not in (*WORKBOOK_ENDINGS, ".xls")
    if not has_encoding:
        read(None)
    sheet = None
    while True:
        earlier = list(map(Options.of, reversed(recall(bench.document.project, path))))
        source = ImportSource(f"Import {path.name}", read, path.stem, has_encoding, earlier, sheet=sheet)
        if (sheet := _import(parent, bench, source, path)) is None:
            return


def import_pasted(parent: QWidget, bench: Workbench, text: str, kind: str | None = None) -> None:
    book = pasted_book(text)
    _import(parent, bench, ImportSource("Paste cells", lambda _: book, "pasted", kind=kind))


def take_plan(document: Document, plan: ImportPlan, title: str) -> bool:
    # A first roster brings its own depth; a later import leaves the designer's number of floors alone.
    is_first = not document.project.archetypes and plan.project.floors == document.project.floors
    fits_floors = is_first and plan.kind != "project"
    planned = plan.project if plan.decides_colours else colour_the_uncoloured(plan.project, document.project)
    if fits_floors and document.project == empty_project() and states_floors(planned) and not planned.most_nights:
        planned = as_roguelike(planned)
    if _begins_a_siege(document.project, plan):
        planned = as_tower_defence(planned)
    return document.edit(title, lambda _: with_floors_to_fit(planned) if fits_floors else planned)


def _begins_a_siege(before: Project, plan: ImportPlan) -> bool:
    return plan.kind == "nights" and before == empty_project() and not uses_draws(plan.project)


def _import(parent: QWidget, bench: Workbench, source: ImportSource, path: Path | None = None) -> str | None:
    """Returns the sheet to go on to, if any."""
    bench.document.finish_editing()
    before = bench.document.project
    dialog = ImportDialog(parent, bench.document, source)
    if not run_dialog(dialog) or (plan := dialog.plan) is None:
        return None
    next_sheet = dialog.next_sheet
    kept = remember(plan.project, path, **dialog.preview.choices) if path and plan.kind != "project" else plan.project
    if take_plan(bench.document, replace(plan, project=kept), source.title):
        _show_result(bench, before, plan, dialog.preview.options)
        rest = f" {_STAND_INS}" if _begins_a_siege(before, plan) else ""
        bench.status_message.emit(f"{source.title}: {summary_of(plan)}{rest}")
    return next_sheet


def _show_result(bench: Workbench, before: Project, plan: ImportPlan, options: Options) -> None:
    if plan.kind == "weights":
        ids = [table.id for table in plan.project.tables]
        bench.revealed.emit(("tables", ids.index(options.table)) if options.table in ids else ("floors", 0))
        return
    places = list(changed_places(before, plan.project)) if before.ids == plan.project.ids else [("nights",)]
    part = _PARTS.get(plan.kind, plan.kind)
    of_its_kind = [place for place in places if part in place[:1]]
    if places:
        bench.revealed.emit((of_its_kind or places)[0])
