"""The brushes that there are: for the map, and for a player's build list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from spawnwright.edits.siege import builds, portals, terrain
from spawnwright.edits.siege.players import add_player
from spawnwright.engine.parts_used import uses_walls
from spawnwright.gui.pages.board.strokes import Paint, Press, Stroke, moving, painting, routing
from spawnwright.model.project import Project
from spawnwright.model.record import Tile
from spawnwright.model.siege.map import PLOT, ROAD, ROCK
from spawnwright.model.siege.rules import Action
from spawnwright.model.siege.towers import Tower
from spawnwright.model.text import counted


@dataclass(frozen=True)
class Brush:
    name: str
    doing: str
    icon: str
    advice: str
    begin: Callable[[Press], Stroke | None]
    shaped: bool = False
    """Whether it paints rectangles and fills."""
    tower: Tower | None = None
    """The kind that it builds."""


_UNBUILDING = "Take a tile out of the build list"
_ERASING = "Erase ground and portals"


def _unbuild(project: Project, player: int, tiles: Sequence[Tile]) -> Project:
    return builds.erase_builds(project, player, tiles) if project.players else project


def _erase(project: Project, _: int, tiles: Sequence[Tile]) -> Project:
    return portals.erase(project, tiles)


def _list_brush(name: str, doing: str, icon: str, advice: str, paint: Paint, *, drags: bool = True) -> Brush:
    def begin(press: Press) -> Stroke:
        return painting(_UNBUILDING, press, _unbuild) if press.erasing else painting(doing, press, paint, drags=drags)

    return Brush(name, doing, icon, f"{advice} Right-click takes a tile out of the list.", begin, shaped=True)


def _building(action: Action, tower: str | None = None) -> Paint:
    def paint(project: Project, player: int, tiles: Sequence[Tile]) -> Project:
        return builds.add_builds(project if project.players else add_player(project), player, action, tiles, tower)

    return paint


def _ground_brush(name: str, doing: str, icon: str, advice: str, ground: str) -> Brush:
    def begin(press: Press) -> Stroke:
        if press.erasing:
            return painting(_ERASING, press, _erase)
        return painting(doing, press, lambda project, _, tiles: terrain.paint_ground(project, tiles, ground))

    return Brush(name, doing, icon, f"{advice} Right-click erases.", begin, shaped=True)


def _landmark_brush(name: str, doing: str, icon: str, place: Callable[[Project, Tile], Project]) -> Brush:
    def begin(press: Press) -> Stroke:
        press = replace(press, shape="freehand")
        if press.erasing:
            return painting(_ERASING, press, _erase)
        return painting(doing, press, lambda project, _, tiles: place(project, tiles[0]), drags=False)

    return Brush(name, doing, icon, f"Click a tile to {doing.lower()}. Right-click erases.", begin)


def tower_brush(tower: Tower) -> Brush:
    advice = f"From {tower.cost:g} gold, range {counted(tower.range, 'tile')}."
    brush = _list_brush(tower.label, f"Build {tower.label}", "", advice, _building("tower", tower.id), drags=False)
    return replace(brush, tower=tower)


def branch_brush(branch: Tower) -> Brush:
    return replace(UPGRADE, begin=lambda press: painting(UPGRADE.doing, press, _building("upgrade", branch.id)))


MOVE = Brush(
    "Move",
    "Drag things on the board",
    "cursor-move",
    "Drag a portal, the goal, a piece or a route's point.",
    moving,
)
UPGRADE = _list_brush(
    "Upgrade", "Upgrade towers", "arrow-up-bold", "Click a tower to upgrade it.", _building("upgrade"), drags=False
)
ROUTE = Brush(
    "Route",
    "Draw routes",
    "vector-polyline",
    (
        "Click a portal, then its route's points. "
        "Drag a point or a line; hold Shift for small steps. Right-click removes a point."
    ),
    routing,
)
_OPEN_GROUND_BRUSHES = (
    _list_brush("Wall", "Build walls", "wall", "Walkers go round walls.", _building("wall")),
    _list_brush("Pit", "Dig pits", "ellipse", "Pits slow walkers.", _building("pit")),
)
_TAKING_BRUSHES = (
    _list_brush("Sell", "Sell pieces", "cash", "Click a piece to sell it.", _building("sell")),
    Brush(
        "Unbuild",
        _UNBUILDING,
        "eraser",
        "Click a tile to remove it from the build list.",
        lambda press: painting(_UNBUILDING, press, _unbuild),
        shaped=True,
    ),
)
MAP_BRUSHES = (
    _ground_brush("Road", "Paint road", "road-variant", "Enemies walk on road. Nothing can be built there.", ROAD),
    _ground_brush(
        "Plot", "Paint plots", "crop-square", "A tower can be built on a plot. Enemies cannot walk there.", PLOT
    ),
    _ground_brush("Rock", "Paint rock", "terrain", "Nobody can walk or build on rock.", ROCK),
    Brush(
        "Erase",
        _ERASING,
        "eraser",
        "Leaves open ground, where enemies walk and players build.",
        lambda press: painting(_ERASING, press, _erase),
        shaped=True,
    ),
    _landmark_brush("Portal", "Add a portal", "circle-double", portals.add_portal),
    _landmark_brush("Goal", "Move the goal", "flag", portals.move_princess),
    ROUTE,
)


def build_brushes(project: Project) -> tuple[Brush, ...]:
    """All but those of the towers."""
    kinds = project.towers_here
    upgrade = [UPGRADE] if any(tower.upgrades_to for tower in kinds) else []
    on_open_ground = _OPEN_GROUND_BRUSHES if uses_walls(project) else ()
    return (*_TAKING_BRUSHES, *upgrade, *on_open_ground)
