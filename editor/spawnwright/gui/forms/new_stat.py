"""Asking for a new stat, and perhaps its formula."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from spawnwright.edits.records import put
from spawnwright.edits.roster.archetypes import change_each
from spawnwright.gui.document import Document
from spawnwright.gui.widgets.controls import describe, label, toggle
from spawnwright.gui.widgets.dialogs import framed, run_dialog
from spawnwright.model.errors import MalformedError
from spawnwright.model.project import Project
from spawnwright.model.separators import typed_stat

_QUESTION = "Name the stat, such as attack. You can give its value too, such as: threat = hp * attack"


def _with_stat(project: Project, name: str, typed: str, ids: Sequence[str]) -> Project:
    """Without a value, whoever has the stat keeps it as it is."""
    if not name:
        raise MalformedError("A stat needs a name before the =.")

    def added(stats: dict[str, float | str]) -> dict[str, float | str]:
        present = (project.default_stats | stats).get(name, 0.0)
        return stats | {name: typed_stat(typed) if typed else present}

    if ids:
        return change_each(project, ids, lambda each: each.changed(stats=added(each.stats)))
    return put(project, ("default_stats",), added(project.default_stats))


def ask_for_stat(parent: QWidget, document: Document, ids: Sequence[str] = ()) -> str | None:
    """Add it to these archetypes, or without any to the default stats. Gives its name if it was added."""
    document.finish_editing()
    dialog = QDialog(parent)
    line = QLineEdit()
    describe(line, "Add stat")
    for_all = toggle("Give it to every monster, as a default stat", lambda: None, on=not ids)
    for_all.setEnabled(bool(ids))
    framed(dialog, "Add stat", label(_QUESTION, wrap=True), line, for_all, accept="OK")
    if not run_dialog(dialog) or not line.text().strip():
        return None
    name, _, typed = (part.strip() for part in line.text().partition("="))
    holders = () if for_all.isChecked() else ids
    return name if document.edit(f"Add stat {name}", lambda old: _with_stat(old, name, typed, holders)) else None
