"""Choosing colours that stay apart. A choice is written into its record, so no later edit moves it."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from spawnwright.engine.roster.arrays import roster_of
from spawnwright.model.archetype import Archetype
from spawnwright.model.project import Project
from spawnwright.model.siege.tower_lines import lines_of
from spawnwright.model.siege.towers import Tower

# In order of preference. Each reads on the dark and on the light paper.
AUTOMATIC = (
    "#ee5d6c", "#3f8fe8", "#f2c53d", "#2fa866", "#a368e0", "#f08228", "#5fdbe0", "#f79ad3",
    "#a9d94a", "#96613a", "#b8bfd1", "#b82e7a", "#16808c", "#5450c4", "#8c9426", "#c2301f",
    "#f5c9a0", "#8ee6ad", "#69748c", "#e055d0", "#a5a0fa", "#2f7331", "#c49a6c", "#7d3f94",
    "#22b8b0", "#c98d12", "#2861a3", "#b3d9fc", "#8f3648", "#58c93e", "#fa9687", "#e8e88e",
    "#739e85", "#b86e92", "#6ab0e0", "#6b6b3d",
)  # fmt: skip

_FAR_ENOUGH = 150
"""As `_distance` measures: about a fifth of the way from black to white."""
_ALIKE = 100
_CHANNEL_WEIGHTS = (1.4, 2.0, 1.4)
"""The eye tells greens apart best."""


@lru_cache(maxsize=4096)
def _point(css: str) -> tuple[float, ...]:
    digits = css[1:7] if len(css) > 4 else "".join(digit * 2 for digit in css[1:])
    return tuple(channel * weight for channel, weight in zip(bytes.fromhex(digits), _CHANNEL_WEIGHTS, strict=True))


def _distance(first: str, second: str) -> float:
    return math.dist(_point(first), _point(second))


class Paintbox:
    """Hands out the first colour that is far from all in use, or else the farthest of the least used."""

    def __init__(self, in_use: Iterable[str]) -> None:
        self._uses: Counter[str] = Counter()
        self._room: dict[str, float] = dict.fromkeys(AUTOMATIC, _FAR_ENOUGH)
        for colour in in_use:
            self._use(colour)

    def _use(self, colour: str) -> None:
        if colour not in self._uses:
            self._room = {each: min(room, _distance(each, colour)) for each, room in self._room.items()}
        self._uses[colour] += 1

    def take(self) -> str:
        colour = min(AUTOMATIC, key=lambda each: (self._uses[each], -self._room[each]))
        self._use(colour)
        return colour


def _records(project: Project) -> tuple[Archetype | Tower, ...]:
    """Those with a colour to themselves: an upgrade without one has its line's."""
    steps = lines_of(project.towers).values()
    return (*project.archetypes, *(step.tower for step in steps if step.tower.colour or step.level == 1))


def paintbox(project: Project) -> Paintbox:
    return Paintbox(record.shown_colour for record in _records(project))


def colour_of_copy(original: Archetype | Tower, box: Paintbox) -> str:
    """A colour that the designer chose is copied; an automatic one is not."""
    return original.colour if original.colour and original.colour not in AUTOMATIC else box.take()


def colour_the_uncoloured(project: Project, before: Project | None = None) -> Project:
    """Give each archetype and line of towers without a colour its own. Those that `before` holds stay as they are."""
    earlier: tuple[Archetype | Tower, ...] = (*before.archetypes, *before.towers) if before else ()
    spared = {(type(record), record.id) for record in earlier}
    spared |= {(Tower, name) for name, step in lines_of(project.towers).items() if step.level > 1}

    def wants_one(record: Archetype | Tower) -> bool:
        return not record.colour and (type(record), record.id) not in spared

    box = Paintbox(record.shown_colour for record in _records(project) if not wants_one(record))
    for part in ("archetypes", "towers"):
        records = getattr(project, part)
        if any(map(wants_one, records)):
            coloured = tuple(each.changed(colour=box.take()) if wants_one(each) else each for each in records)
            project = project.changed(**{part: coloured})
    return project


def has_like_colours(project: Project) -> bool:
    """Whether two archetypes have colours made from their ids that are hard to tell apart."""
    uncoloured = roster_of(project).where("uncoloured", lambda each: not each.colour).nonzero()[0]
    colours = [project.archetypes[index].shown_colour for index in uncoloured[: len(AUTOMATIC)].tolist()]
    return any(_distance(*pair) < _ALIKE for pair in combinations(colours, 2))
