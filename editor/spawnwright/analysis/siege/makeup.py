"""What each night of the campaign is made of."""

from collections import Counter
from dataclasses import dataclass, field

from spawnwright.engine.nights.schedule import require_room
from spawnwright.engine.nights.tally import tally
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import roster_of
from spawnwright.engine.roster.children import family_heads
from spawnwright.engine.roster.stats import OwnStats, night_stats
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project


@dataclass(frozen=True)
class NightMakeup:
    counts: Counter[str] = field(default_factory=Counter)
    """Those that come out of the portals, by archetype."""
    heads: int = 0
    """With all their children."""
    hp: float = 0.0
    """With all their children."""
    trouble: str = ""
    """Why the night cannot be counted, if it cannot."""


@dataclass(frozen=True)
class Makeup:
    nights: list[NightMakeup] = field(default_factory=list)
    archetypes: list[str] = field(default_factory=list)
    """The ids, in order of first appearance."""
    playable: int = 0
    """How many nights a run can play from the first."""
    trouble: str = ""
    """What stops it there, short of the last night."""


def _night_makeup(project: Project, number: int) -> NightMakeup:
    known: dict[tuple[str, OwnStats], float] = {}

    def family_hp(archetype_id: str, own: OwnStats) -> float:
        archetype = roster_of(project).get(archetype_id)
        if archetype is None:
            raise DesignError(f"There is no archetype '{archetype_id}'.")
        if (archetype_id, own) not in known:
            children = [child for child in archetype.abilities.children if child.count]
            brood = sum(child.count * family_hp(child.archetype, ()) for child in children)
            known[archetype_id, own] = night_stats(project, archetype, number, own)["hp"] + brood
        return known[archetype_id, own]

    counts: Counter[str] = Counter()
    heads = 0
    hp = 0.0
    for (archetype_id, own), count in tally(project, number).items():
        counts[archetype_id] += count
        heads += count * family_heads(project, archetype_id)  # first, since it refuses a cycle of children
        hp += count * family_hp(archetype_id, own)
    return NightMakeup(counts, heads, hp)


def night_makeup(project: Project, number: int) -> NightMakeup:
    try:
        return _night_makeup(project, number)
    except DesignError as error:
        return NightMakeup(trouble=f"Night {number}: {error}")


def _playable(nights: list[NightMakeup]) -> tuple[int, str]:
    heads = 0
    for number, night in enumerate(nights, 1):
        if night.trouble:
            return number - 1, night.trouble
        heads += night.heads
        try:
            require_room(heads, number)
        except DesignError as error:
            return number - 1, str(error)
    return len(nights), ""


def makeup_of(project: Project, progress: Progress | None = None) -> Makeup:
    nights = []
    for number in range(1, project.night_count + 1):
        if progress:
            progress.check()
        nights.append(night_makeup(project, number))
    archetypes = dict.fromkeys(archetype_id for night in nights for archetype_id in night.counts)
    return Makeup(nights, list(archetypes), *_playable(nights))
