"""Each floor's worst room, beside what a player can handle by then."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spawnwright.analysis.dungeon.run import values_in_run
from spawnwright.analysis.dungeon.run.figures import NINETY_FIVE, amount_text
from spawnwright.analysis.dungeon.run.rooms import FloorRooms, sampled_rooms
from spawnwright.analysis.dungeon.run.sources import RunSources
from spawnwright.analysis.siege.batch import DEFAULT_SEED
from spawnwright.engine.dungeon.floors import odds_grid
from spawnwright.engine.dungeon.layout import layout_of
from spawnwright.engine.dungeon.tables.depth import named_table
from spawnwright.engine.progress import Progress
from spawnwright.engine.roster.arrays import Floats, roster_of
from spawnwright.engine.roster.stat_names import stat_names
from spawnwright.engine.roster.stats import named_value
from spawnwright.model import limits
from spawnwright.model.dungeon.danger import Danger
from spawnwright.model.errors import DesignError
from spawnwright.model.project import Project
from spawnwright.model.text import number_text, suggestion

_TYPICAL = 0.5
_UNLUCKY = 0.95
_MOST_NAMED = 3
_DIGITS = 9  # sums that differ only past these are equal


class Estimate(NamedTuple):
    """A value of the sampled runs, and the ends of its 95% interval."""

    value: float
    low: float
    high: float


class Cause(NamedTuple):
    archetype: str
    share: float
    """Of a worst room's danger, on average over the runs that are at least this bad."""


class WorstRoom(NamedTuple):
    danger: Estimate
    causes: list[Cause]
    """The largest first."""


@dataclass(frozen=True)
class FloorDanger:
    number: int
    typical: WorstRoom
    """Half of the runs have a worse one."""
    unlucky: WorstRoom
    """One run of 20 has a worse one."""
    xp: Estimate
    """What a typical player has on arriving, having killed everything on the floors before."""
    level: int
    can_handle: Estimate
    """At that level. Its interval is that of the xp."""

    def outruns(self, room: WorstRoom) -> bool:
        """Only where the intervals do not overlap, so that chance in the sample names no floor."""
        return room.danger.low > self.can_handle.high


@dataclass(frozen=True)
class TableDanger:
    table: str | None
    settings: Danger
    runs: int
    floors: list[FloorDanger]
    xp_after: list[Estimate]
    """By floor, what a typical player leaves it with."""

    @property
    def first_outrun(self) -> FloorDanger | None:
        """The first floor whose worst room is too much for the player in a typical run."""
        return next((floor for floor in self.floors if floor.outruns(floor.typical)), None)

    @property
    def first_outrun_if_unlucky(self) -> FloorDanger | None:
        """The same in one run of 20."""
        return next((floor for floor in self.floors if floor.outruns(floor.unlucky)), None)


def _quantile(amounts: Floats, share: float) -> Estimate:
    """Always amounts that a run really had. The interval goes by rank, so it holds for any shape of spread."""
    ordered = np.sort(amounts).astype(float)
    rank = share * len(ordered)
    reach = NINETY_FIVE * math.sqrt(rank * (1 - share))
    ranks = np.ceil([rank, rank - reach, rank + reach]).astype(int).clip(1, len(ordered))
    return Estimate(*ordered[ranks - 1].tolist())


def _worst_rooms(project: Project, floor: FloorRooms, values: Floats, runs: int) -> list[WorstRoom]:
    """Of a typical run and of an unlucky one."""
    danger = floor.heads * values[floor.archetype]
    by_room = np.bincount(floor.room, danger, runs * floor.rooms).round(_DIGITS).reshape(runs, floor.rooms)
    run, room = np.divmod(floor.room, floor.rooms)
    counts = (room == by_room.argmax(axis=1)[run]) & (danger > 0)
    run, archetype, danger = run[counts], floor.archetype[counts], danger[counts]
    # Each run has an equal say, so that one huge and rare monster is not blamed for the usual room.
    shares = danger / np.bincount(run, danger, runs)[run]
    worst = by_room.max(axis=1)
    found = []
    for quantile in (_TYPICAL, _UNLUCKY):
        estimate = _quantile(worst, quantile)
        as_bad = worst[run] >= estimate.value
        blame = np.bincount(archetype[as_bad], shares[as_bad]) if estimate.value > 0 else np.zeros(0)
        order = np.argsort(-blame, kind="stable")[: np.count_nonzero(blame)].tolist()
        causes = [Cause(project.archetypes[at].id, float(blame[at] / blame.sum())) for at in order]
        found.append(WorstRoom(estimate, causes))
    return found


