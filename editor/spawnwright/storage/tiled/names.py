"""The roles that the names in a map suggest."""

import re

from spawnwright.model.text import slug
from spawnwright.storage.tiled.reading import TiledMap
from spawnwright.storage.tiled.roles import Source, sources

_WORDS = {
    "road": {"road", "path", "track", "lane"},
    "plot": {"plot", "slot", "build", "buildable", "tower", "turret"},
    "rock": {"rock", "obstacle", "collision", "blocked"},
    "portals": {"portal", "spawn", "spawner", "start", "entrance", "entry"},
    "princess": {"princess", "goal", "base", "end", "exit", "finish", "castle", "home"},
}
_FILLERS = {"enemy", "point", "spot", "tile", "layer", "area", "zone", "marker"}
_MOST_PORTALS = 8


def _suits(role: str, source: Source) -> bool:
    """A layer called Base is more often the whole ground, and a line called Path is a route without being told."""
    marks = len(source.tiles) + len(source.shapes)
    if not marks or any(shape.is_polyline for shape in source.shapes):
        return False
    return marks <= {"portals": _MOST_PORTALS, "princess": 1}.get(role, marks)


def suggested_roles(tiled: TiledMap) -> dict[str, str]:
    """Only where every word of a name agrees: Enemy spawn is a portal, and Player start is not."""
    roles = {}
    for name, source in sources(tiled).items():
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\d+", " ", name)
        words = {word.removesuffix("s") for word in slug(spaced).split("_") if word} - _FILLERS
        for role, usual in _WORDS.items():
            if words and words <= {word.removesuffix("s") for word in usual} and _suits(role, source):
                roles[name] = role
    return roles
