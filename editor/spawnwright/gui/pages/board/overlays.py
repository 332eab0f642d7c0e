"""What is drawn over the board, and the lengths of the paths."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from spawnwright.engine.formula import FormulaError
from spawnwright.engine.nights.schedule import active_portals
from spawnwright.engine.roster.arrays import remembered
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.engine.siege.prepare.routes import route_length
from spawnwright.gui.pages.board.actors import Actors
from spawnwright.gui.pages.board.board_view import Scene
from spawnwright.gui.pages.board.markings import lines_by_traffic
from spawnwright.gui.widgets.controls import heading, toggle
from spawnwright.gui.widgets.layouts import column
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import Route
from spawnwright.model.text import counted


def _lengths(paths: list[list[Tile]], routes: list[Route]) -> str:
    steps = [len(path) - 1 for path in paths if path] + [round(route_length(route), 1) for route in routes]
    if not steps:
        return "no way"
    return counted(min(steps), "tile") if min(steps) == max(steps) else f"{min(steps):g}–{max(steps):g} tiles"


def _has_ghosts(project: Project) -> bool:
    return any(archetype.abilities.crosses_walls for archetype in project.archetypes)


class Overlays(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        tell = self.changed.emit
        self.walkers = toggle(
            "Walkers' paths", tell, "Solid lines show where enemies walk from each open portal.", on=True
        )
        self.ghosts = toggle(
            "Ghosts' paths", tell, "Dotted lines show where enemies go if they can cross single walls."
        )
        self.cover = toggle(
            "Tower cover", tell, "How far each tower shoots. A dashed circle is for shots from the goal."
        )
        self.deaths = toggle("Where enemies die", tell, "A cross for each kill of the whole night.")
        self.damage = toggle("Damage per tower", tell, "The damage that each tower does in the whole night.")
        layout = column(heading("Show"), self.walkers, self.ghosts, self.cover, self.deaths, self.damage)
        layout.setSpacing(2)
        self.setLayout(layout)

    def scene(
        self,
        project: Project,
        number: int | None,
        board: Board,
        actors: Actors | None,
        badges: Sequence[tuple[Tile, str]] = (),
    ) -> Scene:
        """With no night `number`, every portal is open."""
        try:
            active = len(project.map.portals) if number is None else active_portals(project, number)
        except FormulaError:
            active = 0
        walkers = board.paths()[:active]
        ghosts = board.paths(1)[:active]
        routes = [route for route in board.map.routes[:active] if route]
        self.walkers.setText(f"Walkers' paths: {_lengths(walkers, routes)}")
        self.ghosts.setText(f"Ghosts' paths: {_lengths(ghosts, routes)}")
        self.ghosts.setVisible(self.ghosts.isChecked() or remembered(project, _has_ghosts))
        if actors and self.damage.isChecked():
            badges = [((int(each["x"]), int(each["y"])), f"{each['damage']:.0f}") for each in actors.recording.shooters]
        random_ways = {}
        if project.siege.random_ways:
            walkers = []
            ghosts = []
            for crosses, wanted in enumerate((self.walkers, self.ghosts)):
                if wanted.isChecked():
                    random_ways[crosses > 0] = lines_by_traffic(board.random_steps(active, crosses))
        return Scene(
            board,
            project,
            active,
            walkers if self.walkers.isChecked() else [],
            ghosts if self.ghosts.isChecked() else [],
            random_ways,
            routes if self.walkers.isChecked() else [],
            self.cover.isChecked(),
            self.deaths.isChecked(),
            list(badges),
            actors,
        )