def level_with(settings: Danger, xp: float) -> int:
    """Raises `DesignError` for a formula that fails."""
    needed = 0.0
    for level in range(1, limits.PLAYER_LEVEL):
        step = named_value(settings.xp_to_level_up, level, "the xp to level up")
        if step <= 0:
            raise DesignError(f"The xp to level up is {number_text(step)} at level {level}; it must be above 0.")
        needed += step
        if xp < round(needed, _DIGITS):
            return level
    return limits.PLAYER_LEVEL


def _floor(settings: Danger, number: int, rooms: list[WorstRoom], xp: Estimate) -> FloorDanger:
    levels = [level_with(settings, each) for each in xp]
    handled = [named_value(settings.can_handle, level, "what a player can handle") for level in levels]
    typical, unlucky = rooms
    return FloorDanger(number, typical, unlucky, xp, levels[0], Estimate(handled[0], min(handled), max(handled)))


def table_danger(
    project: Project,
    table_id: str | None = None,
    settings: Danger | None = None,
    *,
    main: TableDanger | None = None,
    seed: int = DEFAULT_SEED,
    progress: Progress | None = None,
) -> TableDanger:
    """By `settings`, or else the project's, or else the defaults. Raises `DesignError` where there is no answer.

    A branch is entered with the xp of the main floors down to its first entrance; `main` spares working that out again.
    """
    progress = progress or Progress()
    settings = settings or project.danger or Danger()
    known = stat_names(project)
    for name in (settings.stat, settings.xp_stat):
        if name not in known:
            raise DesignError(f"There is no stat '{name}'.{suggestion(name, known)}")
    sources = RunSources(project, table_id)
    dangers = values_in_run(sources, settings.stat) * ~roster_of(project).items
    rewards = values_in_run(sources, settings.xp_stat)
    start = Estimate(0.0, 0.0, 0.0)
    if (table := named_table(project, table_id)) and table.entrance:
        main = main or table_danger(project, None, settings, seed=seed, progress=progress.part(0, 0))
        start = main.xp_after[min(table.entrance.min_floor, len(main.floors)) - 1]

    runs, sampled = sampled_rooms(sources, seed, progress)
    earned = np.zeros(runs)
    xp = [start]
    floors = []
    for row, floor in enumerate(sampled):
        floors.append(_floor(settings, row + 1, _worst_rooms(project, floor, dangers[row], runs), xp[-1]))
        earned += np.bincount(floor.room // floor.rooms, floor.heads * rewards[row, floor.archetype], runs)
        xp.append(Estimate(*np.add(start, _quantile(earned, _TYPICAL)).round(_DIGITS).tolist()))
    return TableDanger(table_id, settings, runs, floors, xp[1:])


def first_table(project: Project) -> str | None:
    """The one in which the game starts: the main table, unless that is empty."""
    if odds_grid(project).heads.any():
        return None
    return next((table.id for table in layout_of(project).branches if not table.entrance), None)


def dungeon_danger(project: Project, progress: Progress) -> list[TableDanger]:
    """Of the main table, and of each other for which it is known when the player comes to it."""
    start = first_table(project)
    tables = [table.id for table in project.tables if table.entrance or table.id == start]
    main = table_danger(project, progress=progress)
    return [main, *(table_danger(project, each, main=main, progress=progress) for each in tables)]


def causes_text(project: Project, room: WorstRoom) -> str:
    causes = room.causes[:_MOST_NAMED]
    return ", ".join(f"{roster_of(project).require(each.archetype).label} ({each.share:.0%})" for each in causes)


def outrun_text(project: Project, danger: TableDanger, floor: FloorDanger, room: WorstRoom) -> str:
    """How one of a floor's two worst rooms compares with the player."""
    runs = "a typical run" if room is floor.typical else "one run of 20"
    causes = causes_text(project, room)
    return (
        f"In {runs} the worst room has {amount_text(room.danger.value)} {danger.settings.stat}, "
        f"and the player, at level {floor.level}, can handle {amount_text(floor.can_handle.value)}."
    ) + (f" Most of the danger comes from {causes}." if causes else "")
