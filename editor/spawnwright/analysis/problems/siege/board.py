"""Problems of the map and of build lists."""

from collections.abc import Iterator

from spawnwright.analysis.problems.problem import Fix, Problem, warning
from spawnwright.engine.siege.prepare.board import Board
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Build


def guessed_landmarks(project: Project) -> Iterator[Problem]:
    siege_map = project.map
    for index, tile in enumerate(siege_map.portals):
        if tile in siege_map.guessed_portals and siege_map.route(index) is None:
            message = f"The imported map does not say where enemies come from: the portal at {tile} is a guess."
            others = tuple(each for each in siege_map.guessed_portals if each != tile)
            fix = Fix("Keep the portal there", "update", (("map",), {"guessed_portals": others}))
            yield warning(project, "portal-not-set", ("map", "portals", index), message, fix)
    if siege_map.princess == siege_map.guessed_princess:
        message = f"The imported map does not say where the goal is. The tile {siege_map.princess} is a guess."
        fix = Fix("Keep the goal there", "update", (("map",), {"guessed_princess": None}))
        yield warning(project, "goal-not-set", ("map", "princess"), message, fix)


def map_problems(project: Project) -> Iterator[Problem]:
    siege_map = project.map
    board = Board.of(siege_map)
    for number in board.cut_off():
        message = f"The portal at {siege_map.portals[number - 1]} has no way to the goal."
        yield warning(project, "portal-cut-off", ("map", "portals", number - 1), message)
    tiles = ((x, y) for y in range(siege_map.height) for x in range(siege_map.width))
    if project.night_count and all(board.occupant(tile) for tile in tiles):
        message = "No tower can be built: the map has no free plot and no open ground."
        yield warning(project, "nowhere-to-build", ("map",), message)


def _why_skipped(project: Project, bare: Board, built: Board, entry: Build) -> tuple[str, str] | None:
    """A problem's code and its reason. `built` has the entries before this one."""
    kinds = project.towers_here
    if occupant := bare.occupant(entry.tile, entry.action):
        return "build-blocked", f"{entry.tile} is {occupant}"
    if entry.action == "upgrade":
        tower = built.towers.get(entry.tile)
        if tower is None:
            return "nothing-to-upgrade", f"no tower stands on {entry.tile} by then"
        if tower.upgrades_to is None:
            return "nothing-to-upgrade", f"{tower.label}, on {entry.tile}, has no upgrade"
        labels = {kind.id: kind.label for kind in kinds}
        if entry.tower and entry.tower in labels and entry.tower not in tower.upgrades:
            offered = " or ".join(labels.get(name, name) for name in tower.upgrades)
            return (
                "no-such-branch",
                f"{tower.label}, on {entry.tile}, can become {offered}, but not {labels[entry.tower]}",
            )
    for tower in kinds:
        if entry.action == "tower" and tower.id == entry.tower and tower.upgrade_only:
            return "tower-not-for-sale", f"{tower.label} can only be reached by an upgrade"
    return None


def build_problems(project: Project) -> Iterator[Problem]:
    bare = Board.of(project.map)
    for index, player in enumerate(project.players):
        built = Board.of(project.map)
        for position, entry in enumerate(player.builds):
            if skipped := _why_skipped(project, bare, built, entry):
                code, reason = skipped
                place = ("players", index, "builds", position)
                fix = Fix("Delete the entry", "remove", (place,))
                yield warning(project, code, place, f"This {entry.action} is skipped: {reason}.", fix)
            else:
                built.carry_out(entry, project.towers_here)
