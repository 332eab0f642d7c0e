"""Editing packs: the list, the chosen pack's fields, and its members."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QDragEnterEvent, QDropEvent

from spawnwright.analysis.dungeon.spread import uses_difficulty
from spawnwright.edits.records import insert
from spawnwright.edits.tables import rename_pack
from spawnwright.engine.dungeon.floors import table_for
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.gui.forms.bindings import Binding, bind
from spawnwright.gui.forms.fold import WhenUsed
from spawnwright.gui.forms.form import Form, bind_all, line_up
from spawnwright.gui.grids.grid import Cell, archetype_cell
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.pages.floors.encounters import Encounters
from spawnwright.gui.pages.floors.filters import FilteredPanel, Filters
from spawnwright.gui.pages.floors.pack_table import PackTable
from spawnwright.gui.panels.palette import Palette, dragged_archetype
from spawnwright.gui.widgets.controls import hint
from spawnwright.gui.widgets.layouts import boxed, column, focus_first, row, split
from spawnwright.gui.workbench import Workbench
from spawnwright.model.dungeon.floors import Member, Pack
from spawnwright.model.places import position_of, record_of
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import room_names


class Members(RecordList):
    noun = "member"
    title = "Members"
    headers = ("Archetype", ">Count", ">Up to")
    adds = False
    empty = "Drag archetypes here from the palette."

    def __init__(self, bench: Workbench, packs: PackTable) -> None:
        super().__init__(bench)
        self._packs = packs
        self.setAcceptDrops(True)

    def place(self) -> Place | None:
        return None if self._packs.current is None else ("packs", self._packs.current, "members")

    def cells(self, index: int, record: Member) -> Sequence[Cell]:
        who = archetype_cell(roster_of(self.project).get(record.archetype), record.archetype)
        return (
            who,
            self.cell(self.field(index, "count")),
            self.cell(self.field(index, "max_count").styled(blank_text="same")),
        )

    def refresh(self) -> None:
        super().refresh()
        self.setEnabled(True)  # a first member makes the first pack

    def add_member(self, archetype_id: str) -> None:
        if self._packs.current is None:
            self._packs.add()
        place = self.place() or ()
        member = Member(archetype=archetype_id, count=1)
        ids = [each.archetype for each in self.project.at(place)]
        if archetype_id not in ids:
            self.document.edit(f"Add {archetype_id} to a pack", lambda project: insert(project, place, None, member))
        self.grid.pick([*ids, archetype_id].index(archetype_id))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dragged_archetype(event.mimeData()) in roster_of(self.project).index)

    def dropEvent(self, event: QDropEvent) -> None:
        if archetype_id := dragged_archetype(event.mimeData()):
            self.add_member(archetype_id)


class PacksPanel(FilteredPanel):
    def __init__(self, bench: Workbench, filters: Filters) -> None:
        super().__init__(bench, filters)
        packs = PackTable(bench)
        self.packs = packs
        self.members = Members(bench, packs)
        self.encounters = Encounters(bench, filters)
        archetypes = Palette(bench, "Palette", "Drag one onto the members, or press Enter to add it.", with_items=True)
        archetypes.chosen.connect(self.members.add_member)
        form = Form(bench, ["The chosen pack", *self._fields()], lambda: packs.current is not None)
        self._tier = Form(bench, [self._field("tier")], lambda: packs.current is not None)
        line_up([form, self._tier])
        for panel in (self, form, self._tier, self.members):
            packs.picked.connect(panel.invalidate)
        packs.added.connect(partial(self._ask_for_id, form))
        self._shared = WhenUsed(Form(bench, bind_all(Project, "pack_share preferred_room_bonus", ())))
        self._note = hint(
            "This table's entries give packs their floors and weights. The settings below apply only to the main table."
        )
        chosen = column(form, self._tier, self.members, archetypes)
        parts = (
            (boxed(column(packs.tools(self), packs, self._note, self._shared, grow=packs)), 530),
            (boxed(chosen), 280),
            (self.encounters, 430),
        )
        self.setLayout(row(split("packs and members", *parts, grow=(0, 2)), margin=4))

    def _ask_for_id(self, form: Form) -> None:
        form.refresh()
        focus_first(form)

    def _field(self, name: str) -> Binding:
        return bind(Pack, name, lambda: ("packs", self.packs.current or 0), lambda: "pack")

    def _fields(self) -> list[Binding]:
        field = self._field

        def renamed(project: Project, new: str) -> Project:
            return rename_pack(project, project.packs[self.packs.current or 0].id, new)

        return [
            replace(field("id"), set=renamed),
            field("name"),
            field("preferred_room").completing(room_names),
            field("min_floor").styled(blank_text="as its members"),
            field("max_floor").styled(blank_text="as its members"),
        ]

    def refresh(self) -> None:
        floor = self.filters.floor
        query = self.filters.query
        self.packs.refresh(("packs",), table_for(self.project, floor, query).grid.packs[0])
        self.packs.show_for(named_table=query.table is not None)
        self._note.setVisible(query.table is not None and bool(self.project.packs))
        self._shared.show_used(bool(self.project.packs))
        if self.document.owner is None:
            has_tier = any(pack.tier is not None for pack in self.project.packs)
            self._tier.setVisible(has_tier or uses_difficulty(self.project))
        if self.packs.rows.order and not self.packs.chosen():
            self.packs.choose(self.packs.rows.order[:1])

    def reveal(self, place: Place) -> None:
        if "weight" in place:  # its column is hidden for a named table
            self.document.select_table(None)
        if len(place) > 1:
            self.packs.reveal(position_of(record_of(place)))
        self.members.reveal(place)
