"""Who leaks on a night, when and how hurt: found by playing some of a batch's own runs again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median, mode
from typing import NamedTuple, TypeVar

import numpy as np

from spawnwright.analysis.siege.batch import Batch
from spawnwright.engine.nights.schedule import night_schedule
from spawnwright.engine.progress import Progress
from spawnwright.engine.siege.prepared import siege_of
from spawnwright.engine.siege.records import LEAKED, NONE, TICKS_PER_SECOND
from spawnwright.engine.siege.runs import play
from spawnwright.model.project import Project
from spawnwright.model.record import Place
from spawnwright.model.siege.rules import Player

MOST_REPLAYS = 13

Key = TypeVar("Key")


class Leak(NamedTuple):
    time: float
    seed: int
    enemy: int
    """Its number in the recording of that run."""
    archetype: str
    step: Place
    """That spawned it, or its first ancestor."""
    parent: str
    """The id of the archetype that it was born of. Empty if it came out of a portal."""
    portal: int
    """From 1."""
    hp: float
    full_hp: float


@dataclass(frozen=True)
class Leakers:
    """The leaks of one archetype, or of one step."""

    first: Leak
    """Of each run's first, the middle one by time."""
    portals: list[int]
    """The one with most leaks first."""
    hp: float
    hp_share: float
    """Both are medians of what is left."""
    share_of_runs: float
    born_of: str
    """The `parent` of most of them."""


@dataclass(frozen=True)
class Leaks:
    by_archetype: dict[str, Leakers]
    by_step: dict[Place, Leakers]


def _replayed(project: Project, player: Player, number: int, seed: int, progress: Progress) -> list[Leak]:
    siege = siege_of(project, player, number, seed, progress)
    field = play(siege, np.array([seed], np.int64), progress).field
    spawns = iter(night_schedule(project, number).spawns)
    enemies = field.enemies[: field.battle["appeared"][0]]
    steps: list[Place] = []
    for parent in enemies["parent"].tolist():
        steps.append(next(spawns).step if parent == NONE else steps[parent])
    ids = [siege.archetypes[kind].id for kind in siege.setup.stat_blocks["archetype"][enemies["stat_block"]].tolist()]
    ends = enemies[["end_tick", "parent", "portal", "hp", "full_hp"]]
    leaks = []
    for enemy in np.flatnonzero(enemies["fate"] == LEAKED).tolist():
        tick, parent, portal, hp, full_hp = ends[enemy].item()
        born_of = "" if parent == NONE else ids[parent]
        leaks.append(
            Leak(tick / TICKS_PER_SECOND, seed, enemy, ids[enemy], steps[enemy], born_of, portal + 1, hp, full_hp)
        )
    return leaks


def _leakers(leaks: list[Leak], share_of_a_run: float) -> Leakers:
    firsts = sorted({leak.seed: leak for leak in sorted(leaks, reverse=True)}.values())
    return Leakers(
        firsts[(len(firsts) - 1) // 2],
        [portal for portal, _ in Counter(leak.portal for leak in leaks).most_common()],
        median(leak.hp for leak in leaks),
        median(leak.hp / leak.full_hp for leak in leaks),
        len(firsts) * share_of_a_run,
        mode(leak.parent for leak in leaks),
    )


def _grouped(leaks: Sequence[Leak], key: Callable[[Leak], Key], share_of_a_run: float) -> dict[Key, Leakers]:
    groups = defaultdict(list)
    for leak in leaks:
        groups[key(leak)].append(leak)
    return {name: _leakers(group, share_of_a_run) for name, group in groups.items()}


def leaks_of(project: Project, player: Player, batch: Batch, number: int, progress: Progress | None = None) -> Leaks:
    """Of the runs that have a leak, some are taken at even steps from the mildest to the worst."""
    has_leaks = batch.results["leaks"][:, number - 1] > 0
    ranked = batch.ranked_seeds(number, has_leaks)
    seeds = ranked[np.linspace(0, len(ranked) - 1, min(len(ranked), MOST_REPLAYS)).round().astype(int)].tolist()
    leaks = [leak for seed in seeds for leak in _replayed(project, player, number, seed, progress or Progress())]
    share = float(has_leaks.mean()) / max(1, len(seeds))
    return Leaks(_grouped(leaks, lambda leak: leak.archetype, share), _grouped(leaks, lambda leak: leak.step, share))
