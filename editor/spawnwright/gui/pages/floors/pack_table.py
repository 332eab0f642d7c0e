"""The packs, with their draggable floor ranges."""

from collections.abc import Collection
from dataclasses import replace
from typing import ClassVar

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHeaderView

from spawnwright.edits.records import insert, update
from spawnwright.edits.tables import delete_packs, rename_pack
from spawnwright.engine.dungeon.packs import follows_its_members, pack_fits
from spawnwright.engine.roster.tiers import Span
from spawnwright.gui.forms.bindings import Binding
from spawnwright.gui.forms.yields import YieldLabel, look_of
from spawnwright.gui.grids.range_table import unbroken_runs
from spawnwright.gui.pages.floors.list_table import ListRows, ListTable
from spawnwright.gui.widgets.dialogs import may_delete
from spawnwright.gui.workbench import Workbench
from spawnwright.model.dungeon.floors import Pack
from spawnwright.model.dungeon.tables import Yield
from spawnwright.model.project import Project
from spawnwright.model.references import pack_uses, place_text
from spawnwright.model.text import unused_name


def _has_own_range(pack: Pack) -> bool:
    return pack.min_floor is not None or pack.max_floor is not None


class PackRows(ListRows):
    record_type = Pack
    columns: ClassVar[dict[str, str]] = {
        "id": "Pack",
        "floors": "Floors",
        "weight": "Weight",
        "members": "Members",
        "odds": "Odds here",
    }
    read_only = (*ListRows.read_only, "members")
    odds_tip = "The chance that an encounter on the floor in view is this pack, as in the heatmap."

    def look(self, at: int) -> YieldLabel:
        return look_of(self.project, Yield("pack", self.records[at].id))

    def shared_looks(self) -> tuple[object, ...]:
        return self.project.archetypes, self.project.tiers

    def spans(self, at: int) -> list[Span]:
        """Its own range, or else each run of floors on which its members meet."""
        pack = self.records[at]
        if not follows_its_members(pack):
            return [Span(pack.min_floor or 1, pack.max_floor, pack.weight, "flat")]
        fits = np.flatnonzero(pack_fits(self.project, pack, 1, self.floors + 1)) + 1
        return [
            Span(first, None if last > self.floors else last, pack.weight, "flat")
            for first, last in unbroken_runs(fits.tolist())
        ]

    def colour(self, at: int) -> str:
        return self.look(at).colour

    def icon(self, at: int) -> QIcon:
        return self.look(at).icon

    def words(self, at: int) -> str:
        return f"{self.look(at).words} {self.records[at].preferred_room or ''}"

    def odds(self, at: int) -> float:
        return float(self.all_odds[at])

    def inherited_from(self, at: int, field: str) -> str:
        pack = self.records[at]
        if field != "floors" or _has_own_range(pack):
            return ""
        return "its members" if pack.tier is None else "its tier and its members"

    def text(self, at: int, field: str) -> str:
        if field == "members":
            return self.look(at).members
        return str(self.records[at].label) if field == "id" else super().text(at, field)


class PackTable(ListTable):
    added = Signal()
    noun = "pack"
    plural = "packs"
    nothing_yet = (
        "No packs yet. A pack is a group of monsters that appear together. Press Add, then drag its members in."
    )
    widths_in_digits = (23, 15, 8, 15, 11)

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, PackRows)
        self.horizontalHeader().setSectionResizeMode(self.rows.fields.index("members"), QHeaderView.ResizeMode.Stretch)

    def show_for(self, *, named_table: bool) -> None:
        """A pack's own range and weight count only in the main table."""
        for field, hidden in {"floors": named_table, "weight": named_table, "members": not named_table}.items():
            self.setColumnHidden(self.rows.fields.index(field), hidden)

    @property
    def current(self) -> int | None:
        """The pack whose fields and members are shown."""
        count = len(self._document.project.packs)
        if not count or (self.search.text() and not self.chosen()):
            return None
        return min(next(iter(self.chosen()), 0), count - 1)

    def name_of(self, at: int) -> str:
        return f"pack {self.rows.records[at].id}"

    def with_range(self, project: Project, at: int, which: int, first: int, last: int | None) -> Project:
        return update(project, ("packs", at), min_floor=first, max_floor=last)

    def binding(self, indices: Collection[int], field: str) -> Binding:
        binding = super().binding(indices, field)
        if field != "id":
            return binding
        return replace(binding, set=lambda project, new: rename_pack(project, project.packs[min(indices)].id, new))

    def _append(self, label: str, originals: list[Pack]) -> None:
        taken = {pack.id for pack in self._document.project.packs}
        count = len(taken)
        packs = []
        for pack in originals:
            packs.append(pack.changed(id=unused_name(pack.id, taken), name=pack.name and f"{pack.name} copy"))
            taken.add(packs[-1].id)
        if self._document.edit(label, lambda project: insert(project, ("packs",), None, *packs)):
            self.go_to(range(count, count + len(packs)))

    def add(self) -> None:
        self._document.finish_editing()
        self._append("Add pack", [Pack(id="new_pack")])
        self.added.emit()

    def duplicate(self) -> None:
        self._document.finish_editing()
        if chosen := self.shown_chosen():
            self._append(f"Duplicate {self.subject(chosen)}", [self.rows.records[at] for at in chosen])

    def delete(self) -> None:
        self._document.finish_editing()
        project = self._document.project
        chosen = self.shown_chosen()
        ids = {project.packs[at].id for at in chosen}
        uses = [f"{used}: {place_text(project, place)}" for used, place in pack_uses(project) if used in ids]
        if chosen and may_delete(self, self.subject(chosen), uses):
            label = f"Delete {self.subject(chosen)}"
            self.choose(())
            self._document.edit(label, lambda project: delete_packs(project, ids))
