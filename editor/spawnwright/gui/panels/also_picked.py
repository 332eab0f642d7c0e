"""The offer to keep a guaranteed monster, such as a boss, out of the main table's picks."""

from collections.abc import Callable
from functools import partial

from spawnwright.edits.roster.archetypes import unlist_archetype
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.widgets.controls import button, hint
from spawnwright.gui.widgets.layouts import boxed, column, row
from spawnwright.gui.workbench import Workbench


class AlsoPicked(Panel):
    """Takes no room unless the archetype that `guaranteed` names has a weight."""

    def __init__(self, bench: Workbench, guaranteed: Callable[[], str | None]) -> None:
        super().__init__(bench)
        self._guaranteed = guaranteed
        self._note = hint()
        only = button("Only there", self._unlist, "Set its weight to 0, so that it comes only where it is guaranteed.")
        self._offer = boxed(row(self._note, only, grow=self._note))
        self.setLayout(column(self._offer))

    def refresh(self) -> None:
        roster = roster_of(self.project)
        archetype = roster.get(self._guaranteed() or "")
        spans = roster.spans[roster.index[archetype.id]] if archetype and not archetype.item else []
        self._note.setText(f"{archetype.label} also comes at random, by its weight." if archetype else "")
        self._offer.setVisible(any(span.weight for span in spans))

    def _unlist(self) -> None:
        self.document.finish_editing()
        if name := self._guaranteed():
            self.document.edit(f"Change weight of {name}", partial(unlist_archetype, archetype_id=name))
