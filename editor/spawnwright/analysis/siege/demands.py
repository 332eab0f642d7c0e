"""What nights demand: their headroom for a planner who must do without one piece or another."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Literal

from spawnwright.analysis.siege.headroom import Headroom, headroom_curve
from spawnwright.engine.progress import Progress
from spawnwright.model.project import Project
from spawnwright.model.siege import Player
from spawnwright.model.towers import ALL_TOWERS

DEMAND_RUNS = 24
MOST_TOWERS = 64
_CLEAR_LOSS = 0.9
"""The share of the headroom below which a loss is more than the planner's luck."""

Need = Literal["needed", "helps", "not needed"]


@dataclass(frozen=True)
class Trial:
    """The nights' headroom under some limits."""

    nights: list[Headroom]

    @property
    def value(self) -> float:
        return geometric_mean(night.value for night in self.nights)

    @property
    def held(self) -> set[int]:
        """The nights that are held in at least half the runs."""
        return {night.number for night in self.nights if night.value >= 1}


@dataclass(frozen=True)
class Demands:
    planner: Player
    with_all: Trial
    without: dict[str, Trial]
    """By wall, pit or the id of a kind of tower."""
    alone: dict[str, Trial]
    """By kind for sale, where there are several: with no other kind for sale."""
    fewest_towers: int | None
    """That hold every night that is held with all; None if none is, or if no such count was found."""

    def need(self, piece: str) -> Need:
        trial = self.without[piece]
        # Night by night, since a mean would hide a piece that only one boss calls for.
        for full, limited in zip(self.with_all.nights, trial.nights, strict=True):
            if full.value >= 1 and limited.value < min(1, _CLEAR_LOSS * full.value):
                return "needed"
        return "helps" if trial.value <= _CLEAR_LOSS * self.with_all.value else "not needed"

    @property
    def dominant(self) -> str | None:
        """The kind that alone does as well as all together, and clearly better than any other alone."""
        if not self.alone:
            return None
        best, second, *_ = sorted(self.alone, key=lambda kind: -self.alone[kind].value)
        value = self.alone[best].value
        is_enough = value > _CLEAR_LOSS * self.with_all.value
        return best if is_enough and self.alone[second].value < _CLEAR_LOSS * value else None


def planner_of(player: Player) -> Player:
    """A build list would buy what the limits forbid, so it is left out. A player without a skill gets the best."""
    return player.changed(builds=(), skill=1.0 if player.skill is None else player.skill)


def _fewest(holds: Callable[[int], bool]) -> int | None:
    """Doubles a count until it holds, and then halves the gap."""
    too_few = -1
    count = 0
    while not holds(count):
        if count >= MOST_TOWERS:
            return None
        too_few = count
        count = max(1, 2 * count)
    return bisect_left(range(count), True, lo=too_few + 1, key=holds)


def demands_of(project: Project, player: Player, nights: Sequence[int], progress: Progress | None = None) -> Demands:
    """Each limit holds from night 1, so the gold that it saves is spent on other pieces."""
    progress = progress or Progress()
    planner = planner_of(player)
    kinds = [tower.id for tower in project.towers]
    for_sale = [tower.id for tower in project.towers if not tower.upgrade_only]
    rivals = for_sale if len(for_sale) > 1 else []
    pieces = ["wall", "pit", *kinds]
    expected = len(pieces) + len(rivals) + MOST_TOWERS.bit_length()
    tried = 0

    def trial(limits: dict[str, int]) -> Trial:
        nonlocal tried
        part = progress.part(min(1, tried / expected), min(1, (tried + 1) / expected))
        tried += 1
        tighter = {name: min(most, planner.limits.get(name, most)) for name, most in limits.items()}
        limited = planner.changed(limits=planner.limits | tighter)
        return Trial(headroom_curve(project, limited, nights=nights, runs=DEMAND_RUNS, progress=part))

    with_all = trial({})
    without = {piece: trial({piece: 0}) for piece in pieces}
    alone = {kind: trial({other: 0 for other in rivals if other != kind}) for kind in rivals}
    fewest = None
    if with_all.held:
        fewest = _fewest(lambda count: with_all.held <= trial({ALL_TOWERS: count}).held)
    return Demands(planner, with_all, without, alone, fewest)
