"""The simulated player and the build list."""

from collections.abc import Sequence
from dataclasses import replace

from spawnwright.edits.siege import players as edits
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.engine.siege.prepare.setup import players_of
from spawnwright.engine.siege.records import SKIPPED
from spawnwright.engine.siege.towers import princess_shoots, tower_bought, upgrade_taken
from spawnwright.gui.forms.bindings import Binding, bind
from spawnwright.gui.forms.fold import WhenUsed
from spawnwright.gui.forms.form import Form, line_up
from spawnwright.gui.grids.grid import Cell
from spawnwright.gui.grids.record_list import RecordList
from spawnwright.gui.pages.board.branches import branch_text, branches_of
from spawnwright.gui.pages.board.plan_panel import PlanPanel
from spawnwright.gui.pages.board.tower_looks import shown
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.controls import action, heading, tool
from spawnwright.gui.widgets.layouts import column, row
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.references import tag_names
from spawnwright.model.siege.rules import Build, Player
from spawnwright.model.siege.towers import Tower


def _upgrade_cell(project: Project, place: Place, standing: Tower) -> Cell:
    entry: Build = project.at(place)
    taken = upgrade_taken(project.towers_here, standing, entry)
    branches = branches_of(project, standing)
    if taken:
        tip = f"Upgrade {standing.label} to {branch_text(taken)}."
        cell = Cell(f"↑ {taken.label}", picture(shown(project, taken)), tip)
    else:
        cell = Cell(f"↑ {entry.tower or 'upgrade'}", tip=f"{standing.label} has no such upgrade.", faint=True)
    if all(branch == taken for branch in branches):
        return cell
    choices = tuple((branch_text(branch), branch.id) for branch in branches)
    branch = bind(Build, "tower", lambda: place, lambda: "an upgrade").styled(
        title="Branch", kind="choice", choices=choices
    )
    binding = replace(branch, get=lambda now: branch.get(now) or branches[0].id)
    return replace(cell, tip=f"{cell.tip}\nDouble-click to choose another branch.", binding=binding)


def _deeds(project: Project, player: int | None) -> list[Cell | str]:
    """What each entry of a build list does, with the kind of tower that it leaves standing."""
    kinds = project.towers_here
    board = Board.of(project.map)
    deeds: list[Cell | str] = []
    for index, entry in enumerate(() if player is None else project.players[player].builds):
        standing = board.towers.get(entry.tile)
        board.carry_out(entry, kinds)
        if entry.action == "upgrade" and standing:
            deeds.append(_upgrade_cell(project, ("players", player or 0, "builds", index), standing))
        elif entry.action == "upgrade":
            deeds.append("upgrade")
        elif bought := tower_bought(kinds, entry):
            deeds.append(Cell(bought.label, picture(bought)))
        else:
            deeds.append(entry.tower or entry.action)
    return deeds


class BuildList(RecordList):
    noun = "build"
    title = "Build list"
    headers = (">#", "Do", "Tile", "Before")
    wide = 1
    ordered = True
    adds = False
    empty = "Choose a brush above the board and place this player's pieces."
    nights: Sequence[int] = ()
    """For each entry, the night before which the previewed run reaches it."""
    _deeds: Sequence[Cell | str] = ()

    def place(self) -> Place | None:
        return None if self.document.player is None else ("players", self.document.player, "builds")

    def refresh(self) -> None:
        listed = self.grid.model().rowCount()
        self._deeds = _deeds(self.project, self.document.player)
        super().refresh()
        if self.document.owner is not None and self.grid.model().rowCount() > listed:  # a brush is adding to it
            self.grid.scrollToBottom()

    def cells(self, index: int, record: Build) -> Sequence[Cell | str]:
        night = self.nights[index] if index < len(self.nights) else None
        if night is None:
            when = Cell("…", faint=True)
        elif night == SKIPPED:
            why = (
                "This entry was skipped in this run. "
                "Its tile was taken, it would have blocked a portal, or there was nothing to sell or upgrade."
            )
            when = Cell("skipped", tip=why, faint=True)
        elif night:
            when = Cell(f"night {night}", tip=f"In this run it is carried out before night {night}.")
        else:
            when = Cell("never", tip="This run ends before the list reaches it.", faint=True)
        tip = f"{when.tip}\nDouble-click to set its earliest night, which is {record.from_night}."
        when = replace(when, tip=tip.strip(), binding=self.field(index, "from_night"))
        return Cell(str(index + 1), faint=True), self._deeds[index], f"{record.x}, {record.y}", when


class PlayerPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        document = self.document

        def field(name: str) -> Binding:
            return bind(Player, name, lambda: ("players", document.player or 0), lambda: "player")

        rename = replace(field("id"), set=lambda project, new: edits.rename_player(project, document.player or 0, new))

        def form(*fields: Binding) -> Form:
            return Form(bench, fields, lambda: document.player is not None)

        building = form(rename, field("skill").styled(blank_text="none: list only"), field("misplace_chance"))
        shooting = form(field("shot_chance"), field("priority_tags").completing(tag_names))
        notes = form(field("notes"))
        line_up([building, shooting, notes])
        self._shooting = WhenUsed(shooting)
        self.builds = BuildList(bench)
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
        self.plan = PlanPanel(bench)
        layout = column(title, building, self._shooting, notes, self.builds, self.plan, grow=self.builds, margin=4)
        layout.setStretchFactor(self.plan, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        for command in self._on_selection:
            command.setEnabled(self.document.player is not None)
        player = players_of(self.project)[self.document.player or 0]
        self._shooting.show_used(princess_shoots(self.project))
        self.builds.setVisible(player.skill is None or bool(player.builds))
        self.plan.setVisible(player.skill is not None or bool(player.limits))

    def _add(self, like: Player | None) -> None:
        if self.document.edit("Add player", lambda project: edits.add_player(project, like)):
            self.document.select_player(len(self.project.players) - 1)

    def _delete(self) -> None:
        index = self.document.player or 0
        self.document.edit(
            f"Delete player {self.project.players[index].id}", lambda project: edits.delete_player(project, index)
        )
