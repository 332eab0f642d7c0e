"""Whose odds are in view, and the odds that they are compared with."""

from spawnwright.analysis.dungeon.measures import archetypes_named
from spawnwright.analysis.dungeon.pinned import Pin
from spawnwright.gui.document import Document
from spawnwright.model.dungeon.tables import Yield


class Focus:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.pack: str | None = None
        """The id of a pack that was clicked. It counts while no archetype is selected."""
        self._pin: Pin | None = None

    @property
    def subjects(self) -> list[Yield]:
        if self._document.selected:
            return archetypes_named(self._document.selected)
        return [Yield("pack", pack.id) for pack in self._document.project.packs if pack.id == self.pack]

    @property
    def pin(self) -> Pin | None:
        self.follow()
        return self._pin

    def set_pinned(self, pinned: bool) -> None:
        self._pin = Pin(self._document.project) if pinned else None

    def follow(self) -> None:
        """Call after every edit, on whichever page it is made."""
        if self._document.selected:
            self.pack = None
        if self._pin is not None:
            self._pin.follow(self._document.project)
