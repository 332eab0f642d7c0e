"""Maps to start from, in place of the project's own."""

from itertools import pairwise

from spawnwright.edits.siege.portals import replace_map
from spawnwright.edits.siege.terrain import painted, rectangle
from spawnwright.model.project import Project
from spawnwright.model.siege.map import OPEN, PLOT, ROAD, ROCK, Map

_BENDS = ((0, 3), (5, 3), (5, 9), (10, 9), (10, 3), (15, 3), (15, 9), (19, 9))
_PLOTS = (
    *((2, 2), (3, 4), (6, 2), (4, 6), (6, 5), (6, 8), (4, 10), (8, 10)),
    *((9, 8), (9, 5), (11, 4), (11, 7), (13, 2), (14, 4), (14, 7), (16, 5), (16, 8), (17, 10)),
)


def _road_map(beside: str) -> Map:
    field = Map()
    terrain = (beside * field.width,) * field.height
    road = [tile for start, end in pairwise(_BENDS) for tile in rectangle(field, start, end)]
    return painted(Map(terrain=terrain, portals=_BENDS[:1], routes=(_BENDS,), princess=_BENDS[-1]), road, ROAD)


def open_road(project: Project) -> Project:
    """One portal and a winding road, with towers anywhere beside it."""
    return replace_map(project, _road_map(OPEN))


def road_with_plots(project: Project) -> Project:
    """One portal and a winding road, with towers on plots alone."""
    return replace_map(project, painted(_road_map(ROCK), _PLOTS, PLOT))


def open_field(project: Project) -> Project:
    return replace_map(project, Map())
