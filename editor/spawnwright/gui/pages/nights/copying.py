"""Asking which nights to copy to which level."""

from PySide6.QtWidgets import QDialog

from spawnwright.edits.nights.rules import copy_nights
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import Choice, ViewNumber, hint
from spawnwright.gui.widgets.dialogs import framed, run_dialog
from spawnwright.gui.widgets.layouts import row
from spawnwright.model.text import numbered

_WHAT_GOES = "They go to its end, with the enemies, bonus and hp factor that they have here."


def copy_to_another_level(panel: Panel) -> None:
    document = panel.document
    document.finish_editing()
    project = panel.project
    number = (document.night or 0) + 1
    first = ViewNumber("First night", 1, project.night_count, number, lambda: None)
    last = ViewNumber("Last night", 1, project.night_count, number, lambda: None)
    level = Choice("To level", [(each.label, each.id) for each in project.other_levels], lambda: None, width=20)
    dialog = QDialog(panel)
    nights = row("Copy nights", first, "to", last, "into", level, grow=level)
    framed(dialog, "Copy nights to another level", nights, hint(_WHAT_GOES), accept="Copy")
    if not run_dialog(dialog):
        return
    low, high = sorted((first.value(), last.value()))
    what = numbered("night", range(low, high + 1))
    target = level.value
    if document.edit(f"Copy {what} to {target}", lambda shown: copy_nights(shown, range(low - 1, high), target)):
        document.select_night(panel.project.night_count - (high - low) - 1)
        panel.bench.status_message.emit(f"Copied {what} of {project.level.label} to the end of this level.")
