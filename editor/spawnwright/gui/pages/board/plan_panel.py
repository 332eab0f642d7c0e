"""A planner's limits, and what its plan bought in the previewed run."""

from collections.abc import Sequence

from spawnwright.edits.records import update
from spawnwright.engine.parts_used import uses_walls
from spawnwright.engine.siege.recording import Recording
from spawnwright.engine.siege.records import PIT, SELL, UPGRADE, WALL
from spawnwright.gui.forms.bindings import Binding, Spec
from spawnwright.gui.forms.fold import Fold
from spawnwright.gui.grids.grid import Cell, Grid, bound_cell
from spawnwright.gui.pages.board.tower_looks import shown
from spawnwright.gui.panels.figure_cells import waste_text
from spawnwright.gui.panels.panel import Panel
from spawnwright.gui.pictures import picture
from spawnwright.gui.widgets.controls import heading, label
from spawnwright.gui.widgets.layouts import boxed, bring_forward, column
from spawnwright.gui.workbench import Workbench
from spawnwright.model.project import Project
from spawnwright.model.record import Place, Tile
from spawnwright.model.siege.towers import ALL_TOWERS, PIECE_LIMITS

_MOST = Spec(
    "Limit", "The most that this player may buy. Leave it empty for no limit.", "whole", blank=None, blank_text="any"
)


def _limit_cell(project: Project, name: str) -> Cell:
    if tower := next((kind for kind in project.towers if kind.id == name), None):
        return Cell(tower.label, picture(shown(project, tower)))
    return Cell("all towers" if name == ALL_TOWERS else name)


def _purchase(recording: Recording, action: int, kind: int) -> Cell:
    if action in (WALL, PIT):
        return Cell("wall" if action == WALL else "pit")
    if action == SELL:
        return Cell("sell", tip="Sell what stands there, to make room for the next purchase.")
    tower = shown(recording.project, recording.siege.towers[kind])
    if action == UPGRADE:
        return Cell(f"↑ {tower.label}", picture(tower), tip=f"Upgrade to {tower.label}")
    return Cell(tower.label, picture(tower))


class PlanPanel(Panel):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._tiles: list[Tile] = []
        self.limits = Grid(self.document, "Limits", ("Piece", ">At most"), "")
        self.limits.fit_rows(5)
        self._fold = Fold("Limits", boxed(column(self.limits)))
        self.purchases = Grid(
            self.document, "Bought by plan", ("Do", "Tile", "Before"), "This player has bought nothing yet in this run."
        )
        self.waste = label(wrap=True)
        self.setLayout(column(self._fold, heading("Bought by plan"), self.purchases, self.waste, grow=self.purchases))

    def _binding(self, index: int, name: str) -> Binding:
        def write(project: Project, most: int | None) -> Project:
            limits = project.players[index].limits | {name: most}
            return update(project, ("players", index), limits={k: v for k, v in limits.items() if v is not None})

        return Binding(_MOST, lambda project: project.players[index].limits.get(name), write, lambda: name)

    def refresh(self) -> None:
        index = self.document.player
        if index is None:
            return
        self.waste.setText(waste_text(self.project.players[index]))
        self.waste.setVisible(bool(self.waste.text()))
        limits = self.project.players[index].limits
        pieces = PIECE_LIMITS if uses_walls(self.project) else [ALL_TOWERS]
        names = dict.fromkeys([*pieces, *(tower.id for tower in self.project.towers_here), *limits])
        self.limits.fill(
            [(_limit_cell(self.project, name), bound_cell(self.document, self._binding(index, name))) for name in names]
        )
        self._fold.show_used(bool(limits), index)

    def show_purchases(self, recording: Recording | None) -> None:
        rows: list[Sequence[Cell | str]] = []
        self._tiles = []
        if recording:
            for entry in recording.planned:
                x, y = recording.board.tile(entry["tile"])
                self._tiles.append((x, y))
                deed = _purchase(recording, entry["action"], entry["kind"])
                where = Cell(f"{x}, {y}", tip="The tile that the player aimed for. A misplaced piece lands beside it.")
                rows.append((deed, where, f"night {entry['night']}"))
        self.purchases.fill(rows)

    @property
    def selected_tiles(self) -> list[Tile]:
        return [self._tiles[row] for row in self.purchases.selected_rows()]

    def reveal(self, place: Place) -> None:
        bring_forward(self.limits)
