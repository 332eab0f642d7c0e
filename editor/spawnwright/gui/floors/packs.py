"""Editing packs: the list, the chosen pack's fields, and its members."""

from collections.abc import Sequence

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractItemView

from spawnwright.edits.records import insert
from spawnwright.engine.packs import pack_odds
from spawnwright.engine.roster import roster_of
from spawnwright.gui.floors.encounters import Encounters
from spawnwright.gui.floors.filters import Filters
from spawnwright.gui.widgets.bindings import bind
from spawnwright.gui.widgets.form import Form, bind_all
from spawnwright.gui.widgets.grid import Cell, archetype_cell
from spawnwright.gui.widgets.layouts import boxed, column, row, split
from spawnwright.gui.widgets.palette import Palette, dragged_archetype
from spawnwright.gui.widgets.panel import Panel
from spawnwright.gui.widgets.record_list import RecordList
from spawnwright.gui.workbench import Workbench
from spawnwright.model.floors import Member, Pack
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import room_names
from spawnwright.model.text import percent_text, unused_name


class PackList(RecordList):
    noun, title, headers = "pack", "Packs", ("Pack", ">Weight", ">Odds here")
    empty = "None yet. Press +, then drag members in."

    def __init__(self, bench: Workbench, filters: Filters) -> None:
        super().__init__(bench)
        self._filters = filters
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        filters.changed.connect(self.invalidate)

    def place(self) -> Place:
        return ("packs",)

    def cells(self, index: int, record: Pack) -> Sequence[Cell]:
        odds = pack_odds(self.project, self._filters.floor, self._filters.query.room)
        p = next((p for pack, p in odds if pack.id == record.id), 0.0)
        chance = Cell(percent_text(p), tip="Its chance among the packs of the floor and room above.", faint=not p)
        return Cell(record.label), self.cell(self.field(index, "weight")), chance

    def new_record(self) -> Pack:
        return Pack(id=unused_name("pack", {pack.id for pack in self.project.packs}))

    @property
    def chosen(self) -> int | None:
        return min(self.grid.row or 0, len(self.project.packs) - 1) if self.project.packs else None

    def refresh(self) -> None:
        super().refresh()
        if self.grid.row is None and self.project.packs:
            self.grid.pick(0)


class Members(RecordList):
    noun, title, headers, adds = "member", "Members", ("Archetype", ">Count", ">Up to"), False
    empty = "Drag archetypes here from the palette."

    def __init__(self, bench: Workbench, packs: PackList) -> None:
        super().__init__(bench)
        self._packs = packs
        self.setAcceptDrops(True)

    def place(self) -> Place | None:
        return None if self._packs.chosen is None else ("packs", self._packs.chosen, "members")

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
        if self._packs.chosen is None:
            self._packs.add(self._packs.new_record())
        place, member = self.place() or (), Member(archetype=archetype_id, count=1)
        ids = [each.archetype for each in self.project.at(place)]
        if archetype_id not in ids:
            self.document.edit(f"Add {archetype_id} to a pack", lambda project: insert(project, place, None, member))
        self.grid.pick([*ids, archetype_id].index(archetype_id))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dragged_archetype(event.mimeData()) in roster_of(self.project).index)

    def dropEvent(self, event: QDropEvent) -> None:
        if archetype_id := dragged_archetype(event.mimeData()):
            self.add_member(archetype_id)


class PacksPanel(Panel):
    def __init__(self, bench: Workbench, filters: Filters) -> None:
        super().__init__(bench)
        self.packs = packs = PackList(bench, filters)
        self.members, self.encounters = Members(bench, packs), Encounters(bench, filters)
        archetypes = Palette(bench, "Palette", "Drag one onto the members, or press Enter to add it.")
        archetypes.chosen.connect(self.members.add_member)
        fields = {
            name: bind(Pack, name, lambda: ("packs", packs.chosen or 0), lambda: "pack")
            for name in ("id", "name", "preferred_room", "min_floor", "max_floor")
        }
        fields["preferred_room"] = fields["preferred_room"].completing(room_names)
        fields |= {name: fields[name].styled(blank_text="as its members") for name in ("min_floor", "max_floor")}
        form = Form(bench, ["The chosen pack", *fields.values()], lambda: packs.chosen is not None)
        for panel in (form, self.members):
            packs.grid.picked.connect(panel.invalidate)
        shared = Form(bench, bind_all(Project, "pack_share preferred_room_bonus", ()))
        parts = (
            (boxed(column(packs, shared, grow=packs)), 290),
            (boxed(column(form, self.members, grow=self.members)), 290),
            (archetypes, 170),
            (self.encounters, 490),
        )
        self.setLayout(row(split("packs", *parts, grow=(0, 1, 3)), margin=4))

    def reveal(self, place: Place) -> None:
        self.packs.reveal(place[:2])
        self.members.reveal(place)
