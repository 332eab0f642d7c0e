"""Landmarks that an imported map did not give, and that nobody has set since."""

from collections.abc import Iterator

from spawnwright.analysis.problems.problem import Fix, Problem, warning
from spawnwright.model.project import Project


def guessed_landmarks(project: Project) -> Iterator[Problem]:
    siege_map = project.map
    for index, tile in enumerate(siege_map.portals):
        if tile in siege_map.guessed_portals and siege_map.route(index) is None:
            message = f"The imported map does not say where enemies come from: the portal at {tile} is a guess."
            others = tuple(each for each in siege_map.guessed_portals if each != tile)
            fix = Fix("Keep the portal there", "update", (("map",), {"guessed_portals": others}))
            yield warning(project, "portal-not-set", ("map", "portals", index), message, fix)
    if siege_map.princess == siege_map.guessed_princess:
        message = f"The imported map does not say where the goal is: the princess at {siege_map.princess} is a guess."
        fix = Fix("Keep the princess there", "update", (("map",), {"guessed_princess": None}))
        yield warning(project, "goal-not-set", ("map", "princess"), message, fix)
