"""Leaving tiers behind in two steps, each previewed."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QWidget

from spawnwright.analysis.dungeon.compare import moved_floors
from spawnwright.engine.roster.tiers import inherits, resolved
from spawnwright.gui.document import Document
from spawnwright.gui.forms.bindings import spec_of
from spawnwright.gui.grids.grid import Grid
from spawnwright.gui.widgets.controls import label
from spawnwright.gui.widgets.dialogs import framed, run_dialog
from spawnwright.model.archetype import Archetype
from spawnwright.model.project import Project
from spawnwright.model.text import counted, numbered


def _shown(project: Project, archetype: Archetype) -> dict[str, str]:
    values = {
        name: ("∞" if value is None else str(value)) + " (inherited)" * inherits(archetype, name)
        for name, value in resolved(project, archetype).items()
    }
    return {"tier": "none" if archetype.tier is None else str(archetype.tier), **values}


def preview_migration(parent: QWidget, document: Document, title: str, migrate: Callable[[Project], Project]) -> None:
    document.finish_editing()
    before = document.project
    after = migrate(before)
    rows = []
    for old, new in zip(before.archetypes, after.archetypes, strict=True):
        was = _shown(before, old)
        now = _shown(after, new)
        rows += [
            (old.id, spec_of(Archetype, name).title, was[name], now[name]) for name in was if was[name] != now[name]
        ]
    moved = moved_floors(before, after)
    verdict = f"The odds would move on {numbered('floor', moved)}." if moved else "No floor's odds would move."
    dialog = QDialog(parent)
    grid = Grid(document, "Changes", ("Archetype", "Field", "Before", "After"), "Nothing would change.")
    grid.fill(rows)
    buttons = framed(
        dialog, title, label(f"{counted(len(rows), 'change')}. {verdict}", wrap=True), grid, accept="Apply", grow=grid
    )
    buttons.button(buttons.StandardButton.Ok).setEnabled(bool(rows))
    dialog.resize(620, 440)
    if run_dialog(dialog):
        document.edit(title, migrate)
