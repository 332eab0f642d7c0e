"""A wave table from the clipboard, which fills the nights that it names."""

from PySide6.QtWidgets import QWidget

from spawnwright.edits.roster.colours import colour_the_uncoloured
from spawnwright.gui.widgets.dialogs import tell
from spawnwright.gui.workbench import Workbench


def paste_waves(bench: Workbench, parent: QWidget, text: str) -> bool:
    """False if the text is no wave table. Raises `MalformedError`."""
    if "\t" not in text:
        return False
    from spawnwright.storage.sheets.parts import nights, wave_columns
    from spawnwright.storage.sheets.plan import Options
    from spawnwright.storage.sheets.reading.files import pasted_book

    project = bench.document.project
    (sheet,) = pasted_book(text).sheets
    if not wave_columns.is_pasted_waves(project, sheet):
        return False
    plan = nights.plan(project, sheet, Options())
    if plan.project is project:
        bench.status_message.emit("These nights are already as the table has them.")
    elif bench.document.edit("Paste waves", lambda _: colour_the_uncoloured(plan.project, project)):
        bench.status_message.emit(f"Pasted waves: {plan.summary.lower()}.")
        if plan.added or plan.skipped or any(use.sample and not use.fields for use in plan.columns):
            tell(parent, "The waves were pasted.", "\n".join(plan.notes))
    return True
