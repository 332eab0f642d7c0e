"""Each night's enemies as the loop knows them: evaluated, with their children and what each tower's hit takes."""

import numpy as np

from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.stats import OwnStats, grab_time, night_stats
from spawnwright.engine.siege.prepare.hits import Floats, Hits
from spawnwright.engine.siege.prepare.timing import ticks
from spawnwright.engine.siege.records import CHILD, STAT_BLOCK, TICKS_PER_SECOND, Rows
from spawnwright.model import limits
from spawnwright.model.archetype import Archetype
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.siege.rules import Player
from spawnwright.model.text import number_text


def rows_of(values: list[dict[str, float]], record: np.dtype[np.void]) -> Rows:
    """An array of records, each given by the names of its fields."""
    return np.array([tuple(fields[name] for name in record.names or ()) for fields in values], record)


def unplayable(name: str, value: float) -> str | None:
    """Why the siege cannot play an enemy with this value of a stat, if it cannot."""
    if name in ("hp", "speed") and value <= 0:
        return "it must be above 0"
    if name == "speed" and value * limits.NIGHT_SECONDS < 1:
        return f"it would not cross one tile within the limit of {limits.NIGHT_SECONDS:,} seconds"
    return None


class StatBlocks:
    """Collects the STAT_BLOCKs of a campaign, night after night."""

    def __init__(self, project: Project, player: Player, hp_scale: float = 1) -> None:
        self._hp_scale = hp_scale
        self._project = project
        self._player = player
        self._indices: dict[tuple[int, str, OwnStats], int] = {}
        self._archetypes: dict[str, int] = {}
        self._children: list[dict[str, float]] = []
        self._hits = Hits(project)
        self.fields: list[dict[str, float]] = []

    def index_of(self, number: int, archetype_id: str, own_stats: OwnStats = ()) -> int:
        """The index of a night's stat block. Its children, who must form no cycle, are added with it."""
        key = number, archetype_id, own_stats
        if key not in self._indices:
            self._indices[key] = self._add(number, roster_of(self._project).require(archetype_id), own_stats)
        return self._indices[key]

    def _add(self, number: int, archetype: Archetype, own_stats: OwnStats) -> int:
        stats = night_stats(self._project, archetype, number, own_stats)
        stats["hp"] *= self._hp_scale
        for name, value in stats.items():
            if cause := unplayable(name, value):
                raise DesignError(f"the {name} of {archetype.id} is {number_text(value)}; {cause}.")
        index = self._archetypes.setdefault(archetype.id, len(self._archetypes))
        abilities = archetype.abilities
        children: list[dict[str, float]] = [
            {"stat_block": self.index_of(number, child.archetype), "count": child.count}
            for child in abilities.children
            if child.count
        ]
        priorities = self._player.priority_tags
        self.fields.append(
            {
                "archetype": index,
                "hp": stats["hp"],
                "speed": stats["speed"] / TICKS_PER_SECOND,
                "gold": stats["gold"],
                "size": stats["size"],
                "flies": abilities.flies,
                "crosses": abilities.crosses_walls,
                "grab_ticks": ticks(grab_time(self._project, archetype)),
                "heal": abilities.heal_rate / TICKS_PER_SECOND,
                "heal_radius": abilities.heal_radius,
                "regen": abilities.regen / TICKS_PER_SECOND,
                "hp_spread": abilities.hp_spread,
                "speed_spread": abilities.speed_spread,
                "leak_cost": abilities.leak_cost,
                "rank": next((rank for rank, tag in enumerate(priorities) if tag in archetype.tags), len(priorities)),
                "first_child": len(self._children),
                "end_child": len(self._children) + len(children),
            }
        )
        self._children += children
        self._hits.add(archetype.tags, stats, number)
        return len(self.fields) - 1

    @property
    def archetypes(self) -> list[Archetype]:
        return [roster_of(self._project).require(archetype_id) for archetype_id in self._archetypes]

    @property
    def stat_blocks(self) -> Rows:
        return rows_of(self.fields, STAT_BLOCK)

    @property
    def children(self) -> Rows:
        return rows_of(self._children, CHILD)

    @property
    def hits(self) -> Floats:
        return self._hits.table
