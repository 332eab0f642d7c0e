"""The siege's inputs: the player and the build list, the map, and the rules."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from spawnwright.edits import siege as edits
from spawnwright.engine.siege.records import SKIPPED
from spawnwright.gui.widgets.bindings import Binding, Spec, bind
from spawnwright.gui.widgets.controls import action, heading, hint, tool
from spawnwright.gui.widgets.form import Form
from spawnwright.gui.widgets.grid import Cell
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.widgets.panel import Panel
from spawnwright.gui.widgets.record_list import RecordList
from spawnwright.gui.workbench import Workbench
from spawnwright.model import limits
from spawnwright.model.record import Place
from spawnwright.model.references import tag_names
from spawnwright.model.siege import Build, Player


class BuildList(RecordList):
    noun, title, headers, wide = "build", "Build list", (">#", "Do", "Tile", "Built before"), 3
    ordered, adds = True, False
    empty = "Take a brush above the board and paint this player's maze."
    nights: Sequence[int] = ()
    """For each entry, the night before which the previewed run reaches it."""

    def place(self) -> Place | None:
        return None if self.document.player is None else ("players", self.document.player, "builds")

    def refresh(self) -> None:
        listed = self.grid.model().rowCount()
        super().refresh()
        if self.document.owner is not None and self.grid.model().rowCount() > listed:  # a brush is adding to it
            self.grid.scrollToBottom()

    def cells(self, index: int, record: Build) -> Sequence[Cell | str]:
        night = self.nights[index] if index < len(self.nights) else None
        if night is None:
            when = Cell("…", faint=True)
        elif night == SKIPPED:
            when = Cell(
                "blocked this run", tip="In this run its tile was taken, or it would have cut a portal off.", faint=True
            )
        elif night:
            when = Cell(f"night {night}", tip=f"In this run it becomes affordable before night {night}.")
        else:
            when = Cell("never", tip="In this run the gold never reaches it.", faint=True)
        return Cell(str(index + 1), faint=True), record.action, f"{record.x}, {record.y}", when


class PlayerPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        document = self.document

        def field(name: str) -> Binding:
            return bind(Player, name, lambda: ("players", document.player or 0), lambda: "player")

        rename = replace(field("id"), set=lambda project, new: edits.rename_player(project, document.player or 0, new))
        fields = [
            rename,
            field("misplace_chance"),
            field("shot_chance"),
            field("priority_tags").completing(tag_names),
            field("notes"),
        ]
        form, self.builds = Form(bench, fields, lambda: document.player is not None), BuildList(bench)
        add = action(self, "Add player", lambda: self._add(None), icon="plus")
        self._on_selection = [
            action(
                self,
                "Duplicate player",
                lambda: self._add(self.project.players[document.player or 0]),
                icon="content-duplicate",
            ),
            action(self, "Delete player", self._delete, icon="delete-outline"),
        ]
        title = row(heading("Simulated player"), None, *map(tool, (add, *self._on_selection)))
        self.setLayout(column(title, form, self.builds, grow=self.builds, margin=4))

    def refresh(self) -> None:
        for command in self._on_selection:
            command.setEnabled(self.document.player is not None)

    def _add(self, like: Player | None) -> None:
        if self.document.edit("Add player", lambda project: edits.add_player(project, like)):
            self.document.select_player(len(self.project.players) - 1)

    def _delete(self) -> None:
        index = self.document.player or 0
        self.document.edit(
            f"Delete player {self.project.players[index].id}", lambda project: edits.delete_player(project, index)
        )


class PortalList(RecordList):
    noun, title, headers, wide = "portal", "Portals, in opening order", (">#", "Tile"), 1
    ordered, adds = True, False
    empty = "Take the Portal brush and click the board."

    def place(self) -> Place:
        return ("map", "portals")

    def delete(self) -> None:
        tiles = [self.project.map.portals[at] for at in self.grid.selected_rows()]
        self.document.edit("Delete portal", lambda project: reduce(edits.erase_tile, tiles, project))

    def cells(self, index: int, record: Any) -> Sequence[Cell | str]:
        return str(index + 1), f"{record[0]}, {record[1]}"


class MapPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        side = f"From 1 to {limits.MAP_SIDE}. The map grows and shrinks at its right and bottom edges."
        width = Binding(
            Spec("Width", side, "whole", "tiles"),
            lambda project: project.map.width,
            lambda project, tiles: edits.resize_map(project, tiles, project.map.height),
        )
        height = Binding(
            Spec("Height", side, "whole", "tiles"),
            lambda project: project.map.height,
            lambda project, tiles: edits.resize_map(project, project.map.width, tiles),
        )
        self.portals = PortalList(bench)
        advice = hint("Paint rock, portals and the princess with the brushes above the board.")
        self.setLayout(column(Form(bench, [width, height]), advice, self.portals, grow=self.portals, margin=4))
